// rank' = (1 - d + d * rank of the sinks) / n + (d * rank / degree) A
#include "graphblas/algorithms/pagerank.hpp"

#include <cmath>

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

// clang-format off
RIG_STRUCT(Teleport,
  double damping;
  double vertices;
  template <class Real> Real operator()(Real stranded) const {
    return static_cast<Real>((1 - damping + damping * stranded) / vertices);
  });
// clang-format on

RIG_STRUCT(Distance, template <class Real> Real operator()(Real x, Real y) const { return std::abs(x - y); });

void check_options(const PageRankOptions& options) {
  if (options.damping >= 0 && options.damping <= 1 && options.tolerance >= 0 && options.iterations >= 0) return;
  throw InvalidValue(fmt::format(
      "pagerank: damping must be from 0 to 1, and tolerance and iterations at least 0, but they are {}, {} and {}",
      options.damping, options.tolerance, options.iterations));
}

}  // namespace

template <class Real>
PageRankResult<Real> pagerank(const Matrix<bool>& A, const PageRankOptions& options) {
  const Index n = require_square("pagerank", A);
  check_options(options);
  const Context& context = A.context();
  const auto vertices = static_cast<double>(n);
  const auto uniform = Vector<Real>::full(n, static_cast<Real>(1 / vertices), context);
  PageRankResult<Real> result{uniform, 0, n == 0};
  Vector<Real>& rank = result.scores;

  // What a vertex passes along each edge, for each unit of its rank. Kept full, so that the product checks no flags.
  const Vector<Index> degree = mxv(A, uniform, plus_pair<Index>);
  auto passed = Vector<Real>::full(n, 0, context);
  passed(accum(plus<Real>)) = apply(degree, bind_first(divide<Real>, options.damping));
  Vector<bool> sinks(n, context);
  sinks(~structure(degree)) = true;
  const bool has_sinks = sinks.nvals() > 0;

  Scalar<Real> stranded(0, context);
  while (!result.converged && result.iterations < options.iterations) {
    if (has_sinks) stranded = reduce_to_scalar(Vector<Real>(ewise_mult(rank, sinks, first<Real>)), plus<Real>);
    const Scalar<Real> teleport = apply(stranded, Teleport{options.damping, vertices});
    const Vector<Real> share = ewise_mult(rank, passed, times<Real>);
    Vector<Real> next(n, context);
    next = teleport;
    next(accum(plus<Real>)) = vxm(share, A, plus_first<Real>);
    if (options.tolerance > 0)
      result.converged = reduce(Vector<Real>(apply(next, rank, Distance{})), plus<Real>) < options.tolerance;
    rank = std::move(next);
    ++result.iterations;
  }
  return result;
}

template PageRankResult<float> pagerank<float>(const Matrix<bool>&, const PageRankOptions&);
template PageRankResult<double> pagerank<double>(const Matrix<bool>&, const PageRankOptions&);

}  // namespace rig::detail
