#include "graphblas/distributed/pieces.hpp"

#include "graphblas/operations/extract.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/routing.hpp"

namespace rig::detail {

Array<Index> picked(Device& device, const Indices& list, const Array<Offset>& positions) {
  const auto items = device.allocate<Index>(positions == nullptr ? list.size : positions.size());
  for_each<routing::pick>(device, items.size(), list, positions, items);
  return items;
}

Array<Index> listed(Device& device, const Indices& indices) {
  return indices.listed() && indices.first == 0 ? indices.items.first(indices.size) : picked(device, indices, {});
}

Values part_of(Device& device, const Values& values, Range part) {
  const int bytes = values.type->size;
  return per_slot(*values.type, device.duplicate(values.bytes.part(part.first * bytes, part.size * bytes)));
}

Storage pick_lines(Rank rank, const Storage& block, const Indices& list) {
  return extract_lists(
      block, rank == Rank::matrix ? Cells{list, indices_in({0, block.columns.size})} : Cells{indices_in({0, 1}), list});
}

Entries list_entries(Rank rank, const Storage& block, Index first) {
  const Storage sparse = to_sorted(to_sparse(block));
  Cells cells = list_cells(sparse);
  Indices& major = rank == Rank::matrix ? cells.rows : cells.columns;
  major = major.plus(first);
  return {cells, sparse.values};
}

Entries list_along(const Object& vector, const Axis& axis) {
  Entries entries = list_entries(Rank::vector, entries_of(vector), 0);
  Indices& indices = entries.cells.columns;
  if (axis.hypersparse())
    indices = Indices::of(picked(Device::of(vector.context()), Indices::of(axis.keys), indices.items));
  return entries;
}

Entries joined(Device& device, std::span<const Entries> lists) {
  Offset count = 0;
  for (const Entries& list : lists) count += list.cells.size();
  const Type& type = *lists.front().values.type;
  Entries all{allocate_cells(device, count), allocate_values(device, type, count)};
  Offset first = 0;
  for (const auto& [cells, values] : lists) {
    for_each<routing::pick>(device, cells.size(), cells.rows, nullptr, all.cells.rows.items + first);
    for_each<routing::pick>(device, cells.size(), cells.columns, nullptr, all.cells.columns.items + first);
    if (cells.size() > 0)
      device.backend().copy(all.values.bytes + first * type.size, expand(device, values, cells.size()).bytes,
                            cells.size() * type.size);
    first += cells.size();
  }
  return all;
}

}  // namespace rig::detail
