// The Jaccard similarity of two vertices: the neighbours of both, over the neighbours of either. Values, directions and
// loops are ignored. Each function throws DimensionMismatch unless A is square.
#pragma once

#include <cstddef>
#include <vector>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct JaccardOptions {};

struct SimilarVerticesOptions {
  std::vector<Index> vertices = {};  ///< With none, every vertex.
  Index top = 10;                    ///< The most to find for each.
  bool neighbors = false;            ///< Whether a vertex's own neighbours may be among them.
  /// The bytes for the candidates of the vertices that are taken together. One vertex is taken whatever it needs.
  std::size_t memory_limit = std::size_t{1} << 30U;
};

namespace detail {
RIG_EXPORT Matrix<double> jaccard(const Matrix<bool>& A);
RIG_EXPORT Matrix<double> similar_vertices(const Matrix<bool>& A, const SimilarVerticesOptions& options);
}  // namespace detail

/// The similarity of the ends of each edge, as a symmetric matrix. It is 0 where they have no neighbour in common.
template <detail::AnyMatrix Graph>
Matrix<double> jaccard(const Graph& A, const JaccardOptions& /*options*/ = {}) {
  return detail::jaccard(detail::adjacency(A));
}

/// Row r has the similarities of the `top` other vertices that are most like vertices[r], in their columns. The lower
/// vertex wins a tie, and one that has no neighbour in common is left out.
/// Throws IndexOutOfBounds for a listed number that is no vertex, and InvalidValue for a negative `top`.
template <detail::AnyMatrix Graph>
Matrix<double> similar_vertices(const Graph& A, const SimilarVerticesOptions& options = {}) {
  return detail::similar_vertices(detail::adjacency(A), options);
}

}  // namespace rig
