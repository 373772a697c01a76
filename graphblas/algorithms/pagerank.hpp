#pragma once

#include <concepts>
#include <optional>

#include "graphblas/algorithms/adjacency.hpp"
#include "graphblas/errors.hpp"

namespace rig {

struct PageRankOptions {
  double damping = 0.85;
  double tolerance = 1e-9;  ///< Stop once the 1-norm of the change is below this. With 0, run all the iterations.
  int iterations = 1000;    ///< The most to run.
  bool weighted = false;    ///< Whether a vertex shares its rank in proportion to its out-edges' values.
  /// Where the walk starts and restarts, in proportion to these values; without it, at all vertices alike.
  std::optional<Vector<double>> personalization = {};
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
template <class Real, class Weight>
RIG_EXPORT PageRankResult<Real> weighted_pagerank(const Matrix<Weight>& A, const PageRankOptions& options);
}  // namespace detail

/// PageRank in float or double, along the edges i -> j that the entries A(i,j) stand for.
/// Loops count, and the rank of vertices without out-edges (if weighted, without one above 0) restarts the walk.
/// In float the change seldom falls below about 1e-7, or 1e-5 where one vertex holds much of the rank.
///
/// Throws DimensionMismatch unless A is square and a personalization has its size. Throws InvalidValue for options out
/// of range, for weights or a personalization that are negative or not finite, and for a personalization that sums to
/// 0.
template <class Real = double, detail::AnyMatrix Graph>
  requires std::same_as<Real, float> || std::same_as<Real, double>
PageRankResult<Real> pagerank(const Graph& A, const PageRankOptions& options = {}) {
  using Weight = detail::ValueOf<Graph>;
  if (!options.weighted) return detail::pagerank<Real>(detail::adjacency(A), options);
  using Checked = std::conditional_t<std::is_same_v<Weight, double>, double, Real>;  // Only a double outranges a float.
  if constexpr (detail::is_castable<Weight, Real> && !detail::is_complex<Weight>)
    return detail::weighted_pagerank<Real>(Matrix<Checked>(A), options);
  else throw InvalidValue("pagerank: weights must be real numbers");
}

}  // namespace rig
