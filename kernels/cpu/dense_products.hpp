// SpMM and SDDMM on the CPU. Each body owns what it writes, and the order of its sums is fixed.
#pragma once

#include <algorithm>

#include "kernels/dense_product_args.hpp"
#include "kernels/long_sum.hpp"

namespace rig::detail::cpu {

/// Inner loops go in blocks of a constant length, which compilers vectorise without being asked.
inline constexpr int kBlock = 8;

/// How much of a full row is worked on at once. A multiple of kBlock.
template <class Semiring>
inline constexpr int kRun =
    sizeof(typename Semiring::Left) + sizeof(typename Semiring::Right) + sizeof(typename Semiring::Result) <= 48
        ? 128
        : kBlock;

/// `count` values from `first` on as an array of T: where they lie if they are one, and otherwise in `spare`.
template <class T>
[[gnu::always_inline]] inline const T* run_of(const StridedView& matrix, Cell first, int count, T* spare) {
  if constexpr (!std::is_same_v<T, Ignored>) {
    const Offset slot = matrix.slot(first.row, first.column);
    if (matrix.values.code == code_of<T>() && matrix.column_stride == 1) return &matrix.values.at<T>(slot);
    for (int k = 0; k < count; ++k) spare[k] = load<T>(matrix.values, slot + k * matrix.column_stride);
  }
  return spare;
}

/// One run of one row of Y, in blocks of kTerms or, for 0, in one. With kSwapped the full operand is the multiply's
/// first.
template <class Semiring, bool kSwapped, int kTerms>
void spmm_run(Cell first, int count, const Semiring& semiring, const SpmmArgs& args) {
  using Roles = std::conditional_t<kSwapped, typename Semiring::Mirrored, Semiring>;
  using Result = typename Semiring::Result;
  const StructureView& A = args.matrix.structure;
  const Offset begin = A.begin(first.row);
  const Offset end = A.end(first.row);
  if (begin >= end) return;
  Result sums[kRun<Semiring>];
  typename Roles::Right spare[kRun<Semiring>];
  BlockSums<Result, (kTerms > 0 ? kRun<Semiring> : 1)> blocks;
  Offset block_begin = begin;
  for (Offset slot = begin; slot < end; ++slot) {
    if (kTerms > 0 && slot - block_begin == kTerms) {
      blocks.push(semiring.add, &sums[0], count);
      block_begin = slot;
    }
    const Offset inner = A.column_of(slot, first.row);
    const auto a = load<typename Roles::Left>(args.matrix.values, slot);
    const auto* x = run_of(args.x, {inner, first.column}, count, &spare[0]);
    const auto term = [&](int k) {
      const Position at = args.position<Semiring>(first.row, inner, first.column + k);
      if constexpr (kSwapped) return semiring.term(x[k], a, {at.column, at.inner, at.row});
      else return semiring.term(a, x[k], at);
    };
    int k = 0;
    for (; slot > block_begin && k + kBlock <= count; k += kBlock) {
      for (int j = 0; j < kBlock; ++j) sums[k + j] = semiring.add(sums[k + j], term(k + j));
    }
    for (; k < count; ++k) {
      const Result next = term(k);
      sums[k] = slot > block_begin ? semiring.add(sums[k], next) : next;
    }
  }
  if (kTerms > 0) blocks.finish(semiring.add, &sums[0], count);
  Result* y = &args.y.values.at<Result>(args.y.slot(first.row, first.column));
  for (int k = 0; k < count; ++k) y[k * args.y.column_stride] = sums[k];
}

/// The columns of Y that one item of `spmm` covers.
inline constexpr Offset kItemColumns = 1024;

/// The items go down the rows, once for each kItemColumns columns.
struct SpmmItem {
  Offset row;
  Offset begin;
  Offset end;

  static SpmmItem numbered(Offset item, const SpmmArgs& args) {
    const Offset rows = args.matrix.structure.rows.extent;
    const Offset slab = item < rows ? 0 : item / rows;
    return {item - slab * rows, slab * kItemColumns, std::min(args.width, (slab + 1) * kItemColumns)};
  }
};

template <class Semiring, bool kSwapped>
void spmm(Offset item, const Semiring& semiring, const SpmmArgs& args) {
  const auto [row, begin, end] = SpmmItem::numbered(item, args);
  constexpr int kTerms = kBlockTerms<typename Semiring::Add>;
  const bool is_long = args.matrix.structure.end(row) - args.matrix.structure.begin(row) > kTerms;
  for (Offset column = begin; column < end; column += kRun<Semiring>) {
    const auto count = static_cast<int>(std::min<Offset>(kRun<Semiring>, end - column));
    if (kTerms > 0 && is_long) spmm_run<Semiring, kSwapped, kTerms>({row, column}, count, semiring, args);
    else spmm_run<Semiring, kSwapped, 0>({row, column}, count, semiring, args);
  }
}

/// The terms from `begin` to `end` of one dot product, summed in kBlock lanes.
template <class Semiring>
[[gnu::always_inline]] inline auto sddmm_terms(Offset begin, Offset end, Cell cell, const Semiring& semiring,
                                               const SddmmArgs& args) {
  typename Semiring::Result sums[kBlock] = {};
  typename Semiring::Left left_spare[kRun<Semiring>];
  typename Semiring::Right right_spare[kRun<Semiring>];
  for (Offset first = begin; first < end; first += kRun<Semiring>) {
    const auto count = static_cast<int>(std::min<Offset>(kRun<Semiring>, end - first));
    const auto* u = run_of(args.left, {cell.row, first}, count, &left_spare[0]);
    const auto* v = run_of(args.right, {cell.column, first}, count, &right_spare[0]);
    const auto term = [&](int k) { return semiring.term(u[k], v[k], args.position<Semiring>(cell, first + k)); };
    int k = 0;
    for (; first == begin && k < kBlock && k < count; ++k) sums[k] = term(k);
    for (; k + kBlock <= count; k += kBlock) {
      for (int j = 0; j < kBlock; ++j) sums[j] = semiring.add(sums[j], term(k + j));
    }
    for (; k < count; ++k) sums[0] = semiring.add(sums[0], term(k));
  }
  for (int j = 1; j < kBlock && j < end - begin; ++j) sums[0] = semiring.add(sums[0], sums[j]);
  return sums[0];
}

template <class Semiring>
inline constexpr Offset kSddmmTerms = Offset{kBlock} * kBlockTerms<typename Semiring::Add>;

/// Apart from `sddmm`, whose loop over short products stays tight.
template <class Semiring>
[[gnu::noinline]] auto long_sddmm(Cell cell, const Semiring& semiring, SddmmArgs args) {
  constexpr Offset kTerms = kSddmmTerms<Semiring>;
  return sum_of_range<1>(0, divide_up(args.inner, kTerms), semiring.add, [&](Offset block) {
    return sddmm_terms(block * kTerms, std::min(args.inner, (block + 1) * kTerms), cell, semiring, args);
  });
}

template <class Semiring>
[[gnu::always_inline]] inline void sddmm(Offset slot, const Semiring& semiring, const SddmmArgs& args) {
  const Cell cell = args.pattern.stored_cell(slot);
  auto& sum = static_cast<typename Semiring::Result*>(args.values)[slot];
  if constexpr (kSddmmTerms<Semiring> > 0) {
    if (args.inner > kSddmmTerms<Semiring>) {
      sum = long_sddmm(cell, semiring, args);
      return;
    }
  }
  sum = sddmm_terms(0, args.inner, cell, semiring, args);
}

}  // namespace rig::detail::cpu
