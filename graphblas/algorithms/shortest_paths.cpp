// Distances are the fixed point of d = min(d, d min.plus A). Without negative weights, far vertices wait their turn.
#include "graphblas/algorithms/shortest_paths.hpp"

#include "graphblas/algorithms/bfs.hpp"
#include "graphblas/algorithms/checks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/propagate.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

/// The edges i -> j with distance(i) + A(i,j) <= distance(j) + slack. At the fixed point they make up the shortest
/// paths.
template <class Distance, class Weight>
Matrix<bool> tight_edges(const Matrix<Weight>& A, const Vector<Distance>& distances, Distance slack) {
  const Matrix<Distance> D = diagonal(distances);
  const Matrix<Distance> offered = mxm(D, A, min_plus<Distance>);
  const Matrix<Distance> allowed = apply(D, bind_second(plus<Distance>, slack));
  const Matrix<bool> tight = mxm(offered, allowed, semiring(logical_or<bool>, less_equal<Distance>));
  return select(tight, identity<bool>);
}

/// How far rounding may lower a distance on its way round a cycle of length zero.
template <class Distance>
Distance rounding_slack(const Vector<Distance>& distances) {
  if constexpr (std::is_integral_v<Distance>) return 0;
  else
    return 0x1p-44 * reduce(Vector<double>(apply(
                         distances, RIG_LAMBDA((double x) { return std::isfinite(x) ? std::abs(x) : 0.0; }))),
                         max<double>);
}

/// Bellman-Ford, in stretches of doubling length. Where a negative cycle lowers the distances for ever, it shows sooner
/// or later: the source's own distance falls, or a vertex's distance rests on no path of tight edges from it.
template <class Distance, class Weight>
void settle_with_negative_weights(const Matrix<Weight>& A, Index source, ShortestPathsResult<Distance>& result) {
  Vector<Distance>& distances = result.distances;
  PropagateReport report;
  for (Index rounds = 64, done = 0; !report.converged; rounds *= 2) {
    distances = propagate(distances, A, min_plus<Distance>, {.rounds = rounds, .report = &report});
    done += report.rounds;
    result.relaxations += report.edges;
    const Distance slack = rounding_slack(distances);
    const bool falling = !report.converged &&
                         (done > distances.nvals() + 64 ||
                          bfs(tight_edges(A, distances, slack), BfsOptions{source}).levels.nvals() < distances.nvals());
    if (falling || distances.get(source) < -slack) {
      throw InvalidValue(fmt::format("shortest_paths: a negative cycle can be reached from vertex {}", source));
    }
  }
}

template <class Weight>
void check_weights(const Matrix<Weight>& A, double total, double lightest) {
  if constexpr (std::is_integral_v<Weight>) {
    const auto vertices = static_cast<double>(std::min(A.nrows(), A.nvals() + 1));
    const double edges_on_a_walk = lightest < 0 ? 2 * vertices + 256 : vertices;
    const double heaviest = std::max(-lightest, reduce(A, max<double>));
    if (heaviest * edges_on_a_walk < 0x1p63) return;
    throw InvalidValue(
        fmt::format("shortest_paths: sums of integer weights as large as {} may overflow; use double", heaviest));
  } else if (!std::isfinite(total) &&
             !reduce(Matrix<bool>(apply(A, bind_second(greater<double>, least<double>()))), logical_and<bool>)) {
    throw InvalidValue("shortest_paths: a weight is NaN or minus infinity");
  }
}

}  // namespace

template <class Distance, class Weight>
ShortestPathsResult<Distance> shortest_paths(const Matrix<Weight>& A, const ShortestPathsOptions& options) {
  const Index n = require_square("shortest_paths", A);
  require_vertex("shortest_paths", options.source, n);
  ShortestPathsResult<Distance> result{Vector<Distance>::from_pattern(n, {options.source}, 0, A.context()),
                                       Vector<Index>(n, A.context())};
  const double total = reduce(A, plus<double>);
  const double lightest = reduce(A, min<double>);
  check_weights(A, total, lightest);

  if (lightest < 0) {
    settle_with_negative_weights(A, options.source, result);
  } else {
    // A band as wide as 32 edges' weight, shared among a vertex's edges, keeps about a warp's worth of work at each.
    const auto entries = static_cast<double>(std::max<Index>(A.nvals(), 1));
    const double width = 32 * (total / entries) / std::max(1.0, entries / static_cast<double>(n));
    PropagateReport report;
    result.distances =
        propagate(result.distances, A, min_plus<Distance>, near_far(identity<Distance>, width), {.report = &report});
    result.relaxations = report.edges;
  }
  if (options.parents) {
    const Distance slack = lightest < 0 ? rounding_slack(result.distances) : 0;
    result.parents = bfs(tight_edges(A, result.distances, slack), BfsOptions{options.source, true}).parents;
  }
  return result;
}

template ShortestPathsResult<double> shortest_paths<double>(const Matrix<float>&, const ShortestPathsOptions&);
template ShortestPathsResult<double> shortest_paths<double>(const Matrix<double>&, const ShortestPathsOptions&);
template ShortestPathsResult<Index> shortest_paths<Index>(const Matrix<Index>&, const ShortestPathsOptions&);

}  // namespace rig::detail
