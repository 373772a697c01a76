// Each is the fixed point of one step, from equal scores.
#include "graphblas/algorithms/spectral.hpp"

#include <cmath>

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

using Scores = Vector<double>;

RIG_STRUCT(Gap, double operator()(double x, double y) const { return std::abs(x - y); });

/// Scores of at least 0, over their sum. Zeros stay.
Scores as_shares(const Scores& x) {
  const double total = reduce(x, plus<double>);
  return total > 0 ? Scores(apply(x, bind_second(divide<double>, total))) : x;
}

Scores of_unit_length(const Scores& x) {
  const Scores shares = as_shares(x);  // Their squares neither overflow nor all vanish.
  const double length = std::sqrt(reduce(Scores(apply(shares, shares, times<double>)), plus<double>));
  return length > 0 ? Scores(apply(shares, bind_second(divide<double>, length))) : shares;
}

/// base + x A
template <AnyMatrix Graph>
Scores passed_on(Scores base, const Scores& x, const Graph& A) {
  base(accum(plus<double>)) = vxm(x, A, plus_times<double>);
  return base;
}

/// The same eigenvectors, and no sum that could overflow.
Matrix<double> up_to_one(const Matrix<double>& A) {
  const double heaviest = reduce(A, max<double>);
  return heaviest > 0 && heaviest != 1 ? Matrix<double>(apply(A, bind_second(divide<double>, heaviest))) : A;
}

template <class Options>
Scores checked_start(const char* algorithm, const Matrix<double>& A, const Options& options, double value) {
  agree_on_options(algorithm, A, options.tolerance, options.iterations);
  const Index n = require_square(algorithm, A);
  require_at_least(algorithm, "tolerance", options.tolerance, 0);
  require_at_least(algorithm, "iterations", options.iterations, 0);
  require_weights(algorithm, A);
  return Scores::full(n, value, A.context());
}

template <class Options, class Step>
CentralityResult fixed_point(const Scores& start, const Options& options, const Step& step) {
  CentralityResult result{start, 0, start.size() == 0};
  for (; !result.converged && result.iterations < options.iterations; ++result.iterations) {
    const Scores last = std::exchange(result.scores, step(result.scores));
    if (options.tolerance == 0) continue;
    const double change = reduce(Scores(apply(result.scores, last, Gap{})), plus<double>);
    result.converged = change <= options.tolerance * reduce(result.scores, plus<double>);
  }
  return result;
}

}  // namespace

CentralityResult weighted_eigenvector_centrality(const Matrix<double>& A, const EigenvectorOptions& options) {
  const Scores zeros = checked_start("eigenvector_centrality", A, options, 0);
  const Matrix<double> W = up_to_one(A);
  // Keeping some of x leaves the eigenvectors, and stops the scores of a bipartite graph from swinging between its
  // sides.
  constexpr double kKept = 0.25;
  CentralityResult result =
      fixed_point(as_shares(Scores::full(A.nrows(), 1, A.context())), options, [&](const Scores& x) {
        const Scores kept = apply(x, bind_second(times<double>, kKept));
        return as_shares(ewise_add(kept, as_shares(passed_on(zeros, x, W)), plus<double>));
      });
  result.scores = of_unit_length(result.scores);
  return result;
}

CentralityResult weighted_katz(const Matrix<double>& A, const KatzOptions& options) {
  agree_on_options("katz", A, options.alpha, options.beta, options.normalized);
  require_at_least("katz", "alpha", options.alpha, 0);
  require_at_least("katz", "beta", options.beta, 0);
  const Scores beta = checked_start("katz", A, options, options.beta);
  CentralityResult result = fixed_point(beta, options, [&](const Scores& x) {
    Scores next = passed_on(beta, apply(x, bind_second(times<double>, options.alpha)), A);
    if (std::isfinite(reduce(next, plus<double>))) return next;
    throw InvalidValue(fmt::format(
        "katz: the scores overflow; alpha is {}, and must be below 1 over the greatest eigenvalue", options.alpha));
  });
  if (options.normalized) result.scores = of_unit_length(result.scores);
  return result;
}

HitsResult weighted_hits(const Matrix<double>& A, const HitsOptions& options) {
  const Scores zeros = checked_start("hits", A, options, 0);
  const Matrix<double> W = up_to_one(A);
  const auto authorities_of = [&](const Scores& hubs) { return as_shares(passed_on(zeros, hubs, W)); };
  const auto [hubs, iterations, converged] =
      fixed_point(as_shares(Scores::full(A.nrows(), 1, A.context())), options,
                  [&](const Scores& x) { return as_shares(passed_on(zeros, authorities_of(x), transposed(W))); });
  return {hubs, authorities_of(hubs), iterations, converged};
}

}  // namespace rig::detail
