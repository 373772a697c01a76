// With L(v, label of v) = 1, entry (v, c) of A L is the weight that joins v to community c.
#include "graphblas/algorithms/modularity.hpp"

#include <cmath>

#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/rows.hpp"

namespace rig::detail {
namespace {

// clang-format off
RIG_STRUCT(FixedPoint,
  int exponent;
  std::int64_t operator()(double weight) const { return std::max<std::int64_t>(std::llround(std::ldexp(weight, exponent)), 1); });

RIG_STRUCT(Mover,
  Index community;
  double pull;    // What each unit of volume in its community costs it.
  double others;  // The volume that it shares its community with.
);
RIG_STRUCT(AsMover,
  double cost;
  Mover operator()(Index community, std::int64_t own, std::int64_t whole) const {
    return {community, cost * static_cast<double>(own), static_cast<double>(whole - own)};
  });

// What a vertex has in a community, beyond what it would have in its own without links to it. Staying wins a near tie.
RIG_STRUCT(Gain,
  double operator()(std::int64_t links, Mover vertex, std::int64_t volume, Index /*row*/, Index community) const {
    if (community == vertex.community) return static_cast<double>(links) * (1 + 1e-12);
    return static_cast<double>(links) - vertex.pull * (static_cast<double>(volume) - vertex.others);
  });
// clang-format on

RIG_STRUCT(IsMove, bool operator()(double gain, Index own, Index /*row*/, Index community) const { return gain > 0 && community != own; });
RIG_STRUCT(SquaredShare, double total; double operator()(double volume) const { return volume / total * (volume / total); });

Matrix<bool> membership(const Vector<Index>& label, Index labels) {
  return Matrix<bool>::from_pattern(label.size(), labels, slice(0, label.size()), label, true, label.context());
}

Vector<Weight> volumes_by(const Vector<Weight>& volume, const Vector<Index>& label, Index labels) {
  auto sums = Vector<Weight>::full(labels, 0, label.context());
  sums(accum(plus<Weight>)) = scatter(volume, label, labels, plus<Weight>);
  return sums;
}

}  // namespace

WeightedGraph WeightedGraph::of(const Matrix<double>& A, double resolution) {
  constexpr int kTotalBits = 60;
  const Matrix<double> weights = select(Matrix<double>(ewise_add(A, transposed(A), max<double>)), identity<bool>);
  int exponent = 0;
  if (weights.nvals() > 0) {  // The total is found on weights of at most 2, where it cannot overflow.
    exponent = -std::ilogb(reduce(weights, max<double>));
    const Matrix<double> scaled = apply(weights, bind_second(divide<double>, std::ldexp(1, -exponent)));
    exponent += kTotalBits - std::ilogb(reduce(scaled, plus<double>));
  }
  const Matrix<Weight> all_edges = apply(weights, FixedPoint{exponent});
  auto volume = Vector<Weight>::full(A.nrows(), 0, A.context());
  volume(accum(plus<Weight>)) = reduce_rows(all_edges, plus<Weight>);
  volume(accum(plus<Weight>)) = diagonal(all_edges);
  return {known_symmetric<Weight>(select(all_edges, offdiag())), volume, reduce(volume, plus<Weight>), resolution};
}

WeightedGraph WeightedGraph::contracted(const Groups& groups) const {
  const Index count = groups.labels.size();
  const Vector<Index>& group = groups.of_vertex;
  const Matrix<Weight> crossing = select(edges, by_row(group), by_column(group), Apart{});
  const Matrix<bool> L = membership(group, count);
  const Matrix<Weight> links = mxm(crossing, L, plus_first<Weight>);
  return {known_symmetric<Weight>(mxm(transposed(L), links, plus_second<Weight>)), volumes_by(volume, group, count),
          total, resolution};
}

Communities Communities::of(const WeightedGraph& graph, const Vector<Index>& label) {
  return {label, volumes_by(graph.volume, label, label.size())};
}

Communities Communities::singletons(const WeightedGraph& graph) {
  return {iota(graph.volume.size(), graph.volume.context()), graph.volume};
}

double modularity_of(const WeightedGraph& graph, const Communities& communities) {
  if (graph.total == 0) return 0;
  const auto total = static_cast<double>(graph.total);
  const auto cut = RIG_LAMBDA((std::int64_t weight, Index from, Index to) { return from == to ? 0 : weight; });
  const Matrix<Weight> crossing = apply(graph.edges, by_row(communities.label), by_column(communities.label), cut);
  const Vector<double> expected = apply(communities.volume, SquaredShare{total});
  return static_cast<double>(graph.total - reduce(crossing, plus<Weight>)) / total -
         graph.resolution * reduce(expected, plus<double>);
}

void move_vertices(const WeightedGraph& graph, const Vector<Index>& listed, const Vector<Weight>& open,
                   Communities& communities) {
  const Index n = graph.volume.size();
  const Vector<Index> from = extract(communities.label, listed);
  const Vector<Weight> volume = extract(graph.volume, listed);
  const Vector<Mover> movers = apply(from, volume, Vector<Weight>(extract(communities.volume, from)),
                                     AsMover{graph.resolution / static_cast<double>(graph.total)});
  const Matrix<Weight> links =
      mxm(Matrix<Weight>(extract(graph.edges, listed, all)), membership(communities.label, n), plus_first<Weight>);
  const Matrix<double> gains = apply(links, by_row(movers), by_column(open), Gain{});
  const Matrix<double> moves = select(Matrix<double>(top_k(gains, 1)), by_row(from), IsMove{});
  if (moves.nvals() == 0) return;

  const auto of_moved = [&](const Vector<Index>& values) -> Vector<Index> {
    return listed_at_entries(moves, by_row(values));
  };
  const Vector<Index> to = indices_of(moves);
  const Vector<Weight> carried = of_moved(volume);
  communities.volume(accum(minus<Weight>)) = scatter(carried, of_moved(from), n, plus<Weight>);
  communities.volume(accum(plus<Weight>)) = scatter(carried, to, n, plus<Weight>);
  communities.label(accum(second<Index>)) = scatter(to, of_moved(listed), n, any<Index>);
}

}  // namespace rig::detail
