// A search from a vertex of highest degree labels what is nearly always the giant component, and reads few of its
// edges. FastSV (Zhang, Azad and Hu, 2020), which reads every edge in every round, is left with the rest.
#include "graphblas/algorithms/components.hpp"

#include "graphblas/algorithms/bfs.hpp"
#include "graphblas/algorithms/checks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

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

/// For a symmetric G. Parents only fall, and once no grandparent does, neighbours have the same one.
Vector<Index> fast_sv(const Matrix<bool>& G) {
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

}  // namespace

Vector<Index> connected_components(const Matrix<bool>& A, const ComponentsOptions& options) {
  const Index n = require_square("connected_components", A);
  Vector<Index> labels = own_labels(A);
  if (A.nvals() == 0) return labels;
  const Matrix<bool> G = ewise_add(A, transposed(A), pair<bool>);
  if (!options.search_first) return fast_sv(G);

  const Vector<Index> degree = mxv(G, labels, plus_pair<Index>);
  const Vector<std::int32_t> giant = rig::bfs(G, {.source = hub_of(degree)}).levels;
  labels(structure(giant)) = reduce(Vector<Index>(apply(giant, row_index())), min<Index>);

  // A vertex without edges has no degree, and keeps its own label.
  Vector<Index> unreached(n, A.context());
  unreached(~structure(giant)) = apply(degree, row_index());
  if (unreached.nvals() == 0) return labels;
  // The list rises, so the smallest vertex of a component is also its smallest in the subgraph.
  const Vector<Index> rest = sort_order(unreached);
  const Vector<Index> labels_in_rest = fast_sv(extract(G, rest, rest));
  labels.at(rest) = extract(rest, labels_in_rest);
  return labels;
}

}  // namespace rig::detail
