// Small steps on one rank's lists and blocks. None involves another rank.
#pragma once

#include "graphblas/distributed/share.hpp"
#include "graphblas/storage/indices.hpp"

namespace rig::detail {

inline Indices indices_in(Range range) { return Indices::progression(range.first, 1, range.size); }

/// A new array of list[positions[k]] or, for null positions, of the whole list.
Array<Index> picked(Device& device, const Indices& list, const Array<Offset>& positions);

/// A plain array of the indices.
Array<Index> listed(Device& device, const Indices& indices);

inline Values as_values(const Array<Index>& indices) { return per_slot(type_of<Index>, indices.as<std::byte>()); }

/// A copy of some values that are not iso.
Values part_of(Device& device, const Values& values, Range part);

/// Some rows of a matrix, or entries of a vector.
Storage pick_lines(Rank rank, const Storage& block, const Indices& list);

struct Entries {
  Cells cells;
  Values values;
};

/// The entries of a block, in any layout, whose divided dimension begins at `first`. They are in order.
Entries list_entries(Rank rank, const Storage& block, Index first);

/// The entries of a local vector that has a position for each index of the axis, by their true indices.
Entries list_along(const Object& vector, const Axis& axis);

/// Puts the lists end to end. They have values of one type, and there is at least one.
Entries joined(Device& device, std::span<const Entries> lists);

}  // namespace rig::detail
