// With each edge pointing to its higher end, a triangle i < j < k is the one term U(j,k) U(i,k) at the edge (j, i).
// The dot products then pass each row i along row j, of which only the part beyond j matters.
#include "graphblas/algorithms/triangle_count.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {

std::int64_t triangle_count(const Matrix<bool>& A, const TriangleCountOptions& options) {
  require_square("triangle_count", A);
  Matrix<bool> graph = both_ways(A);
  if (A.context().ranks() > 1) {
    // This form needs no transpose, and ranks fetch only short rows.
    if (options.order_by_degree) graph = pointing_to_hubs(graph, occupied_degrees(graph));
    else graph = select(graph, triu(1));
    return reduce_product(structure(graph), graph, graph, plus_pair<std::int64_t>);
  }
  if (const auto order = options.order_by_degree ? order_for_hubs(graph) : std::nullopt)
    graph = extract(graph, *order, *order);
  const Matrix<bool> U = select(graph, triu(1));

  const Matrix<bool> L = select(graph, tril(-1));
  graph.clear();

  return reduce_product(structure(L), U, transposed(U), plus_pair<std::int64_t>);
}

}  // namespace rig::detail
