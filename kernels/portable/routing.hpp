// Puts items in the order of the ranks that they go to.
#pragma once

#include "kernels/partition.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail::routing {

inline void key_of_owner(Offset k, ListView list, Partition partition, Key* keys, Offset* order) {
  tuples::store_key(k, static_cast<Key>(partition.owner(list[k])), keys, order);
}

/// Where a rank's part of a rising list begins. `rank` goes up to the number of ranks itself.
inline void cut(Offset rank, ListView list, Partition partition, Offset* cuts) {
  cuts[rank] = partition_point(0, list.size, [&](Offset k) { return list[k] < partition.first(rank); });
}

/// `order` is optional.
inline void pick(Offset k, ListView list, const Offset* order, Index* out) {
  out[k] = list[order == nullptr ? k : order[k]];
}

inline void place_on_axis(Offset k, ListView list, AxisView axis, Index* places) {
  places[k] = axis.stored_as(list[k]);
}

/// Whether an entry's column lies, within its owner's range, in this band.
inline bool in_band(Offset slot, StructureView matrix, Partition columns, Range band) {
  const Index column = matrix.columns.index_of(matrix.column_of(slot));
  return matrix.has(slot) && band.contains(column - columns.first(columns.owner(column)));
}

inline Offset differs(Offset slot, ValuesView values, ValuesView others) {
  return same_bytes(values, slot, others, slot) ? 0 : 1;
}

/// Where the pairs (key, index), which are sorted, reach each bound.
inline void cut_at_bound(Offset k, const Key* keys, const Index* indices, Offset count, const Key* bounds,
                         Offset* cuts) {
  const Key key = bounds[2 * k];
  const auto index = static_cast<Index>(bounds[2 * k + 1]);
  cuts[k] =
      partition_point(0, count, [&](Offset at) { return keys[at] < key || (keys[at] == key && indices[at] < index); });
}

}  // namespace rig::detail::routing
