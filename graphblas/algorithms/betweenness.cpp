// Brandes's algorithm, with a row for each source of a batch. Over the edges v -> w from one level to the next,
//   going out,   paths(w) = the sum of paths(v);
//   coming back, share(v) = 1 / paths(v) + the sum of share(w);
// and v lies on paths(v) share(v) - 1 of the source's paths to other vertices.
#include "graphblas/algorithms/betweenness.hpp"

#include <cmath>

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/searches.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/schedules.hpp"

namespace rig::detail {
namespace {

/// Up to this, neither a number of paths nor its reciprocal loses digits.
constexpr double kLargeCount = 1e280;

// A source does not lie between itself and another vertex.
// clang-format off
RIG_STRUCT(Dependency, double operator()(double paths, double share, std::int32_t level) const {
  return level == 0 ? 0 : paths * (share - 1 / paths);
});

// The same on logarithms: a grid of 520 by 520 already has more shortest paths than a double can count.
RIG_STRUCT(LogDependency, double operator()(double paths, double share, std::int32_t level) const {
  return level == 0 ? 0 : std::expm1(paths + share);
});
RIG_STRUCT(LogOfSum,
  double operator()(double x, double y) const { return std::fmax(x, y) + std::log1p(std::exp(-std::fabs(x - y))); });
// clang-format on

Matrix<double> dependencies(const Matrix<bool>& A, std::span<const Index> sources) {
  const Matrix<std::int32_t> level = levels_from(sources, A);
  const auto count_paths = [&](double one, const auto& sums) -> Matrix<double> {
    return sweep(starts_at(sources, one, A.nrows(), A.context()), level, A, sums);
  };
  const auto come_back = [&](const Matrix<double>& own_share, const auto& sums) -> Matrix<double> {
    return sweep(own_share, Matrix<std::int32_t>(apply(level, negate<std::int32_t>)), transposed(A), sums);
  };

  Matrix<double> paths = count_paths(1, plus_first<double>);
  if (reduce(paths, max<double>) < kLargeCount)
    return apply(paths, come_back(apply(paths, reciprocal<double>), plus_first<double>), level, Dependency{});
  const auto logarithms = semiring(monoid(LogOfSum{}, least<double>()), first<double>);
  paths = count_paths(0, logarithms);
  return apply(paths, come_back(apply(paths, negate<double>), logarithms), level, LogDependency{});
}

}  // namespace

Vector<double> betweenness(const Matrix<bool>& A, const BetweennessOptions& options) {
  const Index n = require_square("betweenness", A);
  require_at_least("betweenness", "batch", options.batch, 0);
  if (is_distributed(A.context()))
    throw InvalidValue("betweenness is not distributed; to(context) brings a graph whole to one device");
  auto scores = Vector<double>::full(n, 0, A.context());
  const std::vector<Index> sources = sources_of("betweenness", n, options.sources, options.samples, options.seed);
  if (A.nvals() == 0) return scores;
  for (const auto batch : batches_of(sources, options.batch, A))
    scores(accum(plus<double>)) = reduce_columns(dependencies(A, batch), plus<double>);
  return scores;
}

}  // namespace rig::detail
