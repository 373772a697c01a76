#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct ShortestPathsOptions {
  Index source = 0;
  bool parents = false;
};

/// Only the vertices that were reached have entries.
template <class Distance>
struct ShortestPathsResult {
  Vector<Distance> distances;
  Vector<Index> parents;  ///< A tree of shortest paths; the source is its own parent. Empty unless asked for.
  Index relaxations = 0;  ///< How many edges were followed.
};

namespace detail {
template <class Distance, class Weight>
RIG_EXPORT ShortestPathsResult<Distance> shortest_paths(const Matrix<Weight>& A, const ShortestPathsOptions& options);
}  // namespace detail

/// Distances from the source, where A(i,j) is the length of the edge i -> j and may be zero or negative. They are
/// summed in double, or for integer weights in std::int64_t. Throws InvalidValue for a negative cycle that the source
/// reaches, a weight that is NaN or -inf, and integer weights whose sums may overflow; DimensionMismatch unless A is
/// square; and IndexOutOfBounds for a bad source.
template <detail::AnyMatrix Graph>
  requires(detail::is_number<detail::ValueOf<Graph>> && !detail::is_complex<detail::ValueOf<Graph>>)
auto shortest_paths(const Graph& A, const ShortestPathsOptions& options = {}) {
  using T = detail::ValueOf<Graph>;
  using Distance = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;
  return detail::shortest_paths<Distance, std::conditional_t<std::is_same_v<T, float>, float, Distance>>(A, options);
}

}  // namespace rig
