// The checks that the algorithms make of their arguments.
#pragma once

#include <fmt/core.h>

#include "graphblas/errors.hpp"
#include "graphblas/matrix.hpp"

namespace rig::detail {

/// The number of vertices.
template <class T>
Index require_square(const char* algorithm, const Matrix<T>& A) {
  if (A.nrows() == A.ncols()) return A.nrows();
  throw DimensionMismatch(
      fmt::format("{}: a graph's matrix must be square, but this is {}x{}", algorithm, A.nrows(), A.ncols()));
}

inline void require_vertex(const char* algorithm, Index vertex, Index vertices) {
  if (vertex >= 0 && vertex < vertices) return;
  throw IndexOutOfBounds(fmt::format("{}: there is no vertex {} among {}", algorithm, vertex, vertices));
}

}  // namespace rig::detail
