#pragma once

#include <cstdint>
#include <vector>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct DistancesOptions {
  std::vector<Index> sources = {};  ///< With none, every vertex.
  bool weighted = true;             ///< Whether the values are the lengths. Otherwise, and for bools, each is 1.
};

/// With neither `sources` nor `samples`, every vertex is a source and the scores are exact.
struct ClosenessOptions {
  bool harmonic = false;
  std::vector<Index> sources = {};  ///< Estimate from the distances from these.
  Index samples = 0;                ///< Or from this many different vertices drawn at random; from all if too many.
  std::uint64_t seed = 0;
  bool weighted = false;  ///< Whether the values are the lengths.
};

namespace detail {
// Without lengths, each edge has 1.
RIG_EXPORT Matrix<double> distances_from(const Matrix<bool>& A, const Matrix<double>* lengths,
                                         const DistancesOptions& options);
RIG_EXPORT Vector<double> closeness(const Matrix<bool>& A, const Matrix<double>* lengths,
                                    const ClosenessOptions& options);
}  // namespace detail

/// Entry (s, v) is the distance from sources[s] to v, if there is a path. An entry A(i,j) is an edge i -> j.
/// Lengths, and what they throw, are as for shortest_paths, but are summed as doubles.
template <detail::AnyMatrix Graph>
Matrix<double> distances_from(const Graph& A, const DistancesOptions& options = {}) {
  if (!options.weighted || detail::is_bool<detail::ValueOf<Graph>>)
    return detail::distances_from(detail::adjacency(A), nullptr, options);
  const Matrix<double> lengths = detail::weights_of("distances_from", A, true);
  return detail::distances_from(detail::adjacency(A), &lengths, options);
}

/// How near each vertex is to the others, along the paths that lead to it. The result is full.
///
/// Where r of the n - 1 other vertices reach v, at distances that sum to d, its closeness is (r / d) (r / (n - 1)), or
/// 0 if d is. Its harmonic centrality is the sum of 1 / distance over the distances above 0. From some sources, both
/// are estimates on the same scale. Throws DimensionMismatch unless A is square, IndexOutOfBounds for a source that is
/// no vertex, and InvalidValue for a length that is negative or not finite, for negative `samples`, or for both
/// `sources` and `samples`.
template <detail::AnyMatrix Graph>
Vector<double> closeness(const Graph& A, const ClosenessOptions& options = {}) {
  if (!options.weighted) return detail::closeness(detail::adjacency(A), nullptr, options);
  const Matrix<double> lengths = detail::weights_of("closeness", A, true);
  return detail::closeness(detail::adjacency(A), &lengths, options);
}

}  // namespace rig
