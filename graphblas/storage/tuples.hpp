// Between storage and lists of cells.
#pragma once

#include "graphblas/core/object.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// Room for `count` times `factor` cells. Throws OutOfMemory, also where that overflows.
Cells allocate_cells(Device& device, Offset count, Offset factor = 1);

/// The true position of each slot.
Cells list_cells(const Storage& storage);
Cells list_first_cells(const Storage& storage, Offset count);

/// Cells in row-major order, as keys: the stored row above `shift` bits of stored column.
struct SortedCells {
  Axis rows;
  Axis columns;
  int shift;
  Array<Key> keys;
  Array<Offset> order;  // Where each came from. Equal cells keep their order.
};

/// Chooses axes for the cells, and sorts them unless they are `in_order` already. `order` is null unless `keep_order`.
SortedCells sort_cells(Device& device, Shape shape, const Cells& cells, bool keep_order, bool in_order = false);

/// The first of each run of sorted keys that agree from bit `shift` up.
Ranks find_groups(Device& device, const Array<Key>& keys, int shift);

/// The bare structure of the `count` keys in `firsts`.
Storage structure_of(Device& device, const SortedCells& sorted, const Ranks& firsts, Offset count);

/// The storage that has values[k] at cells[k], or values[slots[k]] if `slots` is given. No cell may repeat.
Storage assemble(Device& device, Shape shape, const Cells& cells, const Values& values, bool in_order,
                 const Array<Offset>& slots = {});

/// The entries of a sparse storage in another shape that holds them all, on the axes that suit it.
Storage with_shape(const Storage& storage, Shape shape);

/// A sparse storage with its slots sorted by column: an unsorted vector in order, or the transpose of a matrix.
Storage sort_slots(const Storage& storage, bool transposed);

}  // namespace rig::detail
