#pragma once

#include <optional>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct BfsOptions {
  Index source = 0;
  bool parents = false;
};

/// Only the vertices that were reached have entries.
struct BfsResult {
  Vector<std::int32_t> levels;  ///< The source has level 0.
  Vector<Index> parents;        ///< Any neighbour one level up; the source is its own. Empty unless asked for.
};

namespace detail {
RIG_EXPORT BfsResult bfs(const Matrix<bool>& A, const BfsOptions& options);
}

/// Breadth-first search along the edges i -> j that the entries A(i,j) stand for, whatever their values.
/// Throws DimensionMismatch unless A is square, and IndexOutOfBounds for a source that is no vertex.
template <detail::AnyMatrix Graph>
BfsResult bfs(const Graph& A, const BfsOptions& options = {}) {
  return detail::bfs(detail::adjacency(A), options);
}

}  // namespace rig
