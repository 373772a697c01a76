// Distances are the fixed point of d = min(d, d min.plus A), in which far vertices wait their turn.
#include "graphblas/algorithms/shortest_paths.hpp"

#include "graphblas/algorithms/bfs.hpp"
#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/algorithms/signed_paths.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/propagate.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

// clang-format off
RIG_STRUCT(SaturatingPlus,
  Index operator()(Index x, Index y) const {
    const Index most = std::numeric_limits<Index>::max();
    return y < most - x ? x + y : most;
  });
// clang-format on

/// min.plus for lengths of at least 0. A sum that is too long becomes greatest<Distance>().
template <class Distance>
constexpr auto onward() {
  if constexpr (std::is_integral_v<Distance>) return semiring(min<Distance>, SaturatingPlus{});
  else return min_plus<Distance>;
}

/// The edges i -> j with distance(i) + A(i,j) = distance(j), rounded as in the search. They make up the shortest paths.
template <class Distance, class Weight>
Matrix<bool> tight_edges(const Matrix<Weight>& A, const Vector<Distance>& distances) {
  const Matrix<Distance> offered = apply(by_row(distances), A, onward<Distance>().multiply);
  return adjacency(Matrix<Distance>(select(offered, by_column(distances), less_equal<Distance>)));
}

template <class Distance>
void require_in_range(const Vector<Distance>& distances) {
  if (reduce(distances, max<Distance>) < greatest<Distance>()) return;
  throw InvalidValue(std::is_integral_v<Distance>
                         ? "shortest_paths: a distance overflows a 64-bit integer; use weights of type double"
                         : "shortest_paths: a distance overflows a double; scale the weights down");
}

template <class Weight>
Matrix<Weight> open_edges(const Matrix<Weight>& A) {
  if (!reduce(Matrix<bool>(apply(A, bind_second(greater<double>, least<double>()))), logical_and<bool>))
    throw InvalidValue("shortest_paths: a weight is NaN or minus infinity");
  return select(A, bind_second(less<double>, greatest<double>()));
}

/// For finite weights, whose sum is `total`.
template <class Distance, class Weight>
ShortestPathsResult<Distance> search(const Matrix<Weight>& A, double total, const ShortestPathsOptions& options,
                                     int trusted_bits) {
  if (reduce(A, min<double>) < 0) {
    ShortestPathsResult<Distance> result = as_one_call(
        A.context(), "shortest_paths", [&] { return signed_paths(Matrix<Distance>(A), options, trusted_bits); });
    require_in_range(result.distances);
    return result;
  }
  const auto start = Vector<Distance>::from_pattern(A.nrows(), {options.source}, 0, A.context());
  PropagateReport report;
  const Vector<Distance> distances =
      propagate(start, A, onward<Distance>(),
                experimental::adaptive_near_far(identity<Distance>, first_band_width(A, total)), {.report = &report});
  if (total > static_cast<double>(std::numeric_limits<Distance>::max()) / 2) require_in_range(distances);
  return {distances,
          options.parents
              ? bfs(tight_edges(A, distances), BfsOptions{.source = options.source, .parents = true}).parents
              : Vector<Index>(A.nrows(), A.context()),
          report.edges};
}

}  // namespace

template <class Distance, class Weight>
ShortestPathsResult<Distance> shortest_paths(const Matrix<Weight>& A, const ShortestPathsOptions& options,
                                             int trusted_bits) {
  agree_on_options("shortest_paths", A, options.source, options.parents);
  require_vertex("shortest_paths", options.source, require_square("shortest_paths", A));
  const double total = reduce(A, plus<double>);
  if (std::isfinite(total)) return search<Distance>(A, total, options, trusted_bits);
  const Matrix<Weight> open = open_edges(A);
  return search<Distance>(open, reduce(open, plus<double>), options, trusted_bits);
}

template ShortestPathsResult<double> shortest_paths<double>(const Matrix<float>&, const ShortestPathsOptions&, int);
template ShortestPathsResult<double> shortest_paths<double>(const Matrix<double>&, const ShortestPathsOptions&, int);
template ShortestPathsResult<Index> shortest_paths<Index>(const Matrix<Index>&, const ShortestPathsOptions&, int);

}  // namespace rig::detail
