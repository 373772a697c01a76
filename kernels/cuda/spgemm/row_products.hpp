// The two ways in which SpGEMM goes through the products of one row of A with the rows of B.
#pragma once

#include <algorithm>
#include <limits>

#include "kernels/cuda/warp.hpp"
#include "kernels/saxpy_args.hpp"

namespace rig::detail {

inline constexpr Column kNoColumn = std::numeric_limits<Column>::max();

/// One thread merges the rows of B that `length` entries of A name, at most kRows, with a cursor for each in registers.
template <int kRows>
class RowMerge {
 public:
  RowMerge(const Column* inner, int length, const StructureView& right) : columns_(right.indices) {
    RIG_UNROLL
    for (int k = 0; k < kRows; ++k) {
      if (k >= length) continue;
      slots_[k] = right.offsets[inner[k]];
      remaining_[k] = static_cast<int>(right.offsets[inner[k] + 1] - slots_[k]);
    }
    RIG_UNROLL
    for (int k = 0; k < kRows; ++k) load_head(k);
  }

  [[nodiscard]] Offset products_left() const {
    Offset products = 0;
    RIG_UNROLL
    for (const int count : remaining_) products += count;
    return products;
  }

  /// Calls visit(k, slot of B) for each product in the lowest column that is left, by rising k, and returns that
  /// column; or kNoColumn at the end.
  template <class Visit>
  Column next(const Visit& visit) {
    Column lowest = kNoColumn;
    RIG_UNROLL
    for (const Column head : heads_) lowest = head < lowest ? head : lowest;
    if (lowest == kNoColumn) return lowest;
    RIG_UNROLL
    for (int k = 0; k < kRows; ++k) {
      if (heads_[k] != lowest) continue;
      visit(k, slots_[k]++);
      --remaining_[k];
      load_head(k);
    }
    return lowest;
  }

 private:
  void load_head(int k) { heads_[k] = remaining_[k] > 0 ? columns_[slots_[k]] : kNoColumn; }

  const Column* columns_;
  Offset slots_[kRows] = {};
  int remaining_[kRows] = {};
  Column heads_[kRows] = {};
};

/// For the whole warp. Calls body(merge) in the lanes that want it, with the narrowest merge that serves them all.
template <class Body>
void merge_rows(bool wanted, const Column* inner, Offset length, const StructureView& right, const Body& body) {
  constexpr int kFew = kMergedRows / 2;
  const bool few = ballot(wanted && length > kFew) == 0;
  if (!wanted) return;
  if (few) body(RowMerge<kFew>(inner, static_cast<int>(length), right));
  else body(RowMerge<kMergedRows>(inner, static_cast<int>(length), right));
}

/// The columns from `low` to `high`.
struct ColumnRange {
  Column low = 0;
  Column high = kNoColumn;
};

/// The slots of a row of B whose columns lie in a range.
struct Run {
  Offset begin = 0;
  Word length = 0;

  static Run of(const StructureView& right, Column row, ColumnRange range) {
    const Offset begin = right.offsets[row];
    const auto length = static_cast<Word>(right.offsets[row + 1] - begin);
    if (length == 0 || (range.low == 0 && range.high == kNoColumn)) return {begin, length};
    // Both ends are bisected together, so that their loads overlap, and are the same until the ends part.
    const Column* columns = right.indices + begin;
    Word first = 0;
    Word last = 0;
    for (Word left = length; left > 1; left -= left / 2) {
      if (columns[first + left / 2] < range.low) first += left / 2;
      if (columns[last + left / 2] <= range.high) last += left / 2;
    }
    if (columns[first] < range.low) ++first;
    if (columns[last] <= range.high) ++last;
    return {begin + first, last - first};
  }
};

/// The lane that holds the set bit of this rank, or the last lane.
inline int lane_of_rank(Word votes, int rank) {
  int found = 0;
  RIG_UNROLL
  for (int step = kWarpSize / 2; step > 0; step /= 2) {
    if (std::popcount(votes & (bit_of(found + step) - 1)) <= rank) found += step;
  }
  return found;
}

/// 32 consecutive products of a row, one a lane. They come from one run or several, and within a run columns differ.
template <class Left, class Right>
struct Stretch {
  Column column;  // kNoColumn for a lane without a product.
  Word run_ends;  // The lanes that have the last product of a run.
  Left left;
  Right right;
};

/// The stretches that a warp loads before it uses any.
inline constexpr int kInFlight = 4;

/// The warps that take a row together, and this one's place among them.
struct Team {
  int size = 1;
  int member = 0;

  static Team of_block() { return {block_size() / kWarpSize, thread_index() / kWarpSize}; }
};

/// Lays the lanes' runs end to end, and visits this member's share of the stretches. Lane 0 has slot `first` of A.
template <class Factors, class Visit>
void visit_runs(const Column* columns, Run run, Offset first, Team team, const Factors& factors, const Visit& visit) {
  const Word having = ballot(run.length > 0);
  if (having == 0) return;
  int entry = lane();
  if ((having & (having + 1)) != 0) {  // Empty runs go to the end.
    entry = lane_of_rank(having, lane());
    run = {shuffle(run.begin, entry), shuffle(run.length, entry)};
    if (lane() >= std::popcount(having)) run.length = 0;
  }
  const auto left = factors.left(first + (run.length > 0 ? entry : 0));
  const auto [before, total] = warp_prefix(run.length);
  const Word last = before + run.length - 1;
  const Offset origin = run.begin - before;

  constexpr Word kBatch = kInFlight * kWarpSize;
  for (Word start = team.member * kBatch; start < total; start += team.size * kBatch) {
    Stretch<std::remove_cvref_t<decltype(left)>, decltype(factors.right(0))> stretches[kInFlight] = {};
    int ended = std::popcount(ballot(last < start));
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      const Word base = start + k * kWarpSize;
      const Word ends = warp_or(last - base < kWarpSize ? Word{1} << (last - base) : 0);
      const int owner = (ended + std::popcount(ends & lanes_below())) & (kWarpSize - 1);
      ended += std::popcount(ends);
      const Offset from = shuffle(origin, owner) + (base + lane());
      stretches[k] = {kNoColumn, ends, shuffle(left, owner), {}};
      if (base + lane() < total) {
        stretches[k].column = columns[from];
        stretches[k].right = factors.right(from);
      }
    }
    visit(stretches);
  }
}

/// A team shares out the products of a row that fall in `range`. Its warps call visit(kInFlight stretches) with all
/// their lanes, each by rising inner index. `factors` has left(slot of A) and right(slot of B).
template <class Factors, class Visit>
void for_each_stretch(const StructureView& left, const StructureView& right, Offset row, ColumnRange range, Team team,
                      const Factors& factors, const Visit& visit) {
  Offset first = left.offsets[row];
  Offset end = left.offsets[row + 1];
  if (team.size > 1 && end - first >= Offset{4} * kWarpSize * team.size) {  // Enough for each to have its own entries.
    const Offset each = divide_up(end - first, team.size);
    first += team.member * each;
    end = std::min(end, first + each);
    team = {};
  }
  while (first < end) {
    const Run run = first + lane() < end ? Run::of(right, left.indices[first + lane()], range) : Run{};
    // Products are numbered in 32 bits, so huge runs go one at a time.
    constexpr Word kHugeRun = Word{1} << 26;
    const int taken = ballot(run.length > kHugeRun) == 0 ? kWarpSize : 1;
    visit_runs(right.indices, lane() < taken ? run : Run{}, first, team, factors, visit);
    first += taken;
  }
}

}  // namespace rig::detail
