#pragma once

#include <cstdint>
#include <vector>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct RandomWalksOptions {
  std::vector<Index> starts = {};  ///< One walk from each that is listed; with none, from every vertex.
  Index length = 10;               ///< The steps of each.
  std::uint64_t seed = 0;          ///< Unweighted, one seed gives the same walks on every device.
  bool weighted = false;           ///< Whether an edge's chance is in proportion to its value.
};

namespace detail {
RIG_EXPORT Matrix<Index> weighted_random_walks(const Matrix<double>& A, const RandomWalksOptions& options);
}

/// Entry (w, s) is the vertex at which walk w is after s steps along edges i -> j, for s from 0 to `length`. A walk
/// ends at a vertex without out-edges (if weighted, without one above 0), and its row has no entries beyond that.
/// Throws DimensionMismatch unless A is square, IndexOutOfBounds for a start that is no vertex, and InvalidValue for a
/// negative length or for a weight that is negative or not finite.
template <detail::AnyMatrix Graph>
Matrix<Index> random_walks(const Graph& A, const RandomWalksOptions& options = {}) {
  return detail::weighted_random_walks(detail::weights_of("random_walks", A, options.weighted), options);
}

}  // namespace rig
