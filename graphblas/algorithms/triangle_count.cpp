// With each edge pointing to its higher end, a triangle i < j < k is the one term U(j,k) U(i,k) at the edge (j, i).
// The dot products then pass each row i along row j, of which only the part beyond j matters.
#include "graphblas/algorithms/triangle_count.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

/// Ordering costs a sort of all edges, which only hubs repay.
bool has_hubs(const Vector<std::int32_t>& degree, std::int64_t entries) {
  constexpr std::int64_t kHubRatio = 8;
  return reduce(degree, max<std::int64_t>) > kHubRatio * (entries / std::max<std::int64_t>(degree.nvals(), 1) + 1);
}

}  // namespace

std::int64_t triangle_count(const Matrix<bool>& A, const TriangleCountOptions& options) {
  require_square("triangle_count", A);
  Matrix<bool> graph = ewise_add(A, transposed(A), pair<bool>);
  graph = apply(graph, one<bool>);
  if (options.order_by_degree) {
    const Vector<std::int32_t> degree = reduce_rows(graph, plus<std::int32_t>);
    if (has_hubs(degree, graph.nvals())) {
      const Vector<Index> order = sort_order(degree);
      graph = extract(graph, order, order);
    }
  }
  const Matrix<bool> U = select(graph, triu(1));

  const Matrix<bool> L = select(graph, tril(-1));
  graph.clear();

  return reduce_product(structure(L), U, transposed(U), plus_pair<std::int64_t>);
}

}  // namespace rig::detail
