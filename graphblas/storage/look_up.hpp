// Reads a few entries to the host, through zombies and pending entries. Each call waits for the device.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graphblas/storage/host_entries.hpp"
#include "graphblas/storage/pending.hpp"

namespace rig::detail {

/// The entries at these cells of a sorted storage and of what is pending beside it, which may be null.
HostEntries look_up(const Storage& base, const Pending* pending, std::span<const Cell> cells);

/// The columns of a row's entries in a sparse storage, in any order; nothing if it takes more than `most` slots.
std::optional<std::vector<Index>> columns_in_row(const Storage& base, const Pending* pending, Index row, Offset most);

}  // namespace rig::detail
