// Searches from a vertex of highest degree, along the edges and against them, cover what is nearly always the giant
// component, and read few of its edges. FastSV (Zhang, Azad and Hu, 2020), which reads every edge in every round and
// needs them in both directions, is left with the rest.
#include "graphblas/algorithms/components.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/propagate.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

constexpr auto kReaches = semiring(logical_or<bool>, pair<bool>);

// How far past the middle vertex, going round, a vertex of the highest degree lies. Any other is farther than all.
// clang-format off
RIG_STRUCT(HubPastMiddle,
  Index highest;
  Index vertices;
  Index operator()(Index degree, Index vertex, Index /*column*/) const {
    return degree == highest ? (vertex + vertices - vertices / 2) % vertices : vertices;
  });
// clang-format on

/// Of equals it takes one numbered near the middle: the first vertices of a mesh lie in a corner, far from the rest.
Index hub_of(const Vector<Index>& degree) {
  const Index n = degree.size();
  const Vector<Index> distance = apply(degree, HubPastMiddle{reduce(degree, max<Index>), n});
  return (n / 2 + reduce(distance, min<Index>)) % n;
}

Vector<Index> own_labels(const Matrix<bool>& G) {
  const auto everyone = Vector<bool>::full(G.nrows(), true, G.context());
  return apply(everyone, row_index());
}

/// Parents only fall, and once no grandparent does, neighbours have the same one.
Vector<Index> fast_sv(const Matrix<bool>& A) {
  const Matrix<bool> G = ewise_add(A, transposed(A), pair<bool>);
  Vector<Index> parent = own_labels(G);
  Vector<Index> grandparent = parent;
  for (bool changed = true; changed;) {
    Vector<Index> lowest = grandparent;
    lowest(accum(min<Index>)) = mxv(G, grandparent, min_second<Index>);
    // Each vertex hooks both itself and its parent onto the lowest grandparent that it sees.
    const Vector<Index> hooks = scatter(lowest, parent, G.nrows(), min<Index>);
    parent = ewise_add(lowest, hooks, min<Index>);
    Vector<Index> next = extract(parent, parent);
    changed = reduce(Vector<bool>(ewise_mult(next, grandparent, not_equal<Index>)), logical_or<bool>);
    grandparent = std::move(next);
  }
  return grandparent;
}

/// Connected vertices that no edge leaves.
struct Region {
  Vector<bool> inside;
  Vector<bool> entering;  // The other vertices that have an edge into it.
};

/// It stops at a whole component, or once a turn gains so little that FastSV would have been about as quick.
Region region_around(Index vertex, const Matrix<bool>& A) {
  constexpr Index kMostTurns = 64;
  constexpr PropagateOptions kOnce{.keep = Keep::first};
  const Index n = A.nrows();
  // `any` is the quicker, but repeats only by pulling in every round.
  const auto spread = [&](const Vector<bool>& from, const auto& edges) -> Vector<bool> {
    if (experimental::is_repeatable(A.context())) return propagate(from, edges, kReaches, kOnce);
    return propagate(from, edges, any_pair<bool>, kOnce);
  };
  Vector<bool> inside = Vector<bool>::from_pattern(n, {vertex}, true, A.context());
  for (Index enough = 0;;) {
    inside = spread(inside, A);
    Vector<bool> entering(n, A.context());
    entering(~structure(inside)) = mxv(A, inside, kReaches);
    if (entering.nvals() == 0 || inside.nvals() < enough) return {inside, entering};
    enough = inside.nvals() + n / kMostTurns;
    inside = spread(inside, transposed(A));
  }
}

/// The vertices outside the region that have edges, in rising order.
Vector<Index> rest_of(const Region& region, const Matrix<bool>& A, const Vector<Index>& degree) {
  Vector<bool> rest(A.nrows(), A.context());
  rest(~structure(region.inside)) = degree;
  if (rest.nvals() > 0) rest(~structure(region.inside), accum(logical_or<bool>)) = vxm(rest, A, kReaches);
  return sort_order(Vector<Index>(apply(rest, row_index())));
}

}  // namespace

Vector<Index> connected_components(const Matrix<bool>& A, const ComponentsOptions& options) {
  const Index n = require_square("connected_components", A);
  Vector<Index> labels = own_labels(A);
  if (A.nvals() == 0) return labels;
  if (!options.search_first) return fast_sv(A);

  const Vector<Index> degree = mxv(A, labels, plus_pair<Index>);
  const Region region = region_around(hub_of(degree), A);
  // The list rises, so the smallest vertex of a component is also its smallest in the subgraph.
  if (const Vector<Index> rest = rest_of(region, A, degree); rest.size() > 0)
    labels.at(rest) = extract(rest, fast_sv(extract(A, rest, rest)));

  Vector<bool> giant = region.inside;
  if (region.entering.nvals() > 0) {
    const Vector<bool> joined_labels = scatter(region.entering, labels, n, logical_or<bool>);
    giant(accum(logical_or<bool>)) = extract(joined_labels, labels);
  }
  labels(structure(giant)) = reduce(Vector<Index>(apply(giant, row_index())), min<Index>);
  return labels;
}

}  // namespace rig::detail
