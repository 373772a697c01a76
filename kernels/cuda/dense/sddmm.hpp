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
    return semiring.term(quick_cast<typename Semiring::Left>(u[k]), quick_cast<typename Semiring::Right>(v[k]),
                         args.position<Semiring>(cell, inner[k]));
  };
  typename Semiring::Result sum = term(0);
  RIG_UNROLL
  for (int k = 1; k < kCount; ++k) {
    if (is_packed<Form> || inner.has(k)) sum = semiring.add(sum, term(k));
  }
  return sum;
}

/// For rows of one pack, or of a few strided values: a thread takes a whole dot product.
template <class Semiring, class U, class V, class Form>
void threads(const Semiring& semiring, const SddmmArgs& args) {
  constexpr int kCount = kPackItems<Form, U, V>;
  const Offset slot = thread_in_grid();
  if (slot >= args.slots) return;
  const Column column = args.pattern.indices[slot];  // It loads while the row is looked up.
  const Cell cell{args.pattern.row_of(slot), column};
  Sum<typename Semiring::Result> sum{};
  for (Offset first = 0; first < args.inner; first += kCount) {
    const auto inner = LaneColumns<kCount>::template of<Form>(first, 0, 1, args.inner);
    const auto u = PackReader<U, kCount, Form>(args.left, inner)[static_cast<Column>(cell.row)];
    const auto v = PackReader<V, kCount, Form>(args.right, inner)[static_cast<Column>(cell.column)];
    sum.include(semiring.add, sum_of_packs<Form>(semiring, args, cell, inner, u, v));
  }
  static_cast<typename Semiring::Result*>(args.values)[slot] = sum.value;
}

/// Gives each lane the total over its group of sums[lane % kBatch]. Each step halves what a lane holds, so all the
/// totals take fewer shuffles than kBatch.
template <class T, int kBatch, class Add>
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

/// The lanes that share a dot product. Only the largest batch serves groups of several sizes.
template <int kBatch>
int group_lanes(const SddmmArgs& args) {
  return kBatch < kSddmmBatch ? kBatch : 1 << args.lane_bits;
}

/// The cells of a warp's 32 slots, one in each lane.
template <int kBatch>
struct WarpCells {
  Column column;  // First, so that it loads while the row is looked up.
  Column row;
  /// The lanes whose row differs from that of the lane before. A small batch marks all, and so has no branch.
  Word heads = ~Word{0};

  WarpCells(const StructureView& pattern, Offset slot)
      : column(pattern.indices[slot]), row(static_cast<Column>(pattern.row_of(slot))) {
    if constexpr (kBatch == kSddmmBatch) heads = ballot(row != shuffle(row, (lane() - 1) & (kWarpSize - 1)));
  }

  /// Whether entry k of any batch begins a row. It is the same in every lane.
  [[nodiscard]] bool any_row_begins(int k) const { return k == 0 || (heads & 0x01010101U << k) != 0; }
};

/// This lane's share of the dot products whose cells are in the kBatch lanes from `source` on.
template <class Semiring, class U, class V, class Form, int kBatch>
void sum_batch(typename Semiring::Result (&sums)[kBatch], const Semiring& semiring, const SddmmArgs& args,
               const WarpCells<kBatch>& cells, int source) {
  constexpr int kCount = kPackItems<Form, U, V>;
  const int lanes = group_lanes<kBatch>(args);
  const int slab = kCount * lanes;
  RIG_ROLLED
  for (Offset start = 0; start < args.inner; start += slab) {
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

// in_batches: several lanes share a dot product.
//
// Mapping   A group of at least kBatch lanes takes as many consecutive slots, kBatch at a time. The lanes lie across
//           the columns, and keep their pack of U while the row stays the same.
// Requires  A column for every lane of a group, so that no lane's sum is empty.
template <int kBatch, class Semiring, class U, class V, class Form>
void in_batches(const Semiring& semiring, const SddmmArgs& args) {
  using Result = typename Semiring::Result;
  const Offset slot = thread_in_grid();
  if (slot - lane() >= args.slots) return;
  const WarpCells<kBatch> cells(args.pattern, std::min(slot, args.slots - 1));
  const int lanes = group_lanes<kBatch>(args);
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

/// For rows of two or three packs. Two lanes load a whole sector of the cache at once, where a thread would ask twice.
template <class Semiring, class U, class V, class Form>
void pairs(const Semiring& semiring, const SddmmArgs& args) {
  in_batches<2, Semiring, U, V, Form>(semiring, args);
}

/// For rows of four to seven packs.
template <class Semiring, class U, class V, class Form>
void quads(const Semiring& semiring, const SddmmArgs& args) {
  in_batches<4, Semiring, U, V, Form>(semiring, args);
}

/// For longer rows.
template <class Semiring, class U, class V, class Form>
void groups(const Semiring& semiring, const SddmmArgs& args) {
  in_batches<kSddmmBatch, Semiring, U, V, Form>(semiring, args);
}

}  // namespace rig::detail::dense::sddmm
