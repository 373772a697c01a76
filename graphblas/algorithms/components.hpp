#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct ComponentsOptions {
  /// Whether to take out one component by breadth-first searches first. That saves most of the work where there is a
  /// giant one. The searches are given up after a few hundred levels.
  bool search_first = true;
};

struct StrongComponentsOptions {};

namespace detail {
RIG_EXPORT Vector<Index> connected_components(const Matrix<bool>& A, const ComponentsOptions& options);
RIG_EXPORT Vector<Index> strong_components(const Matrix<bool>& A);
}  // namespace detail

/// The weakly connected components: an entry A(i,j), whatever its value, joins i and j. The result is full, and labels
/// each vertex with the smallest vertex of its component. Throws DimensionMismatch unless A is square.
template <detail::AnyMatrix Graph>
Vector<Index> connected_components(const Graph& A, const ComponentsOptions& options = {}) {
  return detail::connected_components(detail::adjacency(A), options);
}

/// The strongly connected components, along the edges i -> j that the entries A(i,j) stand for. The result is as above.
template <detail::AnyMatrix Graph>
Vector<Index> strong_components(const Graph& A, const StrongComponentsOptions& /*options*/ = {}) {
  return detail::strong_components(detail::adjacency(A));
}

}  // namespace rig
