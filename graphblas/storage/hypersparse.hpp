// Dimensions that list the indices in use.
//
// Before a kernel runs, all operands that share a dimension are put on one axis. That axis has no keys if any of theirs
// has none, so the frontiers of an ordinary large graph follow the graph and get none. Otherwise it has the union of
// their keys. A product with a vector leaves its matrix as it is, and restricts the vectors to that.
#pragma once

#include <initializer_list>

#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// Each index of the list once, in rising order. They are below `size`.
Array<Index> distinct(Device& device, Index size, const Indices& indices);

/// Whether a dimension with this many entries is hypersparse.
bool wants_keys(const Device& device, Index size, Offset entries);

/// The axis for a dimension whose entries have these indices.
Axis axis_for(Device& device, Index size, const Indices& used);

/// One axis that serves for all of these, which have one size. Nulls are skipped; the first is not null.
Axis common_axis(Device& device, std::initializer_list<const Axis*> axes);

/// The same entries on axes from common_axis. It takes any layout; if the axes differ, the result is sparse.
Storage relabel(const Storage& storage, const Axis& rows, const Axis& columns);

/// The entries of a vector that lie on an axis, put on that axis. It may wait for the device.
Storage restrict_to(const Storage& vector, const Axis& axis);

/// Puts two objects of one shape on the same axes.
void share_axes(Storage& first, Storage& second);

/// The same, where only the positions that both have matter. One value everywhere then fits any axes, so it does not
/// force a hypersparse partner onto axes without keys.
void share_axes_to_intersect(Storage& first, Storage& second);

/// Drops the keys of a sparse storage that most of them no longer serve, or that has grown populous.
Storage review_keys(const Storage& storage);

}  // namespace rig::detail
