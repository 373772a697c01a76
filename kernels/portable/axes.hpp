// Moves a sparse pattern onto axes that hold at least the indices it uses. The order of its slots does not change.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail::axes {

inline void relabel_column(Offset slot, StructureView from, AxisView columns, Column* indices) {
  indices[slot] = static_cast<Column>(columns.stored_as(from.columns.index_of(from.indices[slot])));
}

inline void relabel_row(Offset stored, StructureView from, AxisView rows, Offset* offsets) {
  const Offset extent = from.rows.extent;
  offsets[stored] = from.offsets[stored == rows.extent ? extent : partition_point(0, extent, [&](Offset old) {
    return from.rows.index_of(old) < rows.index_of(stored);
  })];
}

inline bool lies_on(Offset slot, StructureView vector, AxisView axis) {
  return axis.stored_as(vector.true_cell(slot).column) != kAbsent;
}

inline bool has_key(Offset stored, const Index* keys, const Word* present) { return has_bit(present, keys[stored]); }

}  // namespace rig::detail::axes
