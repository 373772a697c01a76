#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

namespace detail {
RIG_EXPORT Vector<double> local_clustering(const Matrix<bool>& A);
}

/// The local clustering coefficient of LDBC Graphalytics, as a full vector. For a vertex with d distinct neighbours,
/// in or out, it is the number of entries of A from one of them to another over d (d - 1), and 0 if d is below 2.
/// Values and loops are ignored; an undirected graph is a symmetric A. Throws DimensionMismatch unless A is square.
template <detail::AnyMatrix Graph>
Vector<double> local_clustering(const Graph& A) {
  return detail::local_clustering(detail::adjacency(A));
}

}  // namespace rig
