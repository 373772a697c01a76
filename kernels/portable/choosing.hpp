// The position passes of the operations that choose some entries of each row.
#pragma once

#include <algorithm>

#include "kernels/views.hpp"

namespace rig::detail::choosing {

// The counts are for a scan, so there is one more of them than there are segments.

inline void count_kept(Offset segment, Offset segments, const Offset* starts, Offset k, Offset* counts) {
  counts[segment] = segment < segments ? std::min(starts[segment + 1] - starts[segment], k) : 0;
}

inline void count_pieces(Offset row, Offset rows, const Offset* starts, Offset piece, Offset* counts) {
  counts[row] = row < rows ? divide_up(starts[row + 1] - starts[row], piece) : 0;
}

/// For each row and one more, whose only piece marks the end.
inline void start_pieces(Offset row, Offset rows, const Offset* starts, const Offset* first_pieces, Offset piece,
                         Offset* piece_starts) {
  const Offset count = row < rows ? first_pieces[row + 1] - first_pieces[row] : 1;
  for (Offset k = 0; k < count; ++k) piece_starts[first_pieces[row] + k] = starts[row] + k * piece;
}

inline void own_slot(Offset slot, Offset* first, Offset* second) { first[slot] = second[slot] = slot; }

/// `sorted` lists the slots of each row, with the k chosen ones first.
inline void mark_first(Offset item, StructureView matrix, Offset k, const Offset* sorted, Word* chosen) {
  if (item - matrix.begin(matrix.row_of(item)) < k) set_bit(chosen, sorted[item]);
}

/// A chosen slot may be kAbsent.
inline void take(Offset item, const Offset* chosen, StructureView matrix, ValuesView values, Column* indices,
                 ValuesView out) {
  const Offset slot = chosen[item];
  if (slot == kAbsent) return;
  indices[item] = matrix.dense() ? static_cast<Column>(slot % matrix.columns.extent) : matrix.indices[slot];
  if (out.data != nullptr) copy_value(out, item, values, slot);
}

inline bool is_chosen(Offset item, const Offset* chosen) { return chosen[item] != kAbsent; }

/// The true column of a row's first chosen slot, if it has one.
inline bool first_column(Offset row, const Offset* starts, const Offset* chosen, StructureView matrix, Index* columns) {
  if (starts[row] == starts[row + 1]) return false;
  columns[row] = matrix.columns.index_of(matrix.indices[chosen[starts[row]]]);
  return true;
}

}  // namespace rig::detail::choosing
