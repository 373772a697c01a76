// SpGEMM, numeric phase, for rows of a few hundred products at most: they are listed, sorted by column and summed, all
// in shared memory. A and B are the stored types.
//
// Mapping   A warp takes warp_rows consecutive rows, one at a time, and leaves those that do not suit it.
// Requires  A slot for every product, and sorting_bytes() of shared memory for each warp. A SortKey has room for a
//           column above a number below sorted_products.
// Writes    The rows' values; their columns, given `columns`; their bits in `sorted_rows`, given those.
// Order     By rising inner index, as the other kernels of the numeric phase.
// Repeats   Bit for bit.
#pragma once

#include <algorithm>

#include "kernels/cuda/spgemm/numeric.hpp"
#include "kernels/cuda/spgemm/sort.hpp"

namespace rig::detail::spgemm::by_sorting {

/// The products of one row. A key is a product's column and its number, so equal columns keep their order.
template <class T, class SortKey>
class Products {
 public:
  explicit Products(int capacity)
      : terms_(reinterpret_cast<T*>(shared_memory() +
                                    sorting_bytes(capacity, sizeof(T), sizeof(SortKey)) * Team::of_block().member)),
        keys_(reinterpret_cast<SortKey*>(terms_ + capacity)),
        number_bits_(std::countr_zero(static_cast<Word>(capacity))) {}

  void enter(int number, Column column, const T& term) const {
    keys_[number] = static_cast<SortKey>(column) << number_bits_ | static_cast<SortKey>(number);
    terms_[number] = term;
  }

  /// Writes a sum for each column. `columns` may be null.
  template <class Add>
  void sum(int count, const Add& add, Column* columns, T* values) const {
    sort_to_spread<kMostSortedProducts / kWarpSize>(keys_, count, keys_);
    RIG_ROLLED
    for (int first = 0, written = 0; first < count; first += kWarpSize) {
      const int own = first + lane();
      const Column column = column_at(std::min(own, count - 1));
      const bool leads = own < count && (own == 0 || column_at(own - 1) != column);
      const Word leaders = ballot(leads);
      if (leads) {
        T total = term_at(own);
        RIG_ROLLED
        for (int next = own + 1; next < count && column_at(next) == column; ++next) total = add(total, term_at(next));
        const int slot = written + std::popcount(leaders & lanes_below());
        values[slot] = total;
        if (columns != nullptr) columns[slot] = column;
      }
      written += std::popcount(leaders);
    }
    warp_sync();
  }

 private:
  [[nodiscard]] Column column_at(int rank) const { return static_cast<Column>(keys_[spread(rank)] >> number_bits_); }
  [[nodiscard]] const T& term_at(int rank) const { return terms_[keys_[spread(rank)] & (bit_of(number_bits_) - 1)]; }

  T* terms_;
  SortKey* keys_;
  int number_bits_;
};

/// A row of A, and where that of the result begins.
struct Row {
  Offset first;
  Offset first_slot;
  int length;
};

/// Returns whether the row has few enough products.
template <class Semiring, class A, class B, class SortKey>
bool sum_row(const Semiring& semiring, const NumericArgs& args, Offset row, Row extent) {
  using T = typename Semiring::Result;
  const StructureView& right = args.right.structure;
  const Run run =
      lane() < extent.length ? Run::of(right, args.left.structure.indices[extent.first + lane()], {}) : Run{};
  const int count = warp_prefix(static_cast<int>(std::min<Word>(run.length, kMostSortedProducts + 1))).total;
  if (count > args.sorted_products) return false;

  const Products<T, SortKey> products(args.sorted_products);
  const numeric::Factors<Semiring, A, B> factors{semiring, args, row};
  int number = lane();
  visit_runs(right.indices, run, extent.first, {}, factors, [&](const auto& stretches) {
    RIG_UNROLL
    for (const auto& stretch : stretches) {
      if (number < count) products.enter(number, stretch.column, factors.term(stretch));
      number += kWarpSize;
    }
  });
  products.sum(count, semiring.add, args.columns == nullptr ? nullptr : args.columns + extent.first_slot,
               static_cast<T*>(args.values) + extent.first_slot);
  return true;
}

template <class Semiring, class A, class B, class SortKey>
void rows(const Semiring& semiring, const NumericArgs& args) {
  const Offset first_row = thread_in_grid() / kWarpSize * args.warp_rows;
  const Offset row = first_row + lane();
  Row extent{};
  bool may_suit = lane() < args.warp_rows && row < args.result.rows.extent;
  if (may_suit) {
    const Offset* offsets = args.left.structure.offsets;
    extent = {offsets[row], args.result.offsets[row], static_cast<int>(offsets[row + 1] - offsets[row])};
    const Offset slots = args.result.offsets[row + 1] - extent.first_slot;
    may_suit = slots > 0 && slots <= args.sorted_products && extent.length <= kSortedRows && !args.in_registers(row);
  }
  Word summed = 0;
  for_each_voter(may_suit, [&](int owner) {
    if (sum_row<Semiring, A, B, SortKey>(semiring, args, first_row + owner, shuffle(extent, owner)))
      summed |= bit_of(first_row + owner);
  });
  if (args.sorted_rows != nullptr && summed != 0 && lane() == 0)
    atomic_or(args.sorted_rows + word_of(first_row), summed);
}

}  // namespace rig::detail::spgemm::by_sorting
