#pragma once

#include <cstdint>
#include <vector>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

/// With neither `sources` nor `samples`, every vertex is a source and the scores are exact.
struct BetweennessOptions {
  std::vector<Index> sources = {};  ///< Count only the paths from these. One listed twice counts twice.
  Index samples = 0;                ///< Or from this many different vertices drawn at random; from all if too many.
  std::uint64_t seed = 0;           ///< One seed draws the same vertices on every machine.
  Index batch = 0;                  ///< How many sources to search from at once. With 0 it follows the graph's size.
};

namespace detail {
RIG_EXPORT Vector<double> betweenness(const Matrix<bool>& A, const BetweennessOptions& options);
}

/// For each vertex v, the sum over ordered pairs (s, t) of other vertices, s a source, of the share of the shortest
/// paths from s to t that pass through v. An entry A(i,j) is an edge i -> j of length 1, whatever its value.
/// The result is full, and is neither normalised nor scaled up from a sample.
/// Throws DimensionMismatch unless A is square, IndexOutOfBounds for a source that is no vertex, and InvalidValue for a
/// negative option or for both `sources` and `samples`.
template <detail::AnyMatrix Graph>
Vector<double> betweenness(const Graph& A, const BetweennessOptions& options = {}) {
  return detail::betweenness(detail::adjacency(A), options);
}

}  // namespace rig
