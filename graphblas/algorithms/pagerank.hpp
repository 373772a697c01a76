#pragma once

#include <concepts>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct PageRankOptions {
  double damping = 0.85;
  double tolerance = 1e-9;  ///< Stop once the 1-norm of the change is below this. With 0, run all the iterations.
  int iterations = 1000;    ///< The most to run.
};

template <class Real>
struct PageRankResult {
  Vector<Real> scores;  ///< Full, and summing to 1.
  int iterations;
  bool converged;  ///< Whether the tolerance was met.
};

namespace detail {
template <class Real>
RIG_EXPORT PageRankResult<Real> pagerank(const Matrix<bool>& A, const PageRankOptions& options);
}

/// PageRank in float or double, from the uniform vector, along the edges i -> j that the entries A(i,j) stand for.
/// Values are ignored, loops count, and the rank of vertices without out-edges is spread over all.
/// In float the change seldom falls below about 1e-7. Throws DimensionMismatch unless A is square, and InvalidValue for
/// options out of range.
template <class Real = double, detail::AnyMatrix Graph>
  requires std::same_as<Real, float> || std::same_as<Real, double>
PageRankResult<Real> pagerank(const Graph& A, const PageRankOptions& options = {}) {
  return detail::pagerank<Real>(detail::adjacency(A), options);
}

}  // namespace rig
