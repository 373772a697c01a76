#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct ComponentsOptions {
  /// Whether to take out one component by breadth-first searches first. That saves most of the work where there is a
  /// giant one, but takes a step for each level: turn it off for a graph that is little more than a long path.
  bool search_first = true;
};

namespace detail {
RIG_EXPORT Vector<Index> connected_components(const Matrix<bool>& A, const ComponentsOptions& options);
}

/// The weakly connected components: an entry A(i,j), whatever its value, joins i and j. The result is full, and labels
/// each vertex with the smallest vertex of its component. Throws DimensionMismatch unless A is square.
template <detail::AnyMatrix Graph>
Vector<Index> connected_components(const Graph& A, const ComponentsOptions& options = {}) {
  return detail::connected_components(detail::adjacency(A), options);
}

}  // namespace rig
