// How one thread goes through the products of a short row of A with the rows of B: by rising column.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "kernels/saxpy_args.hpp"

namespace rig::detail {

/// One thread merges the rows of B that `length` entries of A name, at most kRows, with a cursor for each in registers.
/// The cursors have 32 bits, so with a larger B it can count the products but not merge them.
template <int kRows>
class RowMerge {
 public:
  static constexpr int kWidth = kRows;

  RowMerge(const Column* inner, int length, const StructureView& right) : columns_(right.indices) {
    RIG_UNROLL
    for (int k = 0; k < kRows; ++k) {
      if (k >= length) continue;
      const Offset* offsets = right.offsets + inner[k];
      slots_[k] = static_cast<Word>(offsets[0]);
      ends_[k] = static_cast<Word>(offsets[1]);
    }
  }

  [[nodiscard]] Offset products() const {
    Offset count = 0;
    RIG_UNROLL
    for (int k = 0; k < kRows; ++k) count += ends_[k] - slots_[k];
    return count;
  }

  /// Comes before `next`. Both call fetch(k, slot of B) for a product when it becomes the first that is left of its
  /// row.
  template <class Fetch>
  void start(const Fetch& fetch) {
    RIG_UNROLL
    for (int k = 0; k < kRows; ++k) load_head(k, fetch);
  }

  /// Calls visit(k, column) for each product in the lowest column that is left, by rising k, and returns that column;
  /// or kNoColumn at the end.
  template <class Fetch, class Visit>
  Column next(const Fetch& fetch, const Visit& visit) {
    Column lowest = kNoColumn;
    RIG_UNROLL
    for (const Column head : heads_) lowest = head < lowest ? head : lowest;
    if (lowest == kNoColumn) return lowest;
    RIG_UNROLL
    for (int k = 0; k < kRows; ++k) {
      if (heads_[k] != lowest) continue;
      visit(k, lowest);
      ++slots_[k];
      load_head(k, fetch);
    }
    return lowest;
  }

 private:
  template <class Fetch>
  void load_head(int k, const Fetch& fetch) {
    heads_[k] = kNoColumn;
    if (slots_[k] == ends_[k]) return;
    heads_[k] = columns_[slots_[k]];
    fetch(k, slots_[k]);
  }

  const Column* columns_;
  Word slots_[kRows] = {};
  Word ends_[kRows] = {};
  Column heads_[kRows] = {};
};

/// For the whole warp. Calls body(merge) with the narrowest merge that serves all lanes. It is empty in those that do
/// not want one.
template <class Body>
void merge_rows(bool wanted, const Column* inner, Offset length, const StructureView& right, const Body& body) {
  constexpr int kFew = kMergedRows / 2;
  const int rows = wanted ? static_cast<int>(length) : 0;
  if (ballot(rows > kFew) == 0) body(RowMerge<kFew>(inner, rows, right));
  else body(RowMerge<kMergedRows>(inner, rows, right));
}

/// For the whole warp, whose merges take as long as the one with the most steps. Returns whether this lane's row is to
/// be merged: beside rows that cannot be, a few that can are quicker sorted too. An empty row has no steps.
inline bool chooses_merging(bool may_merge, Offset steps) {
  constexpr int kStepsPerRow = 3;
  const bool wanted = may_merge && steps > 0;
  const int rows = std::popcount(ballot(wanted));
  const bool repays = ballot(wanted && steps > Offset{kStepsPerRow} * rows) == 0;
  return (repays || ballot(!may_merge) == 0) && wanted;
}

}  // namespace rig::detail
