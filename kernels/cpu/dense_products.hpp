// SpMM and SDDMM on the CPU. Each body owns what it writes, and the order of its sums is fixed.
#pragma once

#include <algorithm>

#include "kernels/dense_products.hpp"

namespace rig::detail::cpu {

/// Inner loops go in blocks of a constant length, which compilers vectorise without being asked.
inline constexpr int kBlock = 8;

/// How much of a full row is worked on at once. A multiple of kBlock.
template <class Ring>
inline constexpr int kRun =
    sizeof(typename Ring::Left) + sizeof(typename Ring::Right) + sizeof(typename Ring::Result) <= 48 ? 128 : kBlock;

/// `count` values from `first` on as an array of T: where they lie if they are one, and otherwise in `spare`.
template <class T>
const T* run_of(const StridedView& matrix, Cell first, int count, T* spare) {
  if constexpr (!std::is_same_v<T, Ignored>) {
    const Offset slot = matrix.slot(first.row, first.column);
    if (matrix.values.code == code_of<T>() && matrix.column_stride == 1) return &matrix.values.at<T>(slot);
    for (int k = 0; k < count; ++k) spare[k] = load<T>(matrix.values, slot + k * matrix.column_stride);
  }
  return spare;
}

/// One run of one row of Y. With kSwapped the full operand is the multiply's first.
template <class Ring, bool kSwapped>
void spmm_run(Cell first, int count, const Ring& ring, const SpmmArgs& args) {
  using Roles = std::conditional_t<kSwapped, typename Ring::Mirrored, Ring>;
  using Result = typename Ring::Result;
  const StructureView& A = args.matrix.structure;
  const Offset begin = A.begin(first.row);
  const Offset end = A.end(first.row);
  if (begin >= end) return;
  Result sums[kRun<Ring>];
  typename Roles::Right spare[kRun<Ring>];
  for (Offset slot = begin; slot < end; ++slot) {
    const Offset inner = A.column_of(slot, first.row);
    const auto a = load<typename Roles::Left>(args.matrix.values, slot);
    const auto* x = run_of(args.x, {inner, first.column}, count, &spare[0]);
    const auto term = [&](int k) {
      const Position at = args.position<Ring>(first.row, inner, first.column + k);
      if constexpr (kSwapped) return ring.term(x[k], a, {at.column, at.inner, at.row});
      else return ring.term(a, x[k], at);
    };
    int k = 0;
    for (; slot > begin && k + kBlock <= count; k += kBlock) {
      for (int j = 0; j < kBlock; ++j) sums[k + j] = ring.add(sums[k + j], term(k + j));
    }
    for (; k < count; ++k) {
      const Result next = term(k);
      sums[k] = slot > begin ? ring.add(sums[k], next) : next;
    }
  }
  Result* y = &args.y.values.at<Result>(args.y.slot(first.row, first.column));
  for (int k = 0; k < count; ++k) y[k * args.y.column_stride] = sums[k];
}

/// The columns of Y that one item of `spmm` covers.
inline constexpr Offset kItemColumns = 1024;

/// The items go down the rows, once for each kItemColumns columns.
template <class Ring, bool kSwapped>
void spmm(Offset item, const Ring& ring, const SpmmArgs& args) {
  const Offset rows = args.matrix.structure.rows.extent;
  const Offset slab = item < rows ? 0 : item / rows;
  const Offset end = std::min(args.width, (slab + 1) * kItemColumns);
  for (Offset column = slab * kItemColumns; column < end; column += kRun<Ring>) {
    const auto count = static_cast<int>(std::min<Offset>(kRun<Ring>, end - column));
    spmm_run<Ring, kSwapped>({item - slab * rows, column}, count, ring, args);
  }
}

template <class Ring>
void sddmm(Offset slot, const Ring& ring, const SddmmArgs& args) {
  using Result = typename Ring::Result;
  const Cell cell = args.pattern.stored_cell(slot);
  Result sums[kBlock] = {};
  typename Ring::Left left_spare[kRun<Ring>];
  typename Ring::Right right_spare[kRun<Ring>];
  for (Offset first = 0; first < args.inner; first += kRun<Ring>) {
    const auto count = static_cast<int>(std::min<Offset>(kRun<Ring>, args.inner - first));
    const auto* u = run_of(args.left, {cell.row, first}, count, &left_spare[0]);
    const auto* v = run_of(args.right, {cell.column, first}, count, &right_spare[0]);
    const auto term = [&](int k) { return ring.term(u[k], v[k], args.position<Ring>(cell, first + k)); };
    int k = 0;
    for (; first == 0 && k < kBlock && k < count; ++k) sums[k] = term(k);
    for (; k + kBlock <= count; k += kBlock) {
      for (int j = 0; j < kBlock; ++j) sums[j] = ring.add(sums[j], term(k + j));
    }
    for (; k < count; ++k) sums[0] = ring.add(sums[0], term(k));
  }
  for (int j = 1; j < kBlock && j < args.inner; ++j) sums[0] = ring.add(sums[0], sums[j]);
  static_cast<Result*>(args.values)[slot] = sums[0];
}

}  // namespace rig::detail::cpu
