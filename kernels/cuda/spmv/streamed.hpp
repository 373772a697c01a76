// SpMV for the pattern of short rows: y(i) = A(i,:) . x, with wide loads of the columns and neighbouring lanes on
// neighbouring rows, which in a mesh read neighbouring x.
//
// Mapping   A warp copies the columns of its 32 rows to shared memory. Then each lane sums one row.
// Requires  A multiply that ignores A's values; plain operands and no mask; rows of at most group_entries;
//           streamed_bytes() of shared memory for each warp; a thread for each row.
// Writes    y. Every entry is a term, so the host knows the structure.
// Repeats   Bit for bit.
#pragma once

#include "kernels/cuda/spmv/csr.hpp"

namespace rig::detail::spmv::streamed {

/// A warp's copy of part of the columns. Its quads are permuted, so that rows of 8, 16 or 32 entries share few banks.
class Copy {
 public:
  /// For the whole warp. It may be read after wait_for_copies and warp_sync.
  Copy(unsigned char* room, const Column* items, Offset begin, Offset end) : room_(room), origin_(begin & -kPerQuad) {
    const auto* quads = reinterpret_cast<const Quad*>(items + origin_);
    const auto count = static_cast<int>(divide_up(end - origin_, kPerQuad));
    for (int quad = lane(); quad < count; quad += kWarpSize) {
      copy_later(reinterpret_cast<Quad*>(room_ + permuted(quad * sizeof(Quad))), quads + quad);
    }
  }

  [[nodiscard]] int place_of(Offset slot) const { return static_cast<int>(slot - origin_); }
  Column operator[](int place) const {
    return *reinterpret_cast<const Column*>(room_ + permuted(place * sizeof(Column)));
  }

 private:
  static constexpr int kPerQuad = sizeof(Quad) / sizeof(Column);
  static Word permuted(Word byte) { return byte ^ (byte / kLineBytes * sizeof(Quad) % kLineBytes); }

  unsigned char* room_;
  Offset origin_;
};

template <class Semiring, class X>
void rows(const Semiring& semiring, const PullArgs& args) {
  const StructureView& matrix = args.matrix.structure;
  const Offset row = thread_in_grid();
  const Offset begin = matrix.offsets[std::min(row, matrix.rows.extent)];
  const Offset end = matrix.offsets[std::min(row + 1, matrix.rows.extent)];
  const Offset first_slot = shuffle(begin, 0);
  const Offset last_slot = shuffle(end, kWarpSize - 1);
  const int bytes_before = thread_index() / kWarpSize * streamed_bytes(args.group_entries);
  const Copy columns(shared_memory() + bytes_before, matrix.indices, first_slot, last_slot);
  wait_for_copies();
  warp_sync();

  const auto length = static_cast<int>(end - begin);
  Sum<typename Semiring::Result> sum{};
  const auto add_batch = [&]<int kCount>(int first) {
    Column column[kCount];
    typename Semiring::Right x[kCount] = {};
    RIG_UNROLL
    for (int k = 0; k < kCount; ++k) column[k] = columns[columns.place_of(begin) + std::min(first + k, length - 1)];
    csr::gather<X, PlainOperands>(x, column, ~Word{0}, args);
    RIG_UNROLL
    for (int k = 0; k < kCount; ++k) {
      if (first + k < length)
        sum.include(semiring.add, semiring.term({}, x[k], args.position<Semiring>(row, column[k])));
    }
  };
  int first = 0;
  RIG_ROLLED
  for (; length - first >= 2 * csr::kInFlight; first += 2 * csr::kInFlight)
    add_batch.template operator()<2 * csr::kInFlight>(first);
  RIG_ROLLED
  for (; first < length; first += csr::kInFlight) add_batch.template operator()<csr::kInFlight>(first);
  if (row < matrix.rows.extent) csr::finish_row(sum, semiring.add, args, row);
}

}  // namespace rig::detail::spmv::streamed
