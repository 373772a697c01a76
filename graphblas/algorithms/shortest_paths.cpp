// Distances are the fixed point of d = min(d, d min.plus A). Without negative weights, far vertices wait their turn.
#include "graphblas/algorithms/shortest_paths.hpp"

#include "graphblas/algorithms/bfs.hpp"
#include "graphblas/algorithms/checks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/propagate.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

/// The edges i -> j with distance(i) + A(i,j) <= distance(j). At the fixed point they make up the shortest paths.
template <class Distance, class Weight>
Matrix<bool> tight_edges(const Matrix<Weight>& A, const Vector<Distance>& distances) {
  const Matrix<Distance> D = diagonal(distances);
  const Matrix<Distance> offered = mxm(D, A, min_plus<Distance>);
  const Matrix<bool> tight = mxm(offered, D, semiring(logical_or<bool>, less_equal<Distance>));
  return select(tight, identity<bool>);
}

/// Bellman-Ford, in stretches of doubling length. Where a negative cycle lowers the distances for ever, it shows sooner
/// or later: the source's own distance falls, or a vertex's distance rests on no path of tight edges from it.
template <class Distance, class Weight>
Vector<Distance> with_negative_weights(const Matrix<Weight>& A, Vector<Distance> distances, Index source) {
  PropagateReport report;
  for (Index rounds = 64, done = 0;; rounds *= 2) {
    distances = propagate(distances, A, min_plus<Distance>, {.rounds = rounds, .report = &report});
    done += report.rounds;
    const bool falling =
        !report.converged && (done >= distances.nvals() ||
                              bfs(tight_edges(A, distances), BfsOptions{source}).levels.nvals() < distances.nvals());
    if (falling || distances.get(source) != 0) {
      throw InvalidValue(fmt::format("shortest_paths: a negative cycle can be reached from vertex {}", source));
    }
    if (report.converged) return distances;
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
  if (std::isnan(total) && Matrix<Weight>(select(A, RIG_LAMBDA((double x) { return std::isnan(x); }))).nvals() > 0) {
    throw InvalidValue("shortest_paths: a weight is NaN");
  }
  if (reduce(A, min<Weight>) < 0) {
    result.distances = with_negative_weights(A, result.distances, options.source);
  } else {
    // A band about as wide as 32 edges' weight, shared among a vertex's edges, keeps a warp's worth of work at each.
    const auto entries = static_cast<double>(std::max<Index>(A.nvals(), 1));
    const double width = 32 * (total / entries) / std::max(1.0, entries / static_cast<double>(n));
    result.distances = propagate(result.distances, A, min_plus<Distance>, near_far(identity<Distance>, width));
  }
  if (options.parents) result.parents = bfs(tight_edges(A, result.distances), BfsOptions{options.source, true}).parents;
  return result;
}

template ShortestPathsResult<double> shortest_paths<double>(const Matrix<float>&, const ShortestPathsOptions&);
template ShortestPathsResult<double> shortest_paths<double>(const Matrix<double>&, const ShortestPathsOptions&);
template ShortestPathsResult<Index> shortest_paths<Index>(const Matrix<Index>&, const ShortestPathsOptions&);

}  // namespace rig::detail
