// Facts about the rows of a sparse pattern.
#pragma once

#include <algorithm>

#include "kernels/views.hpp"

namespace rig::detail::rows {

inline bool has_entries(Offset row, const Offset* offsets) { return offsets[row + 1] > offsets[row]; }

struct Profile {
  Offset longest;
  Offset occupied;  // Rows with at least one slot.
  Offset scatter;   // The scattered rows of a sample, less the others. Only a GPU asks, as for the next.
  Offset thin;      // Stretches of rows with so few entries that a tile may be crowded.
};

struct Survey {
  Offset sample;  // One row in this many.
  Column near;
  Offset stretch;  // A stretch of this many rows is thin if one tile could hold its entries.
  Offset tile_slots;
};

/// Adds the rows of one word of `occupied` to a zeroed profile.
inline void add_to_profile(Offset word, const Offset* offsets, const Word* occupied, Profile* profile) {
  Offset longest = 0;
  for (Word rest = occupied[word]; rest != 0; rest &= rest - 1) {
    const Offset row = word * kWordBits + std::countr_zero(rest);
    longest = std::max(longest, offsets[row + 1] - offsets[row]);
  }
  if (longest == 0) return;
  std::atomic_ref<Offset>(profile->occupied).fetch_add(std::popcount(occupied[word]), std::memory_order_relaxed);
  raise_to(profile->longest, longest);
}

/// For one entry in each `stride`, as Tuning::line_columns describes. The rows are sorted.
inline Offset is_far(Offset sample, StructureView matrix, Offset stride, Column near) {
  const Offset slot = sample * stride + sample * 7919 % stride;  // Not the same place in rows of one length.
  const Offset row = matrix.row_of(slot);
  if (row == 0) return 0;
  const Offset column = matrix.indices[slot];
  const Offset end = matrix.offsets[row];
  const Offset first =
      partition_point(matrix.offsets[row - 1], end, [&](Offset k) { return matrix.indices[k] < column - near; });
  return first < end && matrix.indices[first] <= column + near ? 0 : 1;
}

inline Offset offset_falls(Offset row, const Offset* offsets) { return offsets[row] > offsets[row + 1] ? 1 : 0; }

/// Whether a slot's column is no greater than the one before it in its row. The columns are `wide` unless that is null.
inline Offset is_out_of_order(Offset slot, const Offset* offsets, Offset rows, const Column* narrow,
                              const Index* wide) {
  const auto column = [&](Offset k) { return wide == nullptr ? Index{narrow[k]} : wide[k]; };
  return slot > 0 && column(slot - 1) >= column(slot) && offsets[segment_of(offsets, rows, slot)] != slot ? 1 : 0;
}

inline Offset is_occupied_outside(Offset row, const Offset* offsets, const Word* set) {
  return has_entries(row, offsets) && !has_bit(set, row) ? 1 : 0;
}

/// Whether a slot has an entry whose row, or else column, is in the set.
inline bool lies_within(Offset slot, StructureView matrix, const Word* set, bool of_rows) {
  const Cell cell = matrix.stored_cell(slot);
  return matrix.has(slot) && has_bit(set, of_rows ? cell.row : cell.column);
}

inline void set_head(Offset row, const Offset* offsets, Word* heads) {
  if (has_entries(row, offsets)) set_bit(heads, offsets[row]);
}

inline void list_if_occupied(Offset row, const Offset* offsets, RanksView heads, Column* rows) {
  if (has_entries(row, offsets)) rows[heads.rank(offsets[row])] = static_cast<Column>(row);
}

}  // namespace rig::detail::rows
