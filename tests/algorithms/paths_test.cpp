// Shortest paths, components and betweenness, against tables of all pairs.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "graphblas/algorithms/betweenness.hpp"
#include "graphblas/algorithms/components.hpp"
#include "graphblas/algorithms/shortest_paths.hpp"
#include "graphblas/errors.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/random.hpp"

namespace rig::test {
namespace {

struct WeightedGraph {
  const char* name;
  Index size;
  std::map<std::pair<Index, Index>, int> edges = {};

  void join(Index i, Index j, int weight = 1) { edges[{i, j}] = edges[{j, i}] = weight; }

  template <class T>
  [[nodiscard]] Matrix<T> matrix(const Context& where = context()) const {
    std::vector<Index> rows;
    std::vector<Index> columns;
    std::vector<T> weights;
    for (const auto& [ends, weight] : edges) {
      rows.push_back(ends.first);
      columns.push_back(ends.second);
      weights.push_back(static_cast<T>(weight));
    }
    return Matrix<T>::from_tuples(size, size, rows, columns, weights, where);
  }
};

bool emulated() { return backend() == BackendKind::emulator; }

/// Heights cancel around a cycle, so with them there are negative edges and cycles of weight 0, but no negative cycle.
WeightedGraph random_weighted_graph(int number) {
  Random random(seed_for("paths", number));
  WeightedGraph graph{"random", emulated() ? 9 : random.between(10, 50)};
  std::vector<std::int64_t> height(graph.size);
  for (std::int64_t& own : height) own = random.between(0, number % 2 == 0 ? 9 : 0);
  for (Index edge = 0; edge < graph.size * (1 + (number + 1) % 3); ++edge) {
    const Index i = random.between(0, graph.size - 1);
    const Index j = random.between(0, graph.size - 1);
    graph.edges[{i, j}] = static_cast<int>(random.between(0, 3) + height[i] - height[j]);
  }
  return graph;
}

std::vector<WeightedGraph> path_graphs() {
  WeightedGraph star{"star", emulated() ? 6 : 70};
  for (Index leaf = 0; leaf < star.size - 1; ++leaf) star.join(star.size - 1, leaf, 2);
  // Numbered out of order, so that labels have to travel both ways.
  WeightedGraph path{"long path", emulated() ? 6 : 101};
  for (Index k = 0; k + 1 < path.size; ++k) path.join(5 * k % path.size, 5 * (k + 1) % path.size, 3);
  std::vector<WeightedGraph> graphs{
      {"single vertex", 1},
      {"no edges", 4},
      {"one loop", 1, {{{0, 0}, 1}}},
      {"loops", 3, {{{0, 0}, 0}, {{0, 1}, 2}, {{1, 1}, 5}, {{1, 2}, 0}, {{2, 2}, 0}}},
      {"cycle of weight 0", 4, {{{0, 3}, 1}, {{3, 2}, 0}, {{2, 1}, -2}, {{1, 2}, 2}, {{1, 3}, 2}}},
      {"disconnected", 9, {{{0, 5}, 1}, {{7, 5}, 1}, {{8, 2}, 1}, {{8, 3}, 1}, {{6, 8}, 1}, {{4, 4}, 1}}},
      star,
      path};
  for (int number = 0; number < (emulated() ? 1 : 12) * sweep_width(); ++number)
    graphs.push_back(random_weighted_graph(number));
  return graphs;
}

using PairTable = std::vector<std::vector<double>>;

/// Floyd and Warshall. Infinite where there is no path.
PairTable all_distances(const WeightedGraph& graph, bool weighted) {
  PairTable distance(graph.size, std::vector<double>(graph.size, HUGE_VAL));
  for (const auto& [ends, weight] : graph.edges) distance[ends.first][ends.second] = weighted ? weight : 1;
  for (Index v = 0; v < graph.size; ++v) distance[v][v] = 0;
  for (Index k = 0; k < graph.size; ++k) {
    for (std::vector<double>& from : distance) {
      for (Index j = 0; j < graph.size; ++j) from[j] = std::min(from[j], from[k] + distance[k][j]);
    }
  }
  return distance;
}

template <class Shown, class T>
std::vector<Shown> spread_out(const Vector<T>& vector, Shown absent) {
  std::vector<Shown> shown(vector.size(), absent);
  const auto entries = vector.tuples();
  for (std::size_t k = 0; k < entries.indices.size(); ++k)
    shown[entries.indices[k]] = static_cast<Shown>(entries.values[k]);
  return shown;
}

void check_shortest_tree(const WeightedGraph& graph, const std::vector<double>& distance,
                         const std::vector<Index>& parent, Index source) {
  REQUIRE(parent[source] == source);
  for (Index v = 0; v < graph.size; ++v) REQUIRE((parent[v] >= 0) == std::isfinite(distance[v]));
  for (Index v = 0; v < graph.size; ++v) {
    if (v == source || parent[v] < 0) continue;
    const auto edge = graph.edges.find({parent[v], v});
    REQUIRE((edge != graph.edges.end()));
    REQUIRE(distance[parent[v]] + edge->second == distance[v]);
    Index ancestor = v;
    for (Index step = 0; step < graph.size && ancestor >= 0; ++step) ancestor = parent[ancestor];
    CHECK(ancestor == source);
  }
}

template <class T>
void check_shortest_paths(const WeightedGraph& graph, Index source, bool parents) {
  const std::vector<double> wanted = all_distances(graph, true)[source];
  const auto result = shortest_paths(graph.matrix<T>(), {.source = source, .parents = parents});
  REQUIRE(spread_out<double>(result.distances, HUGE_VAL) == wanted);
  if (parents) check_shortest_tree(graph, wanted, spread_out<Index>(result.parents, -1), source);
  else CHECK(result.parents.nvals() == 0);
}

TEST_CASE("shortest paths: distances are least, and parents form a tree of them") {
  for (const WeightedGraph& graph : path_graphs()) {
    INFO(doctest::String(graph.name), " on ", graph.size, " vertices");
    check_shortest_paths<int>(graph, 0, true);
    check_shortest_paths<float>(graph, graph.size - 1, false);
    if (!emulated()) check_shortest_paths<double>(graph, graph.size / 2, true);
  }
}

TEST_CASE("shortest paths: a negative cycle is an error") {
  const WeightedGraph cycle{"cycle", 5, {{{0, 1}, 4}, {{1, 2}, 1}, {{2, 3}, -3}, {{3, 1}, 1}, {{3, 4}, 1}}};
  CHECK_THROWS_AS(shortest_paths(cycle.matrix<int>(), {.source = 0}), InvalidValue);
  CHECK_THROWS_AS(shortest_paths(cycle.matrix<double>(), {.source = 2, .parents = true}), InvalidValue);
  const WeightedGraph loop{"loop", 1, {{{0, 0}, -1}}};
  CHECK_THROWS_AS(shortest_paths(loop.matrix<int>(), {.source = 0}), InvalidValue);
}

std::vector<Index> smallest_connected(WeightedGraph graph) {
  const auto directed = graph.edges;
  for (const auto& edge : directed) graph.join(edge.first.first, edge.first.second);
  std::vector<Index> labels;
  for (const std::vector<double>& from : all_distances(graph, false))
    labels.push_back(std::ranges::find_if(from, [](double d) { return std::isfinite(d); }) - from.begin());
  return labels;
}

TEST_CASE("components: each vertex gets the smallest that it is connected to") {
  for (const WeightedGraph& graph : path_graphs()) {
    INFO(doctest::String(graph.name), " on ", graph.size, " vertices");
    const std::vector<Index> wanted = smallest_connected(graph);
    CHECK(spread_out<Index>(connected_components(graph.matrix<int>()), -1) == wanted);
    CHECK(spread_out<Index>(connected_components(graph.matrix<int>(), {.search_first = false}), -1) == wanted);
    if (!emulated()) CHECK(spread_out<Index>(connected_components(graph.matrix<int>(mixed_context())), -1) == wanted);
  }
}

std::vector<Index> smallest_by_relaxing(const WeightedGraph& graph) {
  std::vector<Index> labels(graph.size);
  std::iota(labels.begin(), labels.end(), 0);
  for (std::vector<Index> before; before != labels;) {
    before = labels;
    for (const auto& [ends, weight] : graph.edges)
      labels[ends.first] = labels[ends.second] = std::min(labels[ends.first], labels[ends.second]);
  }
  return labels;
}

TEST_CASE("components: edges that searches in one direction do not follow") {
  // The searches from the hub give up a few steps along the zigzag, whose far end has the smallest vertex.
  WeightedGraph zigzag{"zigzag", 400};
  for (Index leaf = 300; leaf < 304; ++leaf) zigzag.edges[{20, leaf}] = 1;
  for (Index k = 2; k <= 20; k += 2) zigzag.edges[{k, k - 1}] = zigzag.edges[{k - 2, k - 1}] = 1;
  zigzag.edges[{51, 50}] = zigzag.edges[{52, 50}] = 1;
  std::vector<WeightedGraph> graphs{zigzag};
  for (int number = 0; number < (emulated() ? 0 : 30) * sweep_width(); ++number) {
    Random random(seed_for("directed components", number));
    WeightedGraph graph{"random", random.between(200, 2000)};
    for (Index edge = graph.size * (4 + number % 10) / 10; edge > 0; --edge)
      graph.edges[{random.between(0, graph.size - 1), random.between(0, graph.size - 1)}] = 1;
    graphs.push_back(graph);
  }
  for (const WeightedGraph& graph : graphs) {
    INFO(doctest::String(graph.name), " on ", graph.size, " vertices");
    CHECK(spread_out<Index>(connected_components(graph.matrix<int>()), -1) == smallest_by_relaxing(graph));
  }
}

PairTable all_path_counts(const WeightedGraph& graph, const PairTable& distance) {
  PairTable paths(graph.size, std::vector<double>(graph.size));
  for (Index s = 0; s < graph.size; ++s) {
    paths[s][s] = 1;
    for (int level = 0; level < graph.size; ++level) {
      for (const auto& edge : graph.edges) {
        const auto [i, j] = edge.first;
        if (distance[s][i] == level && distance[s][j] == level + 1) paths[s][j] += paths[s][i];
      }
    }
  }
  return paths;
}

/// From the definition. Without sources, from all.
std::vector<double> plain_betweenness(const WeightedGraph& graph, std::vector<Index> sources = {}) {
  if (sources.empty()) {
    sources.resize(graph.size);
    std::iota(sources.begin(), sources.end(), Index{0});
  }
  const PairTable distance = all_distances(graph, false);
  const PairTable paths = all_path_counts(graph, distance);
  std::vector<double> scores(graph.size);
  for (const Index s : sources) {
    for (Index t = 0; t < graph.size; ++t) {
      for (Index v = 0; v < graph.size; ++v) {
        if (v != s && v != t && paths[s][t] > 0 && distance[s][v] + distance[v][t] == distance[s][t])
          scores[v] += paths[s][v] * paths[v][t] / paths[s][t];
      }
    }
  }
  return scores;
}

bool same_scores(const Vector<double>& got, const std::vector<double>& wanted) {
  return std::ranges::equal(spread_out<double>(got, -1), wanted,
                            [](double x, double y) { return std::abs(x - y) <= 1e-9 * y; });
}

TEST_CASE("betweenness: the scores are those of the definition") {
  for (const WeightedGraph& graph : path_graphs()) {
    INFO(doctest::String(graph.name), " on ", graph.size, " vertices");
    CHECK(same_scores(betweenness(graph.matrix<int>()), plain_betweenness(graph)));
    if (emulated()) continue;
    const BetweennessOptions some{.sources = {graph.size - 1, 0, 0, graph.size / 2}, .batch = 3};
    const std::vector<double> wanted = plain_betweenness(graph, some.sources);
    CHECK(same_scores(betweenness(graph.matrix<int>(mixed_context()), some), wanted));
    CHECK(same_scores(betweenness(graph.matrix<int>(untuned_context()), some), wanted));
  }
}

TEST_CASE("betweenness: a sample is so many different sources") {
  // Of each triple s -> v -> t on a cycle of three, v scores 1 exactly when s is a source.
  const WeightedGraph cycle{"cycle", 3, {{{0, 1}, 1}, {{1, 2}, 1}, {{2, 0}, 1}}};
  for (std::uint64_t seed = 0; seed < (emulated() ? 1U : 8U); ++seed) {
    const BetweennessOptions two{.samples = 2, .seed = seed};
    std::vector<double> scores = spread_out<double>(betweenness(cycle.matrix<int>(), two), -1);
    std::ranges::sort(scores);
    CHECK(scores == std::vector<double>{0, 1, 1});
  }
  CHECK(same_scores(betweenness(cycle.matrix<int>(), {.samples = 7}), {1, 1, 1}));
}

/// Vertex 0, and then layers of these widths, with an edge from each vertex to all of the next layer.
void check_layers(const std::vector<Index>& widths) {
  WeightedGraph graph{"layers", std::accumulate(widths.begin(), widths.end(), Index{1})};
  std::vector<double> wanted{0};
  Index previous = 0;
  for (const Index width : widths) {
    const Index begin = std::ssize(wanted);
    for (Index v = begin; v < begin + width; ++v) {
      for (Index u = previous; u < begin; ++u) graph.edges[{u, v}] = 1;
      wanted.push_back(static_cast<double>(graph.size - begin - width) / static_cast<double>(width));
    }
    previous = begin;
  }
  const BetweennessOptions from_first{.sources = {0}};
  CHECK(same_scores(betweenness(graph.matrix<int>(untuned_context()), from_first), wanted));
}

TEST_CASE("betweenness: wide levels, and more paths than a double can count" * doctest::skip(emulated())) {
  check_layers({40000, 2, 1});
  std::vector<Index> widths(400, 8);
  widths.insert(widths.end(), {1, 40000, 2, 1});
  check_layers(widths);
}

TEST_CASE("paths: a graph without vertices, and arguments that are refused") {
  const Matrix<int> nothing(0, 0, context());
  CHECK(connected_components(nothing).size() == 0);
  CHECK(betweenness(nothing).size() == 0);
  CHECK_THROWS_AS(shortest_paths(nothing, {.source = 0}), IndexOutOfBounds);

  const Matrix<int> oblong(2, 3, context());
  CHECK_THROWS_AS(connected_components(oblong), DimensionMismatch);
  CHECK_THROWS_AS(betweenness(oblong), DimensionMismatch);
  CHECK_THROWS_AS(shortest_paths(oblong, {.source = 0}), DimensionMismatch);

  const Matrix<int> square(2, 2, context());
  CHECK_THROWS_AS(betweenness(square, {.sources = {2}}), IndexOutOfBounds);
  CHECK_THROWS_AS(betweenness(square, {.sources = {0}, .samples = 1}), InvalidValue);
  CHECK_THROWS_AS(betweenness(square, {.samples = -1}), InvalidValue);
  CHECK_THROWS_AS(betweenness(square, {.batch = -1}), InvalidValue);
}

}  // namespace
}  // namespace rig::test
