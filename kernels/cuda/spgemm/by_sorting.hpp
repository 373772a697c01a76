// SpGEMM, numeric phase, for rows of a few hundred products at most: they are listed, sorted by column and summed, all
// in shared memory. A and B are the stored types.
//
// Mapping   A warp takes warp_rows consecutive rows, one at a time, and leaves those that do not suit it.
// Requires  A slot for every product, narrow slots of B, and sorting_bytes() of shared memory for each warp.
//           A SortKey has room for a column above a number below sorted_products.
// Writes    The rows' values; their columns, given `columns`; their bits in `summed_rows`.
// Order     By rising inner index, as the other kernels of the numeric phase.
// Repeats   Bit for bit.
#pragma once

#include <algorithm>

#include "kernels/cuda/spgemm/factors.hpp"
#include "kernels/cuda/spgemm/sort.hpp"

namespace rig::detail::spgemm::by_sorting {

/// The products of one row. A key is a product's column and its number, so equal columns keep their order.
template <class T, class SortKey>
class Products {
 public:
  explicit Products(int capacity)
      : keys_(reinterpret_cast<SortKey*>(shared_memory() + sorting_bytes(capacity, sizeof(T), sizeof(SortKey)) *
                                                               Team::of_block().member)),
        terms_(reinterpret_cast<T*>(keys_ + capacity)),
        number_bits_(std::countr_zero(static_cast<Word>(capacity))) {}

  void enter(int number, Column column, const T& term) const {
    keys_[number] = static_cast<SortKey>(column) << number_bits_ | static_cast<SortKey>(number);
    terms_[number] = term;
  }

  /// Writes a sum for each column. `columns` may be null.
  template <class Add>
  void sum(int count, const Add& add, Column* columns, T* values) const {
    sort_in_warp<kMostSortedProducts / kWarpSize>(keys_, count);
    const SortKey numbers = bit_of(number_bits_) - 1;
    Word written = 0;
    RIG_ROLLED
    for (int first = 0; first < count; first += kWarpSize) {
      const int own = first + lane();
      const int rank = std::min(own, count - 1);
      const SortKey key = keys_[rank];
      const bool differs = keys_[std::max(rank - 1, 0)] < (key & ~numbers);
      const bool leads = (differs && own == rank) || own == 0;
      const Word leaders = ballot(leads);
      if (leads) {
        T total = terms_[key & numbers];
        RIG_ROLLED
        for (int next = own + 1; next < count && keys_[next] <= (key | numbers); ++next)
          total = add(total, terms_[keys_[next] & numbers]);
        const Word slot = written + std::popcount(leaders & lanes_below());
        values[slot] = total;
        if (columns != nullptr) columns[slot] = static_cast<Column>(key >> number_bits_);
      }
      written += std::popcount(leaders);
    }
    warp_sync();
  }

 private:
  SortKey* keys_;
  T* terms_;
  int number_bits_;
};

/// Returns whether the row has few enough products.
template <class Semiring, class A, class B, class SortKey>
bool sum_row(const Semiring& semiring, const NumericArgs& args, Offset row, Entries entries, Offset first_slot) {
  using T = typename Semiring::Result;
  using Factors = Factors<Semiring, A, B>;
  const Factors factors{semiring, args, row};
  const Runs<Word, Factors> runs(args.left.structure, args.right.structure, entries, {}, factors);
  const auto count = static_cast<int>(runs.products());
  if (count > args.limits.sorted_products) return false;

  const Products<T, SortKey> products(args.limits.sorted_products);
  int number = lane();
  runs.visit_end_to_end({}, [&](const auto& stretches) {
    RIG_UNROLL
    for (const auto& stretch : stretches) {
      if (number < count) products.enter(number, stretch.column, factors.term(stretch));
      number += kWarpSize;
    }
  });
  products.sum(count, semiring.add, args.columns == nullptr ? nullptr : args.columns + first_slot,
               static_cast<T*>(args.values) + first_slot);
  return true;
}

template <class Semiring, class A, class B, class SortKey>
void rows(const Semiring& semiring, const NumericArgs& args) {
  const Offset first_row = warp_in_grid() * args.warp_rows;
  const Offset row = first_row + lane();
  Entries entries{};
  Offset first_slot = 0;
  bool may_suit = lane() < args.warp_rows && row < args.result.rows.extent && !has_bit(args.summed_rows, row) &&
                  (args.bins == nullptr || args.bins[row] <= Bin::sorted);
  if (may_suit) {
    entries = Entries::of(args.left.structure, row);
    first_slot = args.result.offsets[row];
    const Offset slots = args.result.offsets[row + 1] - first_slot;
    may_suit = slots > 0 && slots <= args.limits.sorted_products && entries.count <= kSortedRows;
  }
  Word summed = 0;
  for_each_voter(may_suit, [&](int owner) {
    if (sum_row<Semiring, A, B, SortKey>(semiring, args, first_row + owner, shuffle(entries, owner),
                                         shuffle(first_slot, owner)))
      summed |= bit_of(first_row + owner);
  });
  if (summed != 0 && lane() == 0) atomic_or(args.summed_rows + word_of(first_row), summed);
}

}  // namespace rig::detail::spgemm::by_sorting
