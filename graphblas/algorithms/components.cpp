// Searches from a vertex of highest degree, along the edges and against them, cover what is nearly always the giant
// component, and read few of its edges. The rest, or all of a graph that proves deep, is contracted: each vertex joins
// its lowest neighbour, and the trees that this makes are the vertices of the next graph.
#include "graphblas/algorithms/components.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/groups.hpp"
#include "graphblas/algorithms/searches.hpp"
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

// Whether an edge joins two trees. Of one that is stored both ways, one way will do.
RIG_STRUCT(Crosses,
  bool symmetric;
  bool operator()(rig::Ignored /*edge*/, Index from, Index to) const { return symmetric ? from > to : from != to; });

RIG_STRUCT(End,
  bool higher;
  Index operator()(rig::Ignored /*edge*/, Index from, Index to) const { return (from > to) == higher ? from : to; });
// clang-format on

/// Of equals it takes one numbered near the middle: the first vertices of a mesh lie in a corner, far from the rest.
Index hub_of(const Vector<Index>& degree) {
  const Index n = degree.size();
  const Vector<Index> distance = apply(degree, HubPastMiddle{reduce(degree, max<Index>), n});
  return (n / 2 + reduce(distance, min<Index>)) % n;
}

/// For a forest in which a root is its own parent.
Vector<Index> roots_of(Vector<Index> parent) {
  for (Index sum = -1, before = 0; sum != before;) {  // Parents only fall, so their sum says whether any did.
    parent = extract(parent, parent);
    parent = extract(parent, parent);
    before = std::exchange(sum, reduce(parent, plus<Index>));
  }
  return parent;
}

/// `parent` has each vertex or, if that is lower, the first row that has an entry in its column. Two contractions at
/// least halve the vertices that have edges.
Vector<Index> contract(const Matrix<bool>& G, Vector<Index> parent) {
  if (G.nvals() == 0) return parent;
  parent(accum(min<Index>)) = mxv(G, parent, min_secondi<Index>);
  const Groups trees = groups_of(roots_of(std::move(parent)));
  const Crosses crosses{Access::object(G).has_symmetric_pattern()};
  const Matrix<bool> crossing = select(G, by_row(trees.of_vertex), by_column(trees.of_vertex), crosses);
  const auto ends = [&](bool higher) -> Vector<Index> {
    return values_of(Matrix<Index>(apply(crossing, by_row(trees.of_vertex), by_column(trees.of_vertex), End{higher})));
  };
  // Only the higher end of an edge can gain by it, so that is the row which keeps it.
  const Index count = trees.labels.size();
  const Vector<Index> lowest_tree = contract(
      Matrix<bool>::from_pattern(count, count, ends(true), ends(false), true, G.context()), iota(count, G.context()));
  return extract(Vector<Index>(extract(trees.labels, lowest_tree)), trees.of_vertex);
}

Vector<Index> contract(const Matrix<bool>& A) {
  Vector<Index> parent = iota(A.nrows(), A.context());
  if (!Access::object(A).has_symmetric_pattern()) parent(accum(min<Index>)) = vxm(parent, A, min_secondi<Index>);
  return contract(A, std::move(parent));
}

/// Connected vertices that no edge leaves.
struct Region {
  Vector<bool> inside;
  Vector<bool> entering;  // The other vertices that have an edge into it.
};

/// It stops at a whole component, or once a turn gains so little that contracting would have been about as quick.
/// There is none if a search takes so many levels that contracting is quicker.
std::optional<Region> region_around(Index vertex, const Matrix<bool>& A) {
  constexpr Index kMostTurns = 64;
  constexpr Index kLeastLevels = 160;
  constexpr Index kEntriesPerLevel = 1'000'000;
  const Index n = A.nrows();
  PropagateReport report;
  const PropagateOptions once{.rounds = kLeastLevels + A.nvals() / kEntriesPerLevel, .report = &report};
  Vector<bool> inside = Vector<bool>::from_pattern(n, {vertex}, true, A.context());
  for (Index enough = 0;;) {
    inside = reached_from(inside, A, once);
    if (!report.converged) return std::nullopt;
    Vector<bool> entering(n, A.context());
    entering(~structure(inside)) = mxv(A, inside, kReaches);
    if (entering.nvals() == 0 || inside.nvals() < enough) return Region{inside, entering};
    enough = inside.nvals() + n / kMostTurns;
    inside = reached_from(inside, transposed(A), once);
  }
}

/// The vertices outside the region that have edges, in rising order.
Vector<Index> rest_of(const Region& region, const Matrix<bool>& A, const Vector<Index>& degree) {
  Vector<bool> rest(A.nrows(), A.context());
  rest(~structure(region.inside)) = degree;
  if (rest.nvals() > 0) rest(~structure(region.inside), accum(logical_or<bool>)) = vxm(rest, A, kReaches);
  return indices_of(rest);
}

}  // namespace

Vector<Index> connected_components(const Matrix<bool>& A, const ComponentsOptions& options) {
  const Index n = require_square("connected_components", A);
  Vector<Index> labels = iota(n, A.context());
  if (A.nvals() == 0) return labels;
  if (!options.search_first) return contract(A);

  const Vector<Index> degree = mxv(A, labels, plus_pair<Index>);
  const std::optional<Region> found = region_around(hub_of(degree), A);
  if (!found) return contract(A);
  const Region& region = *found;
  // The list rises, so the smallest vertex of a component is also its smallest in the subgraph.
  if (const Vector<Index> rest = rest_of(region, A, degree); rest.size() > 0)
    labels.at(rest) = extract(rest, contract(extract(A, rest, rest)));

  Vector<bool> giant = region.inside;
  if (region.entering.nvals() > 0) {
    const Vector<bool> joined_labels = scatter(region.entering, labels, n, logical_or<bool>);
    giant(accum(logical_or<bool>)) = extract(joined_labels, labels);
  }
  labels(structure(giant)) = reduce(Vector<Index>(apply(giant, row_index())), min<Index>);
  return labels;
}

}  // namespace rig::detail
