#include "graphblas/algorithms/undirected.hpp"

#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/rows.hpp"

namespace rig::detail {
namespace {

RIG_STRUCT(Shares, Index operator()(Index edges) const { return 1 + edges / 1024; });
// clang-format off
RIG_STRUCT(ShareOfEdge, Index operator()(rig::Ignored /*edge*/, Index shares, Index end, Index from, Index /*to*/) const {
  return end - 1 - from % shares;
});
// clang-format on

/// U'U under the mask U. A hub's row of U' would be one worker's, so its edges are dealt out to several rows.
Matrix<Count> apexes_below(const Matrix<bool>& U) {
  const Index n = U.nrows();
  const Context& context = U.context();
  auto shares = Vector<Index>::full(n, 1, context);
  shares(accum(second<Index>)) = apply(Vector<Index>(reduce_columns(U, plus<Index>)), Shares{});
  const Vector<Index> end = scan(shares, plus<Index>);
  const Index rows = end.get(n - 1).value();
  auto owner = Vector<Index>::full(rows + 1, 0, context);
  owner(accum(plus<Index>)) = Vector<Index>::from_pattern(rows + 1, end, 1, context);
  owner = extract(Vector<Index>(scan(owner, plus<Index>)), slice(0, rows));

  const auto dealt = Matrix<bool>::from_pattern(
      rows, n, Vector<Index>(values_of(Matrix<Index>(apply(U, by_column(shares), by_column(end), ShareOfEdge{})))),
      Vector<Index>(values_of(Matrix<Index>(apply(U, row_index())))), true, context);
  Matrix<Count> found(rows, n, context);
  const Matrix<bool> wanted = extract(U, owner, all);
  found(structure(wanted)) = mxm(dealt, U, plus_pair<Count>);
  return mxm(Matrix<bool>::from_pattern(n, rows, owner, slice(0, rows), true, context), found, plus_second<Count>);
}

}  // namespace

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
  if (G.context().ranks() > 1) return std::nullopt;
  const Vector<Count> degree = occupied_degrees(G);
  const Index occupied = Vector<Count>(select(degree, identity<bool>)).nvals();
  if (reduce(degree, max<Count>) <= kHubRatio * (G.nvals() / std::max<Index>(occupied, 1) + 1)) return std::nullopt;
  return Vector<Index>(sort_order(degree));
}

Matrix<Count> triangles_on_edges(const Matrix<bool>& G, bool is_ordered) {
  const Matrix<bool> U = select(G, triu(1));
  Matrix<Count> count(U.nrows(), U.ncols(), U.context());
  if (!is_ordered || U.nvals() == 0) {
    count(structure(U)) = mxm(G, transposed(G), plus_pair<Count>, {.method = Method::dot});
    return count;
  }
  // The third vertex lies above both ends, between them, or below both. No product reads the whole row of a hub.
  count(structure(U)) = mxm(U, transposed(U), plus_pair<Count>);
  count(structure(U), accum(plus<Count>)) = mxm(U, U, plus_pair<Count>);
  count(accum(plus<Count>)) = apexes_below(U);
  return count;
}

Matrix<Count> mirrored(const Matrix<Count>& U) {
  return known_symmetric<Count>(ewise_add(U, transposed(U), plus<Count>));
}

}  // namespace rig::detail
