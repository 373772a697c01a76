// Part of a storage.
#pragma once

#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// C(a, b) = A(lists.rows[a], lists.columns[b]), for indices that are in bounds. It may wait for the device.
Storage extract_lists(const Storage& A, const Cells& lists);

}  // namespace rig::detail
