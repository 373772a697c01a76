// With each edge pointing to its higher end, a triangle i < j < k is the one term U(i,k) U(j,k) at the edge (i, j).
#include "graphblas/algorithms/triangle_count.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {

std::int64_t triangle_count(const Matrix<bool>& A, const TriangleCountOptions& options) {
  require_square("triangle_count", A);
  Matrix<bool> graph = ewise_add(A, transposed(A), pair<bool>);
  graph = apply(graph, one<bool>);
  if (options.order_by_degree) {
    const Vector<std::int32_t> degree = reduce_rows(graph, plus<std::int32_t>);
    const Vector<Index> order = sort_order(degree);
    graph = extract(graph, order, order);
  }
  const Matrix<bool> U = select(graph, triu(1));
  graph.clear();

  return reduce_product(structure(U), U, transposed(U), plus_pair<std::int64_t>);
}

}  // namespace rig::detail
