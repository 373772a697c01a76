// Storages put together.
#pragma once

#include <vector>

#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// The matrix that has these one below another. They have one type and one number of columns, and there is at least
/// one.
Storage stack(std::vector<Storage> tiles);

}  // namespace rig::detail
