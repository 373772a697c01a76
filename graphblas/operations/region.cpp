#include "graphblas/operations/region.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/regions.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail {

Inverse::Inverse(Device& device, const Indices& indices, Index dimension) : sorted_(indices) {
  if (!indices.listed()) return;
  auto keys = device.allocate<Key>(indices.size);
  order_ = device.allocate<Offset>(indices.size);
  for_each<tuples::key_of_index>(device, indices.size, indices, keys, order_);
  device.sort(keys, order_, 0, bits_below(dimension));
  sorted_ = Indices::of(keys.as<Index>());
}

Region::Region(Device& device, const Cells& lists, Index rows, Index columns)
    : rows_(device, lists.rows, rows),
      columns_(device, lists.columns, columns),
      bounded_(!lists.rows.covers(rows) || !lists.columns.covers(columns)) {}

Storage Region::crop(const Storage& storage) const {
  if (!bounded_) return storage;
  return keep_entries(storage,
                      make_presence(mark<regions::inside>(*storage.device, storage.slots(), storage.walk(), view())));
}

}  // namespace rig::detail
