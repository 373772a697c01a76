// rank' = (1 - d + d * rank of the sinks) restart + (d * rank / degree) A, where restart is 1 / n unless personalised
#include "graphblas/algorithms/pagerank.hpp"

#include <cmath>

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/indexing.hpp"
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

// Whether a rank that is divided by such a sum of weights might leave the range of a float.
RIG_STRUCT(IsExtreme, bool operator()(double sum) const { return sum < 0x1p-50 || sum > 0x1p50; });

void check_options(const PageRankOptions& options) {
  if (options.damping >= 0 && options.damping <= 1 && options.tolerance >= 0 && options.iterations >= 0) return;
  throw InvalidValue(fmt::format(
      "pagerank: damping must be from 0 to 1, and tolerance and iterations at least 0, but they are {}, {} and {}",
      options.damping, options.tolerance, options.iterations));
}

template <class T>
Vector<T> positive(const Vector<T>& values) {
  return select(values, bind_second(greater<T>, 0));
}

/// Each row over its greatest weight, which leaves the walk as it is. A row of zeros loses its entries.
template <class Weight>
Matrix<Weight> relative_to_heaviest(const Matrix<Weight>& A) {
  const Vector<Weight> heaviest = positive<Weight>(reduce_rows(A, max<Weight>));
  return apply(A, by_row(heaviest), divide<Weight>);
}

/// Where the walk restarts: full, and summing to 1.
template <class Real>
Vector<Real> restart_of(const PageRankOptions& options, Index n, const Context& context) {
  if (!options.personalization) return Vector<Real>::full(n, static_cast<Real>(1 / static_cast<double>(n)), context);
  const Vector<double>& given = *options.personalization;
  if (given.size() != n)
    throw DimensionMismatch(
        fmt::format("pagerank: the personalization has size {}, but there are {} vertices", given.size(), n));
  require_weights("pagerank", given, "the values of the personalization");
  const double total = reduce(given, plus<double>);
  if (total == 0 || !std::isfinite(total))
    throw InvalidValue(fmt::format("pagerank: the personalization needs a finite sum above 0, but has {}", total));
  auto restart = Vector<Real>::full(n, 0, context);
  restart(accum(second<Real>)) = apply(given, bind_second(divide<double>, total));
  return restart;
}

/// Announces the products to come, so that any plan serves the first one too.
template <class Real, class Edge>
void plan_iterations(const Matrix<Edge>& A, bool with_values, const PageRankOptions& options) {
  constexpr Index kUsual = 20;  // With a tolerance, most graphs need far fewer iterations than are allowed.
  const Index products = options.tolerance > 0 ? std::min<Index>(options.iterations, kUsual) : options.iterations;
  if (products > 0) plan_products<Real>(transposed(A), with_values, products);
}

/// `degree` has no entry at a sink. `along` is the semiring that carries a vertex's share over an edge.
template <class Real, class Edge, class Degree, class Semiring>
PageRankResult<Real> iterate(const Matrix<Edge>& A, const Vector<Degree>& degree, const Semiring& along,
                             const PageRankOptions& options) {
  const Index n = A.nrows();
  const Context& context = A.context();
  const Vector<Real> restart = restart_of<Real>(options, n, context);
  PageRankResult<Real> result{restart, 0, n == 0};
  Vector<Real>& rank = result.scores;

  // What a vertex passes along an edge of weight 1, for each unit of its rank. Kept full, so that the product checks no
  // flags.
  auto passed = Vector<Real>::full(n, 0, context);
  passed(accum(plus<Real>)) = apply(degree, bind_first(divide<Real>, options.damping));
  Vector<bool> sinks(n, context);
  sinks(~structure(degree)) = true;
  const bool has_sinks = sinks.nvals() > 0;
  Vector<Real> sunk(n, context);
  if (sinks.nvals() < n / 8) {  // As lists, the cost of summing their ranks follows their number.
    experimental::pin_layout(sinks, Layout::sparse);
    experimental::pin_layout(sunk, Layout::sparse);
  }

  // A uniform restart is folded into the scalar, which saves a pass over a vector.
  const Teleport teleport_of{options.damping, options.personalization ? 1 : static_cast<double>(n)};
  Scalar<Real> stranded(0, context);
  while (!result.converged && result.iterations < options.iterations) {
    if (has_sinks) {
      sunk = ewise_mult(rank, sinks, first<Real>);
      stranded = reduce_to_scalar(sunk, plus<Real>);
    }
    const Scalar<Real> teleport = apply(stranded, teleport_of);
    const Vector<Real> share = apply(rank, passed, times<Real>);
    Vector<Real> next(n, context);
    if (options.personalization) next = apply(restart, teleport, times<Real>);
    else next = teleport;
    next(accum(plus<Real>)) = vxm(share, A, along);
    if (options.tolerance > 0)
      result.converged = reduce(Vector<Real>(apply(next, rank, Distance{})), plus<Real>) < options.tolerance;
    rank = std::move(next);
    ++result.iterations;
  }
  return result;
}

}  // namespace

template <class Real>
PageRankResult<Real> pagerank(const Matrix<bool>& A, const PageRankOptions& options) {
  agree_on_options("pagerank", A, options.damping, options.tolerance, options.iterations);
  const Index n = require_square("pagerank", A);
  check_options(options);
  const Vector<Index> degree = mxv(A, Vector<Real>::full(n, 1, A.context()), plus_pair<Index>);
  plan_iterations<Real>(A, /*with_values=*/false, options);
  return iterate<Real>(A, degree, plus_first<Real>, options);
}

template <class Real, class Weight>
PageRankResult<Real> weighted_pagerank(const Matrix<Weight>& A, const PageRankOptions& options) {
  agree_on_options("pagerank", A, options.damping, options.tolerance, options.iterations);
  require_square("pagerank", A);
  check_options(options);
  require_weights("pagerank", A);
  Matrix<Real> edges(A);
  Vector<Weight> sums = positive<Weight>(reduce_rows(A, plus<Weight>));
  if (Vector<Weight>(select(sums, IsExtreme{})).nvals() > 0) {
    const Matrix<Weight> scaled = relative_to_heaviest(A);
    edges = scaled;
    sums = positive<Weight>(reduce_rows(scaled, plus<Weight>));
  }
  plan_iterations<Real>(edges, /*with_values=*/true, options);
  return iterate<Real>(edges, sums, plus_times<Real>, options);
}

template PageRankResult<float> pagerank<float>(const Matrix<bool>&, const PageRankOptions&);
template PageRankResult<double> pagerank<double>(const Matrix<bool>&, const PageRankOptions&);
template PageRankResult<float> weighted_pagerank<float>(const Matrix<float>&, const PageRankOptions&);
template PageRankResult<float> weighted_pagerank<float>(const Matrix<double>&, const PageRankOptions&);
template PageRankResult<double> weighted_pagerank<double>(const Matrix<double>&, const PageRankOptions&);

}  // namespace rig::detail
