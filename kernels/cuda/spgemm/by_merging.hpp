// SpGEMM, numeric phase, for the rows that may be merged, unless a warp has too few of them and they can be sorted
// instead. A and B are the stored types.
//
// Mapping   A thread for each row. The results pass through shared memory, so that neighbouring lanes store to
//           neighbouring slots; the rows take turns if they do not all fit.
// Requires  part_slots values and columns of shared memory for each warp: a multiple of 16, and room for any one row.
// Writes    Also the columns, given `columns`, and every word of `summed_rows` that has a row.
// Order     By rising inner index, as the other kernels of the numeric phase.
// Repeats   Bit for bit.
#pragma once

#include <algorithm>

#include "kernels/cuda/spgemm/row_merge.hpp"
#include "kernels/cuda/spgemm/row_products.hpp"

namespace rig::detail::spgemm::by_merging {

/// Writes the `count` columns and sums of one row. Small values are kept in registers, and one of B is loaded with its
/// column, so that their waits overlap.
template <class Semiring, class A, class B, class Merge>
void sum_merged(const Semiring& semiring, const NumericArgs& args, Offset row, Merge& merge, Column* columns,
                typename Semiring::Result* values, int count) {
  using Left = typename Semiring::Left;
  using Right = typename Semiring::Right;
  constexpr bool kKeeps = sizeof(Left) <= sizeof(double) && sizeof(Right) <= sizeof(double);
  const Entries entries = Entries::of(args.left.structure, row);
  const auto left_at = [&](int k) { return fetch<Left, A>(args.left.values, entries.first + k); };
  const auto right_at = [&](Word slot) { return fetch_slot<Right, B>(args.right.values, slot); };
  std::conditional_t<kKeeps, Left, Ignored> lefts[Merge::kWidth] = {};
  std::conditional_t<kKeeps, Right, Word> rights[Merge::kWidth] = {};  // Or their slots.
  if constexpr (kKeeps) {
    RIG_UNROLL
    for (int k = 0; k < Merge::kWidth; ++k) {
      if (k < entries.count) lefts[k] = left_at(k);
    }
  }
  const auto fetch_right = [&](int k, Word slot) {
    if constexpr (kKeeps) rights[k] = right_at(slot);
    else rights[k] = slot;
  };
  merge.start(fetch_right);
  RIG_ROLLED
  for (int j = 0; j < count; ++j) {
    Sum<typename Semiring::Result> sum{};
    columns[j] = merge.next(fetch_right, [&](int k, Column column) {
      const Position at = args.position<Semiring>(row, args.left.structure.indices[entries.first + k], column);
      if constexpr (kKeeps) sum.include(semiring.add, semiring.term(lefts[k], rights[k], at));
      else sum.include(semiring.add, semiring.term(left_at(k), right_at(rights[k]), at));
    });
    values[j] = sum.value;
  }
}

template <class Semiring, class A, class B>
void rows(const Semiring& semiring, const NumericArgs& args) {
  using T = typename Semiring::Result;
  const StructureView& left = args.left.structure;
  const Offset extent = args.result.rows.extent;
  const Offset row = std::min(thread_in_grid(), extent);
  const Offset next_row = std::min(row + 1, extent);
  const Offset begin = args.result.offsets[row];
  const auto count = static_cast<int>(args.result.offsets[next_row] - begin);
  const Offset first = left.offsets[row];
  const Offset length = left.offsets[next_row] - first;
  auto* values =
      reinterpret_cast<T*>(shared_memory() + (sizeof(T) + sizeof(Column)) * args.part_slots * Team::of_block().member);
  auto* columns = reinterpret_cast<Column*>(values + args.part_slots);

  const bool may_merge = count == 0 || args.may_merge(row);
  bool waiting = may_merge && count > 0;
  if (args.summed_rows != nullptr) {
    waiting = chooses_merging(may_merge, count);
    const Word summed = ballot(waiting || count == 0);
    if (lane() == 0 && row < extent) args.summed_rows[word_of(row)] = summed;
  }
  while (ballot(waiting) != 0) {
    const int place = warp_prefix(waiting ? count : 0).before;
    const bool taken = waiting && place + count <= args.part_slots;
    waiting = waiting && !taken;
    merge_rows(taken, left.indices + first, length, args.right.structure, [&](auto merge) {
      if (taken) sum_merged<Semiring, A, B>(semiring, args, row, merge, columns + place, values + place, count);
    });
    warp_sync();
    // Rows that are neighbours in the result too are copied together.
    const Offset shift = begin - place;
    for (Word rest = ballot(taken); rest != 0;) {
      const int leader = std::countr_zero(rest);
      const Offset common = shuffle(shift, leader);
      const Word together = ballot(taken && shift == common);
      const int end = shuffle(place + count, kWarpSize - 1 - std::countl_zero(together));
      RIG_ROLLED
      for (int k = shuffle(place, leader) + lane(); k < end; k += kWarpSize) {
        static_cast<T*>(args.values)[common + k] = values[k];
        if (args.columns != nullptr) args.columns[common + k] = columns[k];
      }
      rest &= ~together;
    }
    warp_sync();
  }
}

}  // namespace rig::detail::spgemm::by_merging
