#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct KTrussOptions {
  std::int64_t k = 3;  ///< At least 2, which keeps every edge.
};

namespace detail {
RIG_EXPORT Matrix<bool> k_truss(const Matrix<bool>& A, const KTrussOptions& options);
}

/// The largest subgraph in which every edge lies in at least k - 2 triangles, of the undirected graph that has an edge
/// for each entry of A off the diagonal. The result is symmetric, so it has two entries for each edge.
/// Throws DimensionMismatch unless A is square, and InvalidValue for a k below 2.
template <detail::AnyMatrix Graph>
Matrix<bool> k_truss(const Graph& A, const KTrussOptions& options = {}) {
  return detail::k_truss(detail::adjacency(A), options);
}

}  // namespace rig
