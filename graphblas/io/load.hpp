// From a saved file to an object.
#pragma once

#include "graphblas/io/saved_file.hpp"

namespace rig::detail::io {

/// Gives A, whose type, rank and context it keeps, the file's shape and entries. After a failure A is as it was.
experimental::FileSummary load_into(Object& A, SavedFile file, const experimental::ReadOptions& options);

}  // namespace rig::detail::io
