#include "graphblas/storage/pending.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/tuples.hpp"
#include "kernels/portable/updates.hpp"

namespace rig::detail {

std::shared_ptr<const Pending> Pending::after(Device& device, Shape shape, const Type& type, const Pending* earlier,
                                              const Batch& batch) {
  updates::SourcesView sources{{}, {}, batch.cells, batch.values, batch.erases};
  if (earlier == nullptr && batch.values.type == nullptr) return nullptr;
  Array<Offset> merged = sort_cells(device, shape, batch.cells, /*keep_order=*/true).order;
  if (earlier != nullptr) {
    sources.pending = earlier->cells_;
    sources.pending_values = earlier->values_;
    const Array<Offset> order = std::exchange(merged, device.allocate<Offset>(earlier->size() + merged.size()));
    for_each<updates::interleave>(device, merged.size(), sources, order, merged);
  }

  const Ranks staying = rank_bits(device, mark<updates::stays>(device, merged.size(), merged.size(), sources, merged));
  const Offset count = staying.total(device);
  if (count == 0) return nullptr;
  const Cells cells = allocate_cells(device, count);
  const Values values = allocate_values(device, type, count);
  for_each<updates::keep>(device, merged.size(), sources, merged, staying, cells.rows.items, cells.columns.items,
                          values);
  return std::make_shared<const Pending>(cells, values);
}

Pending::Side Pending::side(Device& device, Index majors, const Axis& minor, bool by_column) const {
  const std::scoped_lock lock(mutex_);
  std::optional<Side>& cached = sides_.at(by_column ? 1 : 0);
  if (!cached) {
    Array<Offset> order;
    if (by_column) {
      auto keys = device.allocate<Key>(size());
      order = device.allocate<Offset>(size());
      for_each<tuples::key_of_index>(device, size(), cells_.columns, keys, order);
      device.sort(keys, order, 0, bits_below(majors));
    }
    const Cells cells = by_column ? Cells{cells_.columns, cells_.rows} : cells_;
    Side side{device.allocate<Index>(size()), device.allocate<Column>(size()), gather(device, values_, order),
              minor.hypersparse() ? Axis{minor.size, distinct(device, minor.size, cells.columns)} : minor};
    for_each<updates::arrange>(device, size(), cells, order, side.axis, side.majors, side.minors);
    cached = std::move(side);
  }
  return *cached;
}

std::size_t Pending::bytes() const {
  const std::scoped_lock lock(mutex_);
  std::size_t total = cells_.rows.items.bytes() + cells_.columns.items.bytes() + values_.bytes.bytes();
  for (const std::optional<Side>& side : sides_) {
    if (side) total += side->majors.bytes() + side->minors.bytes() + side->axis.keys.bytes();
  }
  return total;
}

}  // namespace rig::detail
