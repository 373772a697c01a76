// Louvain (Blondel et al., 2008) and Leiden (Traag, Waltman and van Eck, 2019). Vertices that move at once may spoil
// each other's gain, so they take turns in a few random parts, and a pass over them that loses is undone.
#include "graphblas/algorithms/louvain.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/components.hpp"
#include "graphblas/algorithms/modularity.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/indexing.hpp"

namespace rig::detail {
namespace {

double knob(const char* name, double value) { return getenv(name) ? atof(getenv(name)) : value; }

RIG_STRUCT(InPart, int part; int parts; bool operator()(double luck) const { return static_cast<int>(luck * parts) == part; });

class Optimiser {
 public:
  explicit Optimiser(std::uint64_t seed) : seed_(seed) {}

  /// Passes over the vertices, and then over the neighbours of those that moved, while that gains enough.
  Communities improved(const WeightedGraph& graph, Communities best) {
    const Index n = graph.volume.size();
    double highest = modularity_of(graph, best);
    const double first = highest;
    Vector<Count> active = select(degrees_of(graph.edges), identity<bool>);
    int parts = static_cast<int>(knob("PARTS", 3));
    for (int pass = 0; pass < knob("PASSES", 20) && active.nvals() > 0; ++pass) {
      Communities next = best;
      Vector<bool> moved(n, active.context());
      in_parts(active, parts, [&](const Vector<Index>& listed) {
        const Vector<Index> movers = move_vertices(graph, listed, next.volume, next);
        moved(accum(logical_or<bool>)) = Vector<bool>::from_pattern(n, movers, true, active.context());
      });
      if (moved.nvals() == 0) break;
      const double gain = modularity_of(graph, next) - highest;
      if (getenv("SHOW"))
        fmt::print("   n {} m {} active {} moved {} parts {} Q {:.5f}\n", n, graph.edges.nvals(), active.nvals(),
                   moved.nvals(), parts, highest + gain);
      if (gain <= 0) {
        if (highest > first || parts >= 16) break;
        parts *= 2;
        continue;
      }
      best = std::move(next);
      highest += gain;
      if (gain < knob("SHARE", 0.1) * (highest - first) || gain < knob("TOL", 1e-4)) break;
      active = vxm(moved, graph.edges, any_pair<Count>);
    }
    return best;
  }

  /// Splits each community into connected parts. Only a vertex that is alone moves, and only to a part that stays.
  Vector<Index> refined(const WeightedGraph& graph, const Vector<Index>& label) {
    WeightedGraph inner = graph;
    inner.edges = known_symmetric<Weight>(select(graph.edges, by_row(label), by_column(label), Together{}));
    Communities parts{iota(label.size(), label.context()), graph.volume};
    const Vector<Count> active = select(degrees_of(inner.edges), identity<bool>);
    in_parts(active, static_cast<int>(knob("RPARTS", 4)), [&](const Vector<Index>& listed) {
      const auto in_turn = Vector<bool>::from_pattern(label.size(), listed, true, label.context());
      Vector<Weight> alone(label.size(), label.context());
      alone(structure(in_turn)) = select(parts.volume, graph.volume, equal<Weight>);
      Vector<Weight> open(label.size(), label.context());
      open(~structure(alone)) = parts.volume;
      move_vertices(inner, indices_of(alone), open, parts);
    });
    // Where that would shrink the graph too little, each connected piece of a community is a part.
    const Index merged = Vector<Weight>(select(parts.volume, graph.volume, less<Weight>)).nvals();
    if (getenv("SHOW")) fmt::print("   refined: merged {} of {}\n", merged, active.nvals());
    return 4 * merged > active.nvals() && ++refinements_ <= knob("REFINES", 99)
               ? parts.label
               : rig::connected_components(inner.edges);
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
  Index draws_ = 0;
  int refinements_ = 0;
};

LouvainResult find_communities(const char* algorithm, const Matrix<double>& A, const LouvainOptions& options,
                               bool refines) {
  const Index n = require_square(algorithm, A);
  if (IsNoWeight{}(options.resolution)) {
    throw InvalidValue(
        fmt::format("{}: resolution must be finite and at least 0, but it is {}", algorithm, options.resolution));
  }
  require_weights(algorithm, A);
  Optimiser optimiser(options.seed);
  WeightedGraph graph = WeightedGraph::of(A, options.resolution);
  Vector<Index> merged_into = iota(n, A.context());  // The vertex of `graph` that stands for each of A's.
  Communities communities{merged_into, graph.volume};

  while (graph.edges.nvals() > 0) {
    const Vector<Index> label = optimiser.improved(graph, communities).label;
    const Groups groups = groups_of(refines ? optimiser.refined(graph, label) : label);
    const Index count = groups.labels.size();
    if (count == label.size()) break;
    graph = graph.contracted(groups);
    merged_into = extract(groups.of_vertex, merged_into);
    // A part starts in the community that it came from. Its label is one of its vertices.
    communities = refines ? Communities::of(graph, extract(groups_of(label).of_vertex, groups.labels))
                          : Communities{iota(count, A.context()), graph.volume};
  }
  return {labelled_by_smallest(merged_into),
          modularity_of(graph, {iota(graph.volume.size(), A.context()), graph.volume})};
}

}  // namespace

LouvainResult weighted_louvain(const Matrix<double>& A, const LouvainOptions& options) {
  return find_communities("louvain", A, options, /*refines=*/false);
}

LouvainResult weighted_leiden(const Matrix<double>& A, const LouvainOptions& options) {
  return find_communities("leiden", A, options, /*refines=*/true);
}

}  // namespace rig::detail
