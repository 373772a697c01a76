// The position passes of the operations that choose some entries of each row.
#pragma once

#include <algorithm>

#include "kernels/views.hpp"

namespace rig::detail::choosing {

/// For each row and one more, ready for a scan.
inline void count_kept(Offset row, Offset rows, const Offset* starts, Offset k, Offset* counts) {
  counts[row] = row < rows ? std::min(starts[row + 1] - starts[row], k) : 0;
}

inline void own_slot(Offset slot, Offset* first, Offset* second) { first[slot] = second[slot] = slot; }

/// `sorted` lists the slots of each row, with the k chosen ones first.
inline void mark_first(Offset item, StructureView matrix, Offset k, const Offset* sorted, Word* chosen) {
  if (item - matrix.begin(matrix.row_of(item)) < k) set_bit(chosen, sorted[item]);
}

/// `sorted` lists the slots of each row. They move to its first columns, and `origins` gets those that they had.
inline void list_sorted(Offset item, StructureView matrix, const Offset* sorted, Index* rows, Index* columns,
                        Index* origins) {
  const Offset row = matrix.row_of(item);
  rows[item] = matrix.rows.index_of(row);
  columns[item] = item - matrix.begin(row);
  origins[item] = matrix.columns.index_of(matrix.indices[sorted[item]]);
}

inline void take_slot(Offset slot, const StructureView& matrix, const ValuesView& values, Offset place, Column* indices,
                      const ValuesView& out) {
  indices[place] = static_cast<Column>(matrix.column_of(slot));
  if (out.data != nullptr) copy_value(out, place, values, slot);
}

/// A chosen slot may be kAbsent.
inline void take(Offset item, const Offset* chosen, StructureView matrix, ValuesView values, Column* indices,
                 ValuesView out) {
  if (chosen[item] != kAbsent) take_slot(chosen[item], matrix, values, item, indices, out);
}

inline bool is_chosen(Offset item, const Offset* chosen) { return chosen[item] != kAbsent; }

/// The true column of a row's first chosen slot, if it has one.
inline bool first_column(Offset row, const Offset* starts, const Offset* chosen, StructureView matrix, Index* columns) {
  if (starts[row] == starts[row + 1]) return false;
  columns[row] = matrix.columns.index_of(matrix.indices[chosen[starts[row]]]);
  return true;
}

}  // namespace rig::detail::choosing
