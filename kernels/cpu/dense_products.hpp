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

/// The columns of Y that one item of `spmm` covers.
inline constexpr Offset kItemColumns = 1024;

/// Neighbouring cells of one row of Y.
struct RowRun {
  Cell first;
  int count;
};

/// The items go down the rows, once for each kItemColumns columns. Returns an item's first cell.
inline Cell spmm_item(Offset item, const SpmmArgs& args) {
  const Offset rows = args.matrix.structure.rows.extent;
  const Offset slab = item < rows ? 0 : item / rows;
  return {item - slab * rows, slab * kItemColumns};
}

/// Computes an item in runs of up to sums.width() cells. For each entry of A's row, sums.add(run, slot, its column)
/// takes its terms and returns whether the sums are final. Then sums.finish(run) stores them.
template <class Sums>
[[gnu::always_inline]] inline void walk_spmm(Cell item, const SpmmArgs& args, Sums& sums) {
  const StructureView& A = args.matrix.structure;
  const Offset begin = A.begin(item.row);
  const Offset end = A.end(item.row);
  if (begin >= end) return;
  const Offset last = std::min(args.width, item.column + kItemColumns);
  for (Offset column = item.column; column < last; column += sums.width()) {
    const RowRun run{{item.row, column}, static_cast<int>(std::min<Offset>(sums.width(), last - column))};
    for (Offset slot = begin; slot < end; ++slot) {
      if (sums.add(run, slot, A.column_of(slot, item.row))) break;
    }
    sums.finish(run);
  }
}

/// Sums for `walk_spmm`, in blocks of kTerms or, for 0, in one. With kSwapped the full operand is the multiply's first.
template <class Semiring, bool kSwapped, int kTerms>
class RunSums {
 public:
  using Roles = std::conditional_t<kSwapped, typename Semiring::Mirrored, Semiring>;
  using Result = typename Semiring::Result;

  static constexpr int width() { return kRun<Semiring>; }

  /// As members the two arrays might overlap for all that g++ -O2 knows, and the sums would not be vectorised.
  RunSums(const Semiring& semiring, const SpmmArgs& args, Result* sums, typename Roles::Right* spare)
      : semiring_(semiring), args_(args), sums_(sums), spare_(spare) {}

  [[gnu::always_inline]] bool add(RowRun run, Offset slot, Offset inner) {
    if (kTerms > 0 && terms_ == kTerms) {
      blocks_.push(semiring_.add, sums_, run.count);
      terms_ = 0;
    }
    const bool begun = terms_++ > 0;
    const auto a = load<typename Roles::Left>(args_.matrix.values, slot);
    const auto* x = run_of(args_.x, {inner, run.first.column}, run.count, spare_);
    const auto term = [&](int k) {
      const Position at = args_.position<Semiring>(run.first.row, inner, run.first.column + k);
      if constexpr (kSwapped) return semiring_.term(x[k], a, {at.column, at.inner, at.row});
      else return semiring_.term(a, x[k], at);
    };
    int k = 0;
    for (; begun && k + kBlock <= run.count; k += kBlock) {
      for (int j = 0; j < kBlock; ++j) sums_[k + j] = semiring_.add(sums_[k + j], term(k + j));
    }
    for (; k < run.count; ++k) {
      const Result next = term(k);
      sums_[k] = begun ? semiring_.add(sums_[k], next) : next;
    }
    return false;
  }

  [[gnu::always_inline]] void finish(RowRun run) {
    if (kTerms > 0) blocks_.finish(semiring_.add, sums_, run.count);
    Result* y = &args_.y.values.at<Result>(args_.y.slot(run.first.row, run.first.column));
    for (int k = 0; k < run.count; ++k) y[k * args_.y.column_stride] = sums_[k];
    blocks_.clear();
    terms_ = 0;
  }

 private:
  const Semiring& semiring_;
  const SpmmArgs& args_;
  Result* sums_;
  typename Roles::Right* spare_;
  Offset terms_ = 0;  // In the block in progress.
  BlockSums<Result, (kTerms > 0 ? width() : 1)> blocks_;
};

template <class Semiring, bool kSwapped, int kTerms>
void spmm_in_blocks(Cell item, const Semiring& semiring, const SpmmArgs& args) {
  using Sums = RunSums<Semiring, kSwapped, kTerms>;
  typename Sums::Result totals[Sums::width()];
  typename Sums::Roles::Right spare[Sums::width()];
  Sums sums(semiring, args, &totals[0], &spare[0]);
  walk_spmm(item, args, sums);
}

template <class Semiring, bool kSwapped>
void spmm(Offset number, const Semiring& semiring, const SpmmArgs& args) {
  const Cell item = spmm_item(number, args);
  constexpr int kTerms = kBlockTerms<typename Semiring::Add>;
  const bool is_long = args.matrix.structure.end(item.row) - args.matrix.structure.begin(item.row) > kTerms;
  if (kTerms > 0 && is_long) spmm_in_blocks<Semiring, kSwapped, kTerms>(item, semiring, args);
  else spmm_in_blocks<Semiring, kSwapped, 0>(item, semiring, args);
}

/// Calls add(first cell in U, first cell in V, count) for the terms from `begin` to `end` of one cell's dot product, up
/// to `width` at a time, until it returns true.
template <class Add>
[[gnu::always_inline]] inline void walk_sddmm(Cell cell, Offset begin, Offset end, int width, const Add& add) {
  for (Offset k = begin; k < end; k += width) {
    if (add(Cell{cell.row, k}, Cell{cell.column, k}, static_cast<int>(std::min<Offset>(width, end - k)))) return;
  }
}

/// The terms from `begin` to `end` of one dot product, summed in kBlock lanes.
template <class Semiring>
[[gnu::always_inline]] inline auto sddmm_terms(Offset begin, Offset end, Cell cell, const Semiring& semiring,
                                               const SddmmArgs& args) {
  typename Semiring::Result sums[kBlock] = {};
  typename Semiring::Left left_spare[kRun<Semiring>];
  typename Semiring::Right right_spare[kRun<Semiring>];
  walk_sddmm(cell, begin, end, kRun<Semiring>, [&](Cell in_u, Cell in_v, int count) {
    const Offset first = in_u.column;
    const auto* u = run_of(args.left, in_u, count, &left_spare[0]);
    const auto* v = run_of(args.right, in_v, count, &right_spare[0]);
    const auto term = [&](int k) { return semiring.term(u[k], v[k], args.position<Semiring>(cell, first + k)); };
    int k = 0;
    for (; first == begin && k < kBlock && k < count; ++k) sums[k] = term(k);
    for (; k + kBlock <= count; k += kBlock) {
      for (int j = 0; j < kBlock; ++j) sums[j] = semiring.add(sums[j], term(k + j));
    }
    for (; k < count; ++k) sums[0] = semiring.add(sums[0], term(k));
    return false;
  });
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
