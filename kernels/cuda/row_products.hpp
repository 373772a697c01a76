// The two ways in which SpGEMM goes through the products of one row of A with the rows of B.
#pragma once

#include <limits>

#include "kernels/cuda/warp.hpp"
#include "kernels/saxpy.hpp"

namespace rig::detail {

inline constexpr Column kNoColumn = std::numeric_limits<Column>::max();

/// One thread merges the rows of B, at most kMergedRows of them, with a cursor for each in registers.
class RowMerge {
 public:
  RowMerge(const StructureView& left, const StructureView& right, Offset row) : columns_(right.indices) {
    const Offset begin = left.offsets[row];
    const Offset length = left.offsets[row + 1] - begin;
    RIG_UNROLL
    for (int k = 0; k < kMergedRows; ++k) {
      if (k >= length) break;
      const Column inner = left.indices[begin + k];
      slots_[k] = right.offsets[inner];
      remaining_[k] = static_cast<int>(right.offsets[inner + 1] - slots_[k]);
    }
    RIG_UNROLL
    for (int k = 0; k < kMergedRows; ++k) load_head(k);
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
    for (int k = 0; k < kMergedRows; ++k) {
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
  Offset slots_[kMergedRows] = {};
  int remaining_[kMergedRows] = {};
  Column heads_[kMergedRows] = {};
};

/// The columns from `low` to `high`.
struct ColumnRange {
  Column low = 0;
  Column high = kNoColumn;
};

/// Up to 32 products, one a lane, of one entry of A with consecutive entries of B. Their columns are distinct.
template <class Left, class Right>
struct Stretch {
  Column column;  // kNoColumn for a lane without a product.
  Left left;
  Right right;
};

/// The slots of a row of B from which this warp takes every block_size()-th stretch.
struct Share {
  Offset begin = 0;
  unsigned length = 0;

  static Share of(const StructureView& right, Column row, ColumnRange range) {
    Offset begin = right.offsets[row];
    Offset end = right.offsets[row + 1];
    if (range.low > 0) begin = lower_bound(right.indices, begin, end, range.low);
    if (range.high != kNoColumn) end = lower_bound(right.indices, begin, end, range.high + 1);
    // The warps start at different stretches of each row, so that short rows do not all fall to the first.
    begin += (thread_index() - lane() + kWarpSize * lane()) & (block_size() - 1);
    return {begin, begin < end ? static_cast<unsigned>(end - begin) : 0};
  }
};

/// Visits the stretches of each lane's share in turn, with several loaded ahead.
template <class Left, class LoadRight, class Visit>
void visit_shares(const StructureView& right, Share share, const Left& entry, const LoadRight& load_right,
                  const Visit& visit) {
  constexpr int kInFlight = 4;
  const unsigned stride = block_size();
  unsigned taken = 0;  // Of the share of the lowest lane that is still waiting.
  for (Word waiting = ballot(share.length > 0); waiting != 0;) {
    Stretch<Left, decltype(load_right(0))> stretches[kInFlight] = {};
    int count = 0;
    RIG_UNROLL
    for (auto& stretch : stretches) {
      if (waiting == 0) break;
      ++count;
      const int owner = std::countr_zero(waiting);
      const unsigned length = shuffle(share.length, owner);
      const bool live = taken + lane() < length;
      const Offset from = shuffle(share.begin, owner) + (live ? taken + lane() : taken);
      stretch = {right.indices[from] | (live ? 0 : kNoColumn), shuffle(entry, owner), load_right(from)};
      taken = taken + stride < length ? taken + stride : 0;
      if (taken == 0) waiting &= waiting - 1;
    }
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      if (k < count) visit(stretches[k]);
    }
  }
}

/// The block's warps share out the products of a row that fall in `range`, and call visit(stretch) with all their
/// lanes. Each warp's stretches come by rising inner index. `load_left` and `load_right` take a slot.
template <class LoadLeft, class LoadRight, class Visit>
void for_each_stretch(const StructureView& left, const StructureView& right, Offset row, ColumnRange range,
                      const LoadLeft& load_left, const LoadRight& load_right, const Visit& visit) {
  const Offset row_end = left.offsets[row + 1];
  for (Offset slot = left.offsets[row] + lane(); slot - lane() < row_end; slot += kWarpSize) {
    const Share share = slot < row_end ? Share::of(right, left.indices[slot], range) : Share{};
    visit_shares(right, share, share.length > 0 ? load_left(slot) : decltype(load_left(slot)){}, load_right, visit);
  }
}

}  // namespace rig::detail
