#include "graphblas/algorithms/undirected.hpp"

#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {

Matrix<bool> both_ways(const Matrix<bool>& A) {
  const Matrix<bool> graph = ewise_add(A, transposed(A), pair<bool>);
  return known_symmetric<bool>(apply(graph, one<bool>));
}

Matrix<bool> simple_graph(const Matrix<bool>& A) { return known_symmetric<bool>(select(both_ways(A), offdiag())); }

Vector<Count> occupied_degrees(const Matrix<bool>& G) {
  constexpr Index kFewRows = Index{1} << 20;
  if (G.nrows() <= G.nvals() + kFewRows) return degrees_of(G);
  return reduce_rows(G, plus<Count>);
}

std::optional<Vector<Index>> order_for_hubs(const Matrix<bool>& G) {
  constexpr Index kHubRatio = 8;
  const Vector<Count> degree = occupied_degrees(G);
  const Index occupied = Vector<Count>(select(degree, identity<bool>)).nvals();
  if (reduce(degree, max<Count>) <= kHubRatio * (G.nvals() / std::max<Index>(occupied, 1) + 1)) return std::nullopt;
  return Vector<Index>(sort_order(degree));
}

Matrix<Count> triangles_on_edges(const Matrix<bool>& G, bool is_ordered) {
  const Matrix<bool> U = select(G, triu(1));
  Matrix<Count> count(U.nrows(), U.ncols(), U.context());
  if (!is_ordered && !getenv("THREE")) {
    count(structure(U)) = mxm(G, transposed(G), plus_pair<Count>, {.method = Method::dot});
    return count;
  }
  // The third vertex lies above both ends, between them, or below both. No product reads the whole row of a hub.
  count(structure(U)) = mxm(U, transposed(U), plus_pair<Count>);
  count(structure(U), accum(plus<Count>)) = mxm(U, U, plus_pair<Count>);
  count(structure(U), accum(plus<Count>)) = mxm(transposed(U), U, plus_pair<Count>);
  return count;
}

Matrix<Count> mirrored(const Matrix<Count>& U) {
  return known_symmetric<Count>(ewise_add(U, transposed(U), plus<Count>));
}

}  // namespace rig::detail
