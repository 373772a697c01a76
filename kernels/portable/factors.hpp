// The position passes of the Kronecker product. `block` is the shape of the second factor.
#pragma once

#include "kernels/lists.hpp"

namespace rig::detail::factors {

inline void list_pair(Offset k, CellsView left, CellsView right, Cell block, Index* rows, Index* columns) {
  const Cell outer = left[k / right.columns.size];
  const Cell inner = right[k % right.columns.size];
  rows[k] = outer.row * block.row + inner.row;
  columns[k] = outer.column * block.column + inner.column;
}

/// Whether both factors have the entries that a slot of the product needs, and where.
inline bool find_pair(Offset slot, StructureView product, StructureView left, StructureView right, Cell block,
                      Offset* left_slots, Offset* right_slots) {
  const Cell cell = product.true_cell(slot);
  left_slots[slot] = left.find_true({cell.row / block.row, cell.column / block.column});
  right_slots[slot] = right.find_true({cell.row % block.row, cell.column % block.column});
  return left_slots[slot] != kAbsent && right_slots[slot] != kAbsent;
}

}  // namespace rig::detail::factors
