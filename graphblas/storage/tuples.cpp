#include "graphblas/storage/tuples.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail {
namespace {

SortedCells allocate_keys(Device& device, const Axis& rows, const Axis& columns, Offset count, bool keep_order) {
  return {rows, columns, bits_below(columns.extent()), device.allocate<Key>(count),
          keep_order ? device.allocate<Offset>(count) : Array<Offset>{}};
}

int key_bits(const SortedCells& sorted) { return sorted.shift + bits_below(sorted.rows.extent()); }

}  // namespace

Cells allocate_cells(Device& device, Offset count, Offset factor) {
  const auto list = [&] { return Indices::of(device.allocate_items(count, factor * sizeof(Index)).as<Index>()); };
  return {list(), list()};
}

Cells list_cells(const Storage& storage) { return list_first_cells(storage, storage.slots()); }

Cells list_first_cells(const Storage& storage, Offset count) {
  Device& device = *storage.device;
  const Cells cells{
      storage.rows.size == 1 ? Indices::progression(0, 0, count) : Indices::of(device.allocate<Index>(count)),
      Indices::of(device.allocate<Index>(count))};
  for_each<tuples::list_cell>(device, count, storage.walk(), cells.rows.items, cells.columns.items);
  return cells;
}

SortedCells sort_cells(Device& device, Shape shape, const Cells& cells, bool keep_order, bool in_order) {
  SortedCells sorted = allocate_keys(device, axis_for(device, shape.rows, cells.rows),
                                     axis_for(device, shape.columns, cells.columns), cells.size(), keep_order);
  for_each<tuples::key_of_cell>(device, cells.size(), cells, sorted.rows, sorted.columns, sorted.shift, sorted.keys,
                                sorted.order);
  if (!in_order) device.sort(sorted.keys, sorted.order, 0, key_bits(sorted));
  return sorted;
}

Ranks find_groups(Device& device, const Array<Key>& keys, int shift) {
  return rank_bits(device, mark<tuples::starts_group>(device, keys.size(), keys, shift));
}

Storage structure_of(Device& device, const SortedCells& sorted, const Ranks& firsts, Offset count) {
  const auto offsets = device.allocate<Offset>(sorted.rows.extent() + 1);
  const auto indices = device.allocate<Column>(count);
  for_each<tuples::offset_of_row>(device, offsets.size(), sorted.keys, sorted.keys.size(), sorted.shift, firsts,
                                  offsets);
  for_each<tuples::column_of_key>(device, sorted.keys.size(), sorted.keys, sorted.shift, firsts, indices);
  return sparse_matrix(device, sorted.rows, sorted.columns, std::make_shared<const Pattern>(offsets, indices), {});
}

Storage assemble(Device& device, Shape shape, const Cells& cells, const Values& values, bool in_order,
                 const Array<Offset>& slots) {
  const SortedCells sorted = sort_cells(device, shape, cells, !values.iso && !in_order, in_order);
  return structure_of(device, sorted, {}, cells.size())
      .with(gather(device, gather(device, values, slots), sorted.order));
}

Storage with_shape(const Storage& storage, Shape shape) {
  return assemble(*storage.device, shape, list_cells(storage), storage.values, storage.sorted());
}

Storage sort_slots(const Storage& storage, bool transposed) {
  Device& device = *storage.device;
  SortedCells sorted = allocate_keys(device, transposed ? storage.columns : storage.rows,
                                     transposed ? storage.rows : storage.columns, storage.slots(), !storage.values.iso);
  for_each<tuples::key_of_slot>(device, storage.slots(), storage.walk(), transposed, sorted.shift, sorted.keys,
                                sorted.order);
  // The slots of a matrix are in order of row already, and the sort is stable.
  device.sort(sorted.keys, sorted.order, transposed ? sorted.shift : 0, key_bits(sorted));
  return structure_of(device, sorted, {}, storage.slots()).with(gather(device, storage.values, sorted.order));
}

}  // namespace rig::detail
