// Finds how the entries of two objects on the same axes line up.
#pragma once

#include "kernels/lists.hpp"
#include "kernels/portable/operate.hpp"

namespace rig::detail::align {

/// Whether the other object has an entry here. Where it is goes to `partners`.
inline bool find_partner(Offset slot, StructureView walked, StructureView searched, Offset* partners) {
  partners[slot] = searched.find(walked.stored_cell(slot));
  return partners[slot] != kAbsent;
}

inline void list_pair(Offset slot, RanksView matched, const Offset* partners, Offset* walked, Offset* searched) {
  if (!matched.has(slot)) return;
  walked[matched.rank(slot)] = slot;
  searched[matched.rank(slot)] = partners[slot];
}

/// As find_partner, for objects whose axes may differ. Returns 1 for an entry without a partner.
inline Offset lacks_partner(Offset slot, StructureView walked, StructureView searched, Offset* partners) {
  partners[slot] = walked.has(slot) ? searched.find_true(walked.true_cell(slot)) : kAbsent;
  return walked.has(slot) && partners[slot] == kAbsent ? 1 : 0;
}

// The union of two sparse patterns. An entry of the right one lands at the number of left entries before it, plus the
// number of right-only entries before it. The left entries then fill the slots that are not right-only, in order.

/// Whether only the right pattern has this entry. `left_before` gets the number of left entries before it.
inline bool is_right_only(Offset slot, StructureView right, StructureView left, Offset* left_before) {
  const Cell cell = right.stored_cell(slot);
  const Offset end = left.end(cell.row);
  const Offset place = lower_bound(left.indices, left.begin(cell.row), end, static_cast<Column>(cell.column));
  left_before[slot] = place;
  return place == end || left.indices[place] != cell.column;
}

/// `right_slots` starts out as zeros, and takes each slot plus one.
inline void place_right(Offset slot, RanksView right_only, const Offset* left_before, Offset* right_slots,
                        Word* lacks_left) {
  const Offset to = left_before[slot] + right_only.rank(slot);
  right_slots[to] = slot + 1;
  if (right_only.has(slot)) set_bit(lacks_left, to);
}

inline void finish_union(Offset slot, RanksView lacks_left, const Column* left_indices, const Column* right_indices,
                         Offset* left_slots, Offset* right_slots, Column* indices) {
  const Offset right = --right_slots[slot];
  const Offset left = left_slots[slot] = lacks_left.has(slot) ? kAbsent : slot - lacks_left.rank(slot);
  indices[slot] = left == kAbsent ? right_indices[right] : left_indices[left];
}

inline void union_offset(Offset row, const Offset* left, const Offset* right, RanksView right_only, Offset* offsets) {
  offsets[row] = left[row] + right_only.rank(right[row]);
}

/// The right value where there is one, and otherwise the left.
inline void prefer_right(Offset slot, operate::Side left, operate::Side right, ValuesView out) {
  if (const Offset q = right.find(slot); q != kAbsent) copy_value(out, slot, right.values, q);
  else if (const Offset p = left.find(slot); p != kAbsent) copy_value(out, slot, left.values, p);
}

/// Which of an object's entries a write-back erases before it puts in the new ones.
struct Erasure {
  MaskView mask;
  bool allowed;  // Those in `region` that the mask allows.
  RegionView region;
  bool forbidden;  // Those in `scope` that it forbids.
  RegionView scope;
};

inline bool survives(Offset slot, StructureView structure, const Erasure& erasure) {
  if (!structure.has(slot)) return false;
  const Cell cell = structure.stored_cell(slot);
  const Cell where{structure.rows.index_of(cell.row), structure.columns.index_of(cell.column)};
  if (erasure.mask.allows(cell)) return !(erasure.allowed && erasure.region.contains(where));
  return !(erasure.forbidden && erasure.scope.contains(where));
}

}  // namespace rig::detail::align
