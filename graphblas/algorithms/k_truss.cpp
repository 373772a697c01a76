// Count the triangles on each edge. Then erase the edges with fewer than k - 2, take the triangles that this destroys
// off the edges that are left, and repeat.
#include "graphblas/algorithms/k_truss.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/groups.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

/// The search for destroyed triangles looks at this many neighbours at a time, which bounds its memory. With more than
/// so many for each entry, counting anew is quicker.
constexpr Index kNeighboursAtOnce = Index{1} << 26;
constexpr Index kNeighboursPerEntry = 16;

// clang-format off
RIG_STRUCT(BreaksTriangles,
  Index needed;
  bool operator()(std::int32_t count, Index row, Index column) const { return row < column && count > 0 && count < needed; });

// Whether the side end - third of a weak edge's triangle stays, and so loses it. If the other side is weak too, both weak
// edges find the triangle, and only one of them counts.
RIG_STRUCT(LosesTriangle,
  Index needed;
  bool operator()(std::int32_t side, std::int32_t other_side, Index end, Index /*edge*/, Index third) const {
    return side >= needed && (other_side >= needed || end < third);
  });
// clang-format on

/// What the edges of S lose with the weak ones near[e] - far[e]. Each loss is entered in one direction.
Matrix<Count> losses(const Matrix<Count>& S, const Vector<Index>& near, const Vector<Index>& far, Index needed) {
  const Index n = S.nrows();
  const Context& context = S.context();
  // Entry (e, v) of these is the count on the side from that end of edge e to v, where v makes a triangle with it.
  Matrix<Count> near_side = extract(S, near, all);
  Matrix<Count> far_side(near.size(), n, context);
  const auto to_far = Matrix<bool>::from_pattern(far.size(), n, slice(0, far.size()), far, true, context);
  far_side(structure(near_side)) = mxm(to_far, transposed(S), any_second<Count>, {.method = Method::dot});
  near_side = ewise_mult(near_side, far_side, first<Count>);

  const auto lost_at = [&](const Vector<Index>& end, const Matrix<Count>& side, const Matrix<Count>& other_side) {
    const Matrix<Count> losing = select(side, other_side, by_row(end), LosesTriangle{needed});
    const Vector<Index> rows = listed_at_entries(losing, by_row(end));
    return Matrix<Count>::from_tuples(n, n, rows, Vector<Index>(indices_of(losing)),
                                      Vector<Count>::full(rows.size(), 1, context), plus<Count>, context);
  };
  return ewise_add(lost_at(near, near_side, far_side), lost_at(far, far_side, near_side), plus<Count>);
}

/// S has the triangles on each edge, in both directions. Returns whether the counts of those that stay have changed.
bool erase_weak(Matrix<Count>& S, Index needed, bool is_ordered) {
  const Matrix<Count> weak = select(S, BreaksTriangles{needed});
  const Matrix<Count> before = std::exchange(S, Matrix<Count>(select(S, bind_second(greater_equal<Index>, needed))));
  if (weak.nvals() == 0 || S.nvals() == 0) return false;

  const Vector<Index> near =
      values_of(Matrix<Index>(apply(weak, row_index())));  // If ordered, the end of lower degree.
  const Vector<Index> far = indices_of(weak);
  const Index neighbours = reduce(Vector<Count>(extract(occupied_degrees(adjacency(before)), near)), plus<Index>);
  if (neighbours > kNeighboursPerEntry * S.nvals()) {
    S = mirrored(triangles_on_edges(known_symmetric(adjacency(S)), is_ordered));
    return true;
  }
  Matrix<Count> lost(S.nrows(), S.ncols(), S.context());
  for (Index part = 0, parts = divide_up(neighbours, kNeighboursAtOnce); part < parts; ++part) {
    const Slice edges = slice(part, near.size(), parts);
    lost(accum(plus<Count>)) = losses(before, extract(near, edges), extract(far, edges), needed);
  }
  S(accum(minus<Count>)) = mirrored(lost);
  S = known_symmetric(std::move(S));
  return lost.nvals() > 0;
}

}  // namespace

Matrix<bool> k_truss(const Matrix<bool>& A, const KTrussOptions& options) {
  agree_on_options("k_truss", A, options.k);
  require_square("k_truss", A);
  require_at_least("k_truss", "k", options.k, 2);
  Matrix<bool> G = simple_graph(A);
  if (options.k == 2) return G;
  const std::optional<Vector<Index>> order = order_for_hubs(G);
  if (order) G = extract(G, *order, *order);

  Matrix<Count> S = mirrored(triangles_on_edges(G, order.has_value()));
  G.clear();
  while (erase_weak(S, options.k - 2, order.has_value())) {
  }
  if (!order) return adjacency(S);
  return numbered_as_before(adjacency(S), *order, A.nrows());
}

}  // namespace rig::detail
