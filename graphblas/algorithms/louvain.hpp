// Communities of high modularity. Directions are ignored: i and j are joined with the greater of A(i,j) and A(j,i).
// With m as the weight of all edges, modularity is the sum over the communities of
//   (the weight inside) / m - resolution * ((the sum of its vertices' weighted degrees) / 2m)^2,
// where a loop adds twice to its vertex's degree. It is 0 if no edge has weight.
//
// Each throws DimensionMismatch unless A is square, and InvalidValue for a weight or a resolution that is negative or
// not finite.
#pragma once

#include <cstdint>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct LouvainOptions {
  double resolution = 1;   ///< A higher one gives more, and smaller, communities.
  std::uint64_t seed = 0;  ///< On one device, one seed always gives the same communities.
  bool weighted = true;    ///< Whether the values are the weights. Otherwise, and for bools, each is 1.
};

using LeidenOptions = LouvainOptions;

struct LouvainResult {
  Vector<Index> labels;  ///< Full: the smallest vertex of each vertex's community.
  double modularity;
};

namespace detail {
RIG_EXPORT LouvainResult weighted_louvain(const Matrix<double>& A, const LouvainOptions& options);
RIG_EXPORT LouvainResult weighted_leiden(const Matrix<double>& A, const LouvainOptions& options);
}  // namespace detail

/// Moves vertices between communities while that gains, makes each community one vertex, and repeats.
template <detail::AnyMatrix Graph>
LouvainResult louvain(const Graph& A, const LouvainOptions& options = {}) {
  return detail::weighted_louvain(detail::weights_of("louvain", A, options.weighted), options);
}

/// The same, but only well-knit parts of a community become one vertex, and every community is connected.
template <detail::AnyMatrix Graph>
LouvainResult leiden(const Graph& A, const LeidenOptions& options = {}) {
  return detail::weighted_leiden(detail::weights_of("leiden", A, options.weighted), options);
}

}  // namespace rig
