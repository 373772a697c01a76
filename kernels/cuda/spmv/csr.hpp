// SpMV (pull): y(i) = A(i,:) . x, for a dense x. Every output has one writer at a time, so any monoid works.
// A and X are the types that the operands are stored as. Rows that the mask forbids are not read.
// Form is PlainOperands or AnyOperands.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::spmv::csr {

template <class Form>
inline constexpr bool is_striped = std::is_same_v<Form, StripedOperands>;
template <class Form>
inline constexpr bool is_plain = std::is_same_v<Form, PlainOperands> || is_striped<Form>;

template <class Semiring, class Form>
bool needs_columns(const PullArgs& args) {
  return Semiring::positional || !std::is_same_v<typename Semiring::Right, Ignored> ||
         (!is_plain<Form> && args.x_present != nullptr);
}

/// Loads x at the columns whose bits are set in `live`, and returns the bits of those that x has.
/// The other columns must be in range too.
template <class X, class Form, class Right, int kCount>
Word gather(Right (&x)[kCount], const Column (&columns)[kCount], Word live, const PullArgs& args) {
  if (!is_plain<Form> && args.x_present != nullptr) {
    Word present = 0;
    RIG_UNROLL
    for (int k = 0; k < kCount; ++k) present |= (args.x_present[columns[k] >> 5] >> (columns[k] & 31) & 1U) << k;
    live &= present;
  }
  if constexpr (!std::is_same_v<Right, Ignored>) {
    const Column mask = is_plain<Form> ? -1 : static_cast<Column>(args.x.slot_mask);
    RIG_UNROLL
    for (int k = 0; k < kCount; ++k) {
      if (is_plain<Form> || has_bit(&live, k))
        x[k] = cast<Right>(load_unchanging(static_cast<const X*>(args.x.data) + (columns[k] & mask)));
    }
  }
  return live;
}

inline constexpr int kInFlight = 4;

/// The first `length` entries of a row.
struct RowPart {
  Offset row;
  Offset begin;
  int length;
};

/// Adds the terms at first, first + stride, ... : kInFlight of them, all loaded before any is used. Past the end of a
/// row its last entry is loaded again, which is cheaper than a branch.
template <class Semiring, class A, class X, class Form>
void add_batch(Sum<typename Semiring::Result>& sum, const Semiring& semiring, const PullArgs& args, RowPart part,
               int first, int stride) {
  const StructureView& matrix = args.matrix.structure;
  const bool reads_columns = needs_columns<Semiring, Form>(args) && (is_plain<Form> || !matrix.dense());
  const Column mask = is_plain<Form> ? -1 : static_cast<Column>(args.matrix.values.slot_mask);
  const A* values = static_cast<const A*>(args.matrix.values.data) + (part.begin & Offset{mask});
  Column columns[kInFlight] = {};
  A a[kInFlight] = {};
  typename Semiring::Right x[kInFlight] = {};
  Word live = 0;
  RIG_UNROLL
  for (int k = 0; k < kInFlight; ++k) {
    const int entry = std::min(first + k * stride, part.length - 1);
    columns[k] = reads_columns ? load_once(matrix.indices + part.begin + entry) : entry;
    if constexpr (!std::is_same_v<A, Ignored>) a[k] = load_once(values + (entry & mask));
    live |= first + k * stride < part.length ? bit_of(k) : 0;
  }
  if (!is_plain<Form> && matrix.present != nullptr) {
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      if (has_bit(&live, k) && !matrix.has(part.begin + first + Offset{k} * stride)) live &= ~bit_of(k);
    }
  }
  live = gather<X, Form>(x, columns, live, args);
  RIG_UNROLL
  for (int k = 0; k < kInFlight; ++k) {
    if (!has_bit(&live, k)) continue;
    sum.include(semiring.add, semiring.term(cast<typename Semiring::Left>(a[k]), x[k],
                                            args.position<Semiring>(part.row, columns[k])));
  }
}

/// Stores a row's whole sum, added to its value in `onto` if there is that.
template <class T, class Add>
void finish_row(const Sum<T>& sum, const Add& add, const PullArgs& args, Offset row) {
  Sum<T> total{};
  if (args.onto.data != nullptr) total = {args.onto.at<T>(row), true};
  total.include(add, sum);
  if (total.exists || args.zeroes_empty) static_cast<T*>(args.y)[row] = total.value;
}

// rows: for rows of similar length in a small or masked product, and for monoids that stop early.
//
// Mapping   A warp owns 32 rows. Groups of lanes_per_row lanes take the first group_entries of each, neighbouring
//           groups neighbouring rows; the whole warp then finishes the rows that are longer and not yet final.
// Requires  A thread for each row and one more. A may be dense.
// Writes    y, and whole words of y_present.
// Repeats   Bit for bit.
template <class Semiring, class A, class X, class Form>
void rows(const Semiring& semiring, const PullArgs& args) {
  using Total = Sum<typename Semiring::Result>;
  const StructureView& matrix = args.matrix.structure;
  const Offset row = thread_in_grid();
  const Offset first_row = row - lane();
  if (first_row > matrix.rows.extent) return;
  const bool wanted = row < matrix.rows.extent && args.allows(row);
  const auto begin_of = [&](Offset k) { return is_plain<Form> ? load_once(matrix.offsets + k) : matrix.begin(k); };
  const Offset begin = wanted ? begin_of(row) : 0;
  const int length = wanted ? static_cast<int>(begin_of(row + 1) - begin) : 0;
  const int head = std::min(length, args.group_entries);

  const int lanes = args.lanes_per_row;
  const auto sum_by_group = [&](RowPart part) {
    Total sum{};
    for (int first = lane() & (lanes - 1); first < part.length && !sum.finished(semiring.add);
         first += kInFlight * lanes) {
      add_batch<Semiring, A, X, Form>(sum, semiring, args, part, first, lanes);
    }
    return sum;
  };
  Total total{};
  if (lanes == 1) {
    total = sum_by_group({row, begin, head});
  } else {
    const int lane_bits = std::countr_zero(static_cast<Word>(lanes));
    const int groups = kWarpSize >> lane_bits;
    for (int taken = 0; taken < kWarpSize; taken += groups) {
      const int owner = taken + (lane() >> lane_bits);
      const Total sum = sum_across(sum_by_group({first_row + owner, shuffle(begin, owner), shuffle(head, owner)}),
                                   semiring.add, lanes);
      const int leader = (lane() - taken) << lane_bits & (kWarpSize - 1);
      const Total mine{shuffle(sum.value, leader), (ballot(sum.exists) & bit_of(leader)) != 0};
      if (lane() >= taken) total = mine;
    }
  }

  for_each_voter(length > head && !total.finished(semiring.add), [&](int owner) {
    const RowPart part{first_row + owner, shuffle(begin, owner), shuffle(length, owner)};
    Total sum{};
    for (Offset first = args.group_entries; first < part.length && !any_finished(sum, semiring.add);
         first += Offset{kInFlight} * kWarpSize) {
      add_batch<Semiring, A, X, Form>(sum, semiring, args, part, static_cast<int>(first) + lane(), kWarpSize);
    }
    sum = sum_across(sum, semiring.add);
    if (lane() == owner) total.include(semiring.add, sum);
  });

  if (wanted) finish_row(total, semiring.add, args, row);
  if (args.y_present == nullptr) return;
  const Word present = ballot(total.exists);
  if (lane() == 0) args.y_present[word_of(row)] = present;
}

}  // namespace rig::detail::spmv::csr
