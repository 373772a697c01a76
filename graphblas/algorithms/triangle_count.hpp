#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct TriangleCountOptions {
  /// Where there are hubs, numbering the vertices by degree first keeps their rows short.
  /// It changes the time, not the count.
  bool order_by_degree = true;
};

namespace detail {
RIG_EXPORT std::int64_t triangle_count(const Matrix<bool>& A, const TriangleCountOptions& options);
}

/// The triangles of the undirected graph that has an edge for each entry of A off the diagonal, each counted once.
/// Throws DimensionMismatch unless A is square.
template <detail::AnyMatrix Graph>
std::int64_t triangle_count(const Graph& A, const TriangleCountOptions& options = {}) {
  return detail::triangle_count(detail::adjacency(A), options);
}

}  // namespace rig
