// Centralities that are found by repeating a product. An entry A(i,j) is an edge i -> j, and every result is full.
// Each throws DimensionMismatch unless A is square, and InvalidValue for an option out of range or for a weight that is
// negative or not finite.
#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct EigenvectorOptions {
  double tolerance = 1e-9;  ///< Stop once the change, as a share of the scores in the 1-norm, is below this.
  int iterations = 1000;    ///< The most to run.
  bool weighted = false;    ///< Whether the values are the edges' weights.
};

using HitsOptions = EigenvectorOptions;

struct KatzOptions {
  double alpha = 0.1;  ///< It must be below 1 over A's greatest eigenvalue, or the scores do not converge.
  double beta = 1;
  bool normalized = true;  ///< Whether the scores are scaled to a 2-norm of 1.
  double tolerance = 1e-9;
  int iterations = 1000;
  bool weighted = false;
};

struct CentralityResult {
  Vector<double> scores;
  int iterations;
  bool converged;  ///< Whether the tolerance was met.
};

struct HitsResult {
  Vector<double> hubs;
  Vector<double> authorities;
  int iterations;
  bool converged;
};

namespace detail {
RIG_EXPORT CentralityResult weighted_eigenvector_centrality(const Matrix<double>& A, const EigenvectorOptions& options);
RIG_EXPORT CentralityResult weighted_katz(const Matrix<double>& A, const KatzOptions& options);
RIG_EXPORT HitsResult weighted_hits(const Matrix<double>& A, const HitsOptions& options);
}  // namespace detail

/// The x, of 2-norm 1, for which x A is the greatest multiple of x: a vertex is central if central ones point to it.
template <detail::AnyMatrix Graph>
CentralityResult eigenvector_centrality(const Graph& A, const EigenvectorOptions& options = {}) {
  return detail::weighted_eigenvector_centrality(detail::weights_of("eigenvector_centrality", A, options.weighted),
                                                 options);
}

/// The x with x = alpha x A + beta. It throws InvalidValue once the scores overflow, as they do if alpha is too large.
template <detail::AnyMatrix Graph>
CentralityResult katz(const Graph& A, const KatzOptions& options = {}) {
  return detail::weighted_katz(detail::weights_of("katz", A, options.weighted), options);
}

/// Kleinberg's scores: authorities are in proportion to hubs A, and hubs to A authorities. Each sums to 1, or is all
/// zeros if no edge has weight.
template <detail::AnyMatrix Graph>
HitsResult hits(const Graph& A, const HitsOptions& options = {}) {
  return detail::weighted_hits(detail::weights_of("hits", A, options.weighted), options);
}

}  // namespace rig
