// SDDMM: U(i,:) . V(j,:) for the cell (i,j) of each slot of a pattern. U and V are the stored types.
//
// Requires  A thread for each slot; at least one column.
// Writes    Every slot's value.
// Repeats   Bit for bit: the reduction trees are fixed.
#pragma once

#include <algorithm>

#include "kernels/cuda/dense/packs.hpp"

namespace rig::detail::dense::sddmm {

template <class Form, class U, class V>
inline constexpr int kPackItems = pack_items<Form>(sizeof(U) > sizeof(V) ? sizeof(U) : sizeof(V));

/// The sum over one pack of each operand.
template <class Form, int kCount, class Semiring, class LeftPack, class RightPack>
typename Semiring::Result sum_of_packs(const Semiring& semiring, const SddmmArgs& args, Cell cell,
                                       LaneColumns<kCount> inner, const LeftPack& u, const RightPack& v) {
  const auto term = [&](int k) {
    return semiring.term(cast<typename Semiring::Left>(u[k]), cast<typename Semiring::Right>(v[k]),
                         args.position<Semiring>(cell, inner[k]));
  };
  typename Semiring::Result sum = term(0);
  RIG_UNROLL
  for (int k = 1; k < kCount; ++k) {
    if (is_packed<Form> || inner.has(k)) sum = semiring.add(sum, term(k));
  }
  return sum;
}

/// For rows of a few packs: a thread takes a whole dot product.
template <class Semiring, class U, class V, class Form>
void threads(const Semiring& semiring, const SddmmArgs& args) {
  constexpr int kCount = kPackItems<Form, U, V>;
  const Offset slot = thread_in_grid();
  if (slot >= args.slots) return;
  const Cell cell{args.pattern.row_of(slot), args.pattern.indices[slot]};
  Sum<typename Semiring::Result> sum{};
  for (Offset first = 0; first < args.inner; first += kCount) {
    const auto inner = LaneColumns<kCount>::template of<Form>(first, 0, 1, args.inner);
    const auto u = PackReader<U, kCount, Form>(args.left, inner)[static_cast<Column>(cell.row)];
    const auto v = PackReader<V, kCount, Form>(args.right, inner)[static_cast<Column>(cell.column)];
    sum.include(semiring.add, sum_of_packs<Form>(semiring, args, cell, inner, u, v));
  }
  static_cast<typename Semiring::Result*>(args.values)[slot] = sum.value;
}

/// The dot products that a group works on at once.
inline constexpr int kBatch = kSddmmFewestLanes;

/// Gives each lane the total over its group of sums[lane % kBatch]. Each step halves what a lane holds, so all the
/// totals take fewer shuffles than kBatch.
template <class T, class Add>
T sum_batch_across(T (&sums)[kBatch], const Add& add, int lanes) {
  RIG_UNROLL
  for (int half = kBatch / 2; half > 0; half /= 2) {
    const bool upper = (lane() & half) != 0;
    RIG_UNROLL
    for (int k = 0; k < kBatch / 2; ++k) {
      if (k >= half) break;
      const T low = sums[k];
      const T high = sums[k + half];
      sums[k] = add(upper ? T(high) : T(low), shuffle(upper ? T(low) : T(high), lane() ^ half));
    }
  }
  RIG_UNROLL
  for (int width = kBatch; width < kWarpSize; width *= 2) {
    if (width < lanes) sums[0] = add(sums[0], shuffle(sums[0], lane() ^ width));
  }
  return sums[0];
}

/// The cells of a warp's 32 slots, one in each lane.
struct WarpCells {
  Column row;
  Column column;
  Word heads;  // The lanes whose row differs from that of the lane before.

  WarpCells(const StructureView& pattern, Offset slot)
      : row(static_cast<Column>(pattern.row_of(slot))),
        column(pattern.indices[slot]),
        heads(ballot(row != shuffle(row, (lane() - 1) & (kWarpSize - 1)))) {}

  /// Whether entry k of any batch begins a row. It is the same in every lane.
  [[nodiscard]] bool any_row_begins(int k) const { return k == 0 || (heads & 0x01010101U << k) != 0; }
};

/// This lane's share of the dot products whose cells are in the kBatch lanes from `source` on.
template <class Semiring, class U, class V, class Form>
void sum_batch(typename Semiring::Result (&sums)[kBatch], const Semiring& semiring, const SddmmArgs& args,
               const WarpCells& cells, int source) {
  constexpr int kCount = kPackItems<Form, U, V>;
  const int lanes = 1 << args.lane_bits;
  RIG_ROLLED
  for (Offset start = 0; start < args.inner; start += kCount << args.lane_bits) {
    const auto inner = LaneColumns<kCount>::template of<Form>(start, lane() & (lanes - 1), lanes, args.inner);
    const PackReader<U, kCount, Form> left(args.left, inner);
    const PackReader<V, kCount, Form> right(args.right, inner);
    Column columns[kBatch];
    typename PackReader<V, kCount, Form>::Pack v[kBatch];
    RIG_UNROLL
    for (int k = 0; k < kBatch; ++k) {
      columns[k] = shuffle(cells.column, source + k);
      v[k] = right[columns[k]];
    }
    Column row = 0;
    typename PackReader<U, kCount, Form>::Pack u{};
    RIG_UNROLL
    for (int k = 0; k < kBatch; ++k) {
      if (cells.any_row_begins(k)) {
        row = shuffle(cells.row, source + k);
        u = left[row];
      }
      const auto sum = sum_of_packs<Form>(semiring, args, {row, columns[k]}, inner, u, v[k]);
      if (start == 0) sums[k] = sum;
      else if (inner.has(0)) sums[k] = semiring.add(sums[k], sum);
    }
  }
}

// groups: for longer rows.
//
// Mapping   A group of 8, 16 or 32 lanes takes as many consecutive slots, kBatch at a time. The lanes lie across the
//           columns, and keep their pack of U while the row stays the same.
// Requires  A column for every lane of a group, so that no lane's sum is empty.
template <class Semiring, class U, class V, class Form>
void groups(const Semiring& semiring, const SddmmArgs& args) {
  using Result = typename Semiring::Result;
  const Offset slot = thread_in_grid();
  if (slot - lane() >= args.slots) return;
  const WarpCells cells(args.pattern, std::min(slot, args.slots - 1));
  const int lanes = 1 << args.lane_bits;
  Result result{};
  RIG_ROLLED
  for (int taken = 0; taken < lanes; taken += kBatch) {
    const int source = (lane() & -lanes) + taken;
    Result sums[kBatch] = {};
    sum_batch<Semiring, U, V, Form>(sums, semiring, args, cells, source);
    const Result total = sum_batch_across(sums, semiring.add, lanes);
    if (lane() >= source) result = total;
  }
  if (slot < args.slots) static_cast<Result*>(args.values)[slot] = result;
}

}  // namespace rig::detail::dense::sddmm
