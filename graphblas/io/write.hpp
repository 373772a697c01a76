// Matrices to Matrix Market files.
#pragma once

#include <string>

#include "graphblas/io/vertex_names.hpp"
#include "graphblas/matrix.hpp"

namespace rig {

struct WriteOptions {
  std::string declared_type = {};      ///< For the `%%GraphBLAS type` comment, in place of the matrix's own type.
  const VertexNames* names = nullptr;  ///< Listed in comments, for people: readers number the rows from 1 regardless.
};

namespace detail {
RIG_EXPORT void write_matrix(const std::string& path, const Object& A, const WriteOptions& options);
}

/// Writes `coordinate ... general`, from which read_matrix<T> gets the same entries: stored zeros, -0, infinities and
/// NaN (but not its payload) included. A Matrix<bool> that is true throughout becomes a pattern.
/// It copies the entries to the host, and treats `path` as OutputFile does. Throws Error if the file cannot be written.
template <class T>
  requires detail::is_number<T>
void write_matrix(const std::string& path, const Matrix<T>& A, const WriteOptions& options = {}) {
  detail::write_matrix(path, detail::Access::object(A), options);
}

namespace experimental {
using rig::write_matrix, rig::WriteOptions;
}

}  // namespace rig
