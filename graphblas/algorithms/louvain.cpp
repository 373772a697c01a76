// Louvain (Blondel et al., 2008) and Leiden (Traag, Waltman and van Eck, 2019). Vertices move between communities,
// groups of them become the vertices of the next level, and so on. On the way back each level's vertices move again,
// which straightens the borders that coarser levels drew (Rotta and Noack, 2011).
//
// Vertices that move at once may spoil each other's gain. So they take turns in a few random parts, and a pass over
// them that loses is undone.
#include "graphblas/algorithms/louvain.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/components.hpp"
#include "graphblas/algorithms/modularity.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/indexing.hpp"

namespace rig::detail {
namespace {

constexpr int kParts = 3;
/// A first pass that loses is tried again in twice as many, up to these. Few vertices can afford more tries.
constexpr int kMostParts = 24;
constexpr int kMostPartsIfFew = 1536;
constexpr Index kFewVertices = 64;
/// A level's passes end once one gains less, or after so many. The way back makes up for most of what a large graph
/// loses by having fewer.
constexpr double kLeastGain = 1e-4;
constexpr int kPasses = 12;
constexpr int kPassesIfLarge = 2;
constexpr Index kLargeEntries = Index{1} << 23;

RIG_STRUCT(InPart, int part; int parts; bool operator()(double luck) const { return static_cast<int>(luck * parts) == part; });

template <class Which>
Matrix<Weight> edges_with_ends(const WeightedGraph& graph, const Vector<Index>& label, const Which& which) {
  return known_symmetric<Weight>(select(graph.edges, by_row(label), by_column(label), which));
}

Vector<Count> ends_of(const Matrix<Weight>& edges) { return select(degrees_of(edges), identity<bool>); }

class Optimiser {
 public:
  Optimiser(std::uint64_t seed, Index entries)
      : seed_(seed), passes_(entries < kLargeEntries ? kPasses : kPassesIfLarge) {}

  /// Passes over the vertices on the borders of the communities, and then over the neighbours of those that moved.
  Vector<Index> improved(const WeightedGraph& graph, Communities best) {
    const double first = modularity_of(graph, best);
    double highest = first;
    Vector<Count> active = ends_of(edges_with_ends(graph, best.label, Apart{}));
    for (int left = passes_, parts = kParts; active.nvals() > 0;) {
      Communities next = best;
      in_parts(active, parts, [&](const Vector<Index>& listed) { move_vertices(graph, listed, next.volume, next); });
      const Vector<Index> moved = select(next.label, best.label, not_equal<Index>);
      if (moved.nvals() == 0) break;
      const double gain = modularity_of(graph, next) - highest;
      if (gain <= 0) {
        parts *= 2;
        if (highest > first || parts > (active.nvals() > kFewVertices ? kMostParts : kMostPartsIfFew)) break;
        continue;
      }
      best = std::move(next);
      highest += gain;
      if (gain < kLeastGain || --left == 0) break;
      active = vxm(moved, graph.edges, any_pair<Count>);
    }
    return best.label;
  }

  /// Splits each community into connected parts. Only a vertex that is alone moves, and only to a part that stays.
  /// Where that would shrink the graph too little, each connected piece of a community is a part.
  Vector<Index> refined(const WeightedGraph& graph, const Vector<Index>& label) {
    const Index n = label.size();
    WeightedGraph inner = graph;
    inner.edges = edges_with_ends(graph, label, Together{});
    Communities parts = Communities::singletons(graph);
    const Vector<Count> active = ends_of(inner.edges);
    in_parts(active, kParts, [&](const Vector<Index>& listed) {
      const auto in_turn = Vector<bool>::from_pattern(n, listed, true, label.context());
      Vector<Weight> alone(n, label.context());
      alone(structure(in_turn)) = select(parts.volume, graph.volume, equal<Weight>);
      Vector<Weight> open(n, label.context());
      open(~structure(alone)) = parts.volume;
      move_vertices(inner, indices_of(alone), open, parts);
    });
    const Index merged = Vector<Weight>(select(parts.volume, graph.volume, less<Weight>)).nvals();
    return 4 * merged > active.nvals() ? parts.label : rig::connected_components(inner.edges);
  }

 private:
  template <class Turn>
  void in_parts(const Vector<Count>& vertices, int parts, const Turn& turn) {
    const Vector<double> luck = apply(vertices, random_uniform<double>(random_bits(seed_, draws_++)));
    for (int part = 0; part < parts; ++part) {
      const Vector<Index> listed = indices_of(Vector<double>(select(luck, InPart{part, parts})));
      if (listed.size() > 0) turn(listed);
    }
  }

  std::uint64_t seed_;
  int passes_;
  Index draws_ = 0;
};

/// The communities that this level and the coarser ones find, from these.
Vector<Index> optimised(const WeightedGraph& graph, const Communities& start, Optimiser& optimiser, bool refines) {
  Vector<Index> label = optimiser.improved(graph, start);
  const Groups groups = groups_of(refines ? optimiser.refined(graph, label) : label);
  if (groups.labels.size() == label.size()) return label;
  const Vector<Index> coarse_label = [&] {
    const WeightedGraph coarse = graph.contracted(groups);
    // A part starts in the community that it came from. Its label is one of its vertices.
    return optimised(coarse,
                     refines ? Communities::of(coarse, extract(groups_of(label).of_vertex, groups.labels))
                             : Communities::singletons(coarse),
                     optimiser, refines);
  }();
  return optimiser.improved(graph, Communities::of(graph, extract(coarse_label, groups.of_vertex)));
}

LouvainResult find_communities(const char* algorithm, const Matrix<double>& A, const LouvainOptions& options,
                               bool refines) {
  agree_on_options(algorithm, A, options.resolution, options.seed);
  require_square(algorithm, A);
  if (IsNoWeight{}(options.resolution)) {
    throw InvalidValue(
        fmt::format("{}: resolution must be finite and at least 0, but it is {}", algorithm, options.resolution));
  }
  require_weights(algorithm, A);
  const WeightedGraph graph = WeightedGraph::of(A, options.resolution);
  Optimiser optimiser(options.seed, graph.edges.nvals());
  Vector<Index> label = optimised(graph, Communities::singletons(graph), optimiser, refines);
  // Splitting a community that has fallen apart can only gain.
  label = refines ? rig::connected_components(edges_with_ends(graph, label, Together{})) : labelled_by_smallest(label);
  return {label, modularity_of(graph, Communities::of(graph, label))};
}

}  // namespace

LouvainResult weighted_louvain(const Matrix<double>& A, const LouvainOptions& options) {
  return find_communities("louvain", A, options, /*refines=*/false);
}

LouvainResult weighted_leiden(const Matrix<double>& A, const LouvainOptions& options) {
  return find_communities("leiden", A, options, /*refines=*/true);
}

}  // namespace rig::detail
