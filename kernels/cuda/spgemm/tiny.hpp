// SpGEMM of tiny operands: both phases in one launch. A and B are the stored types.
//
// Mapping   One block, in three steps. A thread for each entry of A marks the result's positions in shared memory. A
//           thread for each row lists them. A thread for each slot of the result sums its terms.
// Requires  No dimension above kTinySide, and a thread for each row.
// Writes    The offsets; the columns and values only if they all fit.
// Order     By rising inner index, as in numeric.hpp, so that both give the same bits.
// Cost      For each slot, a bisection for each entry in its row of A.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "kernels/saxpy_args.hpp"

namespace rig::detail::spgemm::tiny {

template <class Semiring, class A, class B>
typename Semiring::Result sum_at(const Semiring& semiring, const TinyArgs& args, Offset row, Column column) {
  const StructureView& left = args.left.structure;
  const StructureView& right = args.right.structure;
  Sum<typename Semiring::Result> sum{};
  for (Offset k = left.offsets[row]; k < left.offsets[row + 1]; ++k) {
    const Column inner = left.indices[k];
    const Offset from = find_sorted(right.indices, right.offsets[inner], right.offsets[inner + 1], column);
    if (from == kAbsent) continue;
    const Position at = position_of<Semiring>(left.rows, left.columns, right.columns, {row, inner, column});
    sum.include(semiring.add, semiring.term(fetch<typename Semiring::Left, A>(args.left.values, k),
                                            fetch<typename Semiring::Right, B>(args.right.values, from), at));
  }
  return sum.value;
}

/// Shared memory: kTinySide bits for each row.
template <class Semiring, class A, class B>
void product(const Semiring& semiring, const TinyArgs& args) {
  constexpr int kRowWords = kTinySide / kWordBits;
  const StructureView& left = args.left.structure;
  const StructureView& right = args.right.structure;
  const auto rows = static_cast<int>(left.rows.extent);
  auto* positions = reinterpret_cast<Word*>(shared_memory());
  for (int k = thread_index(); k < rows * kRowWords; k += block_size()) positions[k] = 0;
  block_sync();
  for (Offset k = thread_index(); k < left.offsets[rows]; k += block_size()) {
    const Offset* run = right.offsets + left.indices[k];
    const Offset first = segment_of(left.offsets, rows, k) * kTinySide;
    for (Offset from = run[0], end = run[1]; from < end; ++from) set_bit(positions, first + right.indices[from]);
  }
  block_sync();

  const int begin = thread_index() * kRowWords;
  const int end = thread_index() < rows ? begin + kRowWords : begin;
  int length = 0;
  for (int k = begin; k < end; ++k) length += std::popcount(positions[k]);
  auto [slot, slots] = block_prefix(length);
  if (thread_index() < rows) args.offsets[thread_index()] = slot;
  if (thread_index() == 0) args.offsets[rows] = slots;
  if (slots > args.capacity) return;
  // Until it is summed, a slot has its position in place of its column.
  for (int k = begin; k < end; ++k) {
    for (Word word = positions[k]; word != 0; word &= word - 1)
      args.columns[slot++] = k * kWordBits + std::countr_zero(word);
  }
  block_sync();

  for (int k = thread_index(); k < slots; k += block_size()) {
    const Column position = args.columns[k];
    args.columns[k] = position % kTinySide;
    static_cast<typename Semiring::Result*>(args.values)[k] =
        sum_at<Semiring, A, B>(semiring, args, position / kTinySide, position % kTinySide);
  }
}

}  // namespace rig::detail::spgemm::tiny
