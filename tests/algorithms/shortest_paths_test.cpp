// Shortest paths against exact arithmetic, and the work that they take, for weights of every spread.
#include "graphblas/algorithms/shortest_paths.hpp"

#include <cmath>
#include <map>
#include <optional>

#include "tests/support/random.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

__extension__ using Exact = __int128;
constexpr double kClosed = std::numeric_limits<double>::infinity();

bool on_emulator() { return backend() == BackendKind::emulator; }
/// Each width of exact lengths is a kernel that takes long to compile, so the emulator keeps to the first.
bool narrow_spread() { return on_emulator() && sweep_width() == 1; }

template <class T>
struct Roads {
  Index size;
  std::map<std::pair<Index, Index>, T> edges = {};

  [[nodiscard]] Matrix<T> matrix(const Context& where = untuned_context()) const {
    typename Matrix<T>::Tuples all;
    for (const auto& [ends, weight] : edges) {
      all.rows.push_back(ends.first);
      all.columns.push_back(ends.second);
      all.values.push_back(weight);
    }
    return Matrix<T>::from_tuples(size, size, all.rows, all.columns, all.values, where);
  }

  [[nodiscard]] auto paths() const { return shortest_paths(matrix(), {.parents = true}); }
  [[nodiscard]] auto distances() const { return paths().distances.tuples().values; }
};

using ExactRoads = Roads<Exact>;
using ExactDistances = std::map<Index, Exact>;

/// Bellman and Ford from vertex 0, with each weight raised by raise(its size). Nothing for a negative cycle.
std::optional<ExactDistances> exact_distances(const ExactRoads& graph, const std::function<Exact(Exact)>& raise = {}) {
  ExactDistances distance{{0, 0}};
  for (Index round = 0; round <= graph.size; ++round) {
    const ExactDistances before = distance;
    for (const auto& [ends, weight] : graph.edges) {
      if (!before.contains(ends.first)) continue;
      const Exact offer = before.at(ends.first) + weight + (raise ? raise(weight < 0 ? -weight : weight) : 0);
      Exact& own = distance.try_emplace(ends.second, offer).first->second;
      own = std::min(own, offer);
    }
    if (distance == before) return distance;
  }
  return std::nullopt;
}

struct TreePath {
  Exact length = 0;
  Exact size = 0;  // The sum of its weights' magnitudes.
};

TreePath path_to(Index vertex, const ExactRoads& graph, const std::map<Index, Index>& parent) {
  TreePath path;
  for (Index legs = 0; vertex != 0; vertex = parent.at(vertex)) {
    REQUIRE(++legs < graph.size);
    const Exact weight = graph.edges.at({parent.at(vertex), vertex});
    path.length += weight;
    path.size += weight < 0 ? -weight : weight;
  }
  REQUIRE(parent.at(0) == 0);
  return path;
}

template <class T>
std::map<Index, T> by_vertex(const Vector<T>& vector) {
  std::map<Index, T> entries;
  const auto tuples = vector.tuples();
  for (std::size_t k = 0; k < tuples.indices.size(); ++k) entries[tuples.indices[k]] = tuples.values[k];
  return entries;
}

/// Whole weights of 16 bits, times powers of two that span more than 30 orders of magnitude. By `kind` none is
/// negative, some are, or each edge has a way back that cancels it.
ExactRoads spread_roads(Random& random, int kind) {
  ExactRoads graph{random.between(3, on_emulator() ? 9 : 24)};
  const int top = narrow_spread() ? 50 : 104;
  const std::array<std::int64_t, 3> scales{0, random.between(0, top), random.pick({0, 20, top})};
  for (Index edge = graph.size * random.between(1, 3); edge > 0; --edge) {
    const Index i = edge < 3 ? 0 : random.between(0, graph.size - 1);
    const Index j = random.between(0, graph.size - 1);
    const auto scale = random.one_in(3) ? random.between(0, scales[2]) : random.pick(scales);
    const Exact size = random.one_in(8) ? 0 : Exact{random.between(1, 65535)} << scale;
    graph.edges[{i, j}] = kind > 0 && random.one_in(kind == 1 ? 8 : 2) ? -size : size;
    if (kind == 2) graph.edges[{j, i}] = -graph.edges[{i, j}];
  }
  return graph;
}

/// Returns whether the graph had a negative cycle.
template <class T>
bool check_real_paths(const ExactRoads& graph, Random& random) {
  constexpr int kUnit = -50;
  constexpr int kDigits = std::numeric_limits<T>::digits;
  Roads<T> given{graph.size};
  given.edges[{random.between(0, graph.size - 1), random.between(0, graph.size - 1)}] = static_cast<T>(kClosed);
  for (const auto& [ends, weight] : graph.edges) given.edges[ends] = std::ldexp(static_cast<T>(weight), kUnit);

  const auto exact = exact_distances(graph);
  const auto forgiven = exact_distances(graph, [](Exact size) { return size >> kDigits; });
  if (!exact_distances(graph, [](Exact size) { return (size >> (kDigits - 2)) + 1; })) {
    CHECK_THROWS_WITH_AS(std::ignore = given.paths(), doctest::Contains("negative cycle"), InvalidValue);
    return true;
  }
  if (!forgiven) return true;  // On the border either answer is right.

  const auto paths = given.paths();
  const auto parents = by_vertex(paths.parents);
  REQUIRE(std::ssize(parents) == std::ssize(*forgiven));
  REQUIRE(paths.distances.nvals() == std::ssize(*forgiven));
  bool rounds = true;  // Only negative weights bring exact sums.
  for (const auto& edge : graph.edges) rounds = rounds && edge.second >= 0;
  for (const auto& [vertex, distance] : by_vertex(paths.distances)) {
    const TreePath path = path_to(vertex, graph, parents);
    const double reported = std::ldexp(distance, -kUnit);
    const auto size = static_cast<double>(path.size);
    const double error = rounds ? static_cast<double>(graph.size) * 0x1p-53 * size : exact ? 0 : 0x1p-52 * size;
    CHECK(std::abs(reported - static_cast<double>(path.length)) <= error);
    if (exact) CHECK(std::abs(reported - static_cast<double>(exact->at(vertex))) <= error);
  }
  return false;
}

TEST_CASE("shortest paths: weights over 30 orders of magnitude, against exact arithmetic") {
  const int cases = (on_emulator() ? 6 : 300) * sweep_width();
  int refused = 0;
  for (int number = 0; number < cases; ++number) {
    const std::uint64_t seed = seed_for("spread weights", number);
    CAPTURE(seed);
    Random random(seed);
    const ExactRoads graph = spread_roads(random, number % 3);
    const bool narrow = number % 2 == 1 && !on_emulator();
    refused += (narrow ? check_real_paths<float>(graph, random) : check_real_paths<double>(graph, random)) ? 1 : 0;
  }
  CHECK(refused <= cases * 2 / 3);
  if (!on_emulator()) CHECK(refused > 0);
}

template <class T>
void check_whole_paths(int number) {
  using Limits = std::numeric_limits<T>;
  const std::uint64_t seed = seed_for("integer weights", number);
  INFO("seed ", seed, ", ", Limits::digits, " digits");
  Random random(seed);
  Roads<T> given{random.between(2, 7)};
  ExactRoads graph{given.size};
  for (Index edge = random.between(1, 2 * graph.size); edge > 0; --edge) {
    const std::pair ends{edge == 1 ? 0 : random.between(0, graph.size - 1), random.between(0, graph.size - 1)};
    const T high =
        random.pick<T>({0, 1, 2, Limits::max() / 2, Limits::max() / 2 + 1, Limits::max() - 1, Limits::max()});
    const T low = random.pick<T>({Limits::min(), Limits::min() + 1, Limits::min() / 2, static_cast<T>(-1)});
    graph.edges[ends] = Exact{given.edges[ends] = random.one_in(4) ? low : high};
  }
  const auto exact = exact_distances(graph);
  const auto fits = [](const auto& entry) { return entry.second >= INT64_MIN && INT64_MAX > entry.second; };
  if (!exact || !std::ranges::all_of(*exact, fits)) {
    CHECK_THROWS_WITH_AS(std::ignore = given.paths(), doctest::Contains(exact ? "overflows" : "negative cycle"),
                         InvalidValue);
    return;
  }
  const auto paths = given.paths();
  const auto parents = by_vertex(paths.parents);
  REQUIRE(paths.distances.nvals() == std::ssize(*exact));
  for (const auto& [vertex, distance] : by_vertex(paths.distances)) {
    CHECK((distance == exact->at(vertex)));
    CHECK((distance == path_to(vertex, graph, parents).length));
  }
}

TEST_CASE("shortest paths: every integer type at its limits, against exact arithmetic") {
  for (int number = 0; number < (on_emulator() ? 3 : 60) * sweep_width(); ++number) {
    check_whole_paths<std::int64_t>(number);
    check_whole_paths<std::uint64_t>(number);
    if (on_emulator()) continue;
    check_whole_paths<std::int8_t>(number);
    check_whole_paths<std::uint8_t>(number);
    check_whole_paths<std::int16_t>(number);
    check_whole_paths<std::uint16_t>(number);
    check_whole_paths<std::int32_t>(number);
    check_whole_paths<std::uint32_t>(number);
  }
}

TEST_CASE("shortest paths: one huge weight does not blur the others") {
  const Roads<double> far{5, {{{0, 1}, 1}, {{0, 2}, 500}, {{1, 2}, 1}, {{2, 3}, -1}, {{0, 4}, 1e18}}};
  CHECK(text(far.paths().parents) == "0 0 1 2 0");
  const Roads<double> cancelling{4, {{{0, 1}, 1e18}, {{1, 2}, 1}, {{2, 3}, -1e18}, {{0, 3}, 2}}};
  CHECK(cancelling.distances().back() == 1);
  for (const double huge : narrow_spread() ? std::vector{1e9} : std::vector{1e9, 1e18, 1e300}) {
    for (const double way_in : {huge, -huge}) {
      Roads<double> behind{3, {{{0, 1}, way_in}, {{1, 0}, 2 * huge}, {{1, 2}, 1e-9}, {{2, 1}, -0.9e-9}}};
      CHECK(behind.distances() == std::vector<double>{0, way_in, way_in});
      behind.edges[{2, 1}] = -1.000001e-9;
      CHECK_THROWS_AS(std::ignore = behind.paths(), InvalidValue);
    }
  }
}

template <class T>
Roads<T> grid_of(Index side, const std::function<T(Index, Index)>& weight) {
  Roads<T> grid{side * side};
  for (Index i = 0; i < grid.size; ++i) {
    for (const Index j : {i % side + 1 < side ? i + 1 : grid.size, i + side}) {
      if (j >= grid.size) continue;
      grid.edges[{i, j}] = weight(i, j);
      grid.edges[{j, i}] = weight(j, i);
    }
  }
  return grid;
}

template <class T>
void check_heights(Index side) {
  Random random(seed_for("heights", 0));
  std::vector<double> height(side * side);
  for (double& own : height) own = static_cast<double>(random.between(1, 1 << 30)) / 7 * random.pick({1.0, 1e-6});
  auto grid = grid_of<T>(side, [&](Index i, Index j) { return static_cast<T>(height[j] - height[i]); });
  const double error = std::numeric_limits<T>::epsilon() * 0x1p30 * static_cast<double>(side);
  const auto paths = grid.paths();
  if (backend() == BackendKind::cpu) CHECK(paths.relaxations < 8 * std::ssize(grid.edges));
  const auto distances = paths.distances.tuples().values;
  REQUIRE(std::ssize(distances) == grid.size);
  for (Index v = 0; v < grid.size; ++v) CHECK(std::abs(distances[v] - (height[v] - height[0])) <= error);
  T& last = grid.edges.rbegin()->second;
  last -= std::abs(last) * 64 * std::numeric_limits<T>::epsilon();
  CHECK_THROWS_AS(std::ignore = grid.paths(), InvalidValue);
}

TEST_CASE("shortest paths: a cycle that is zero within its own rounding is not negative") {
  const Roads<double> cycle{4, {{{0, 1}, 100}, {{1, 2}, 0.1}, {{2, 3}, 0.1}, {{3, 1}, -0.2}}};
  CHECK(cycle.distances() == std::vector<double>{0, 100, 100.1, 100.2});
  const Roads<double> below{4, {{{0, 1}, 100}, {{1, 2}, -0.1}, {{2, 3}, -0.2}, {{3, 1}, 0.3}}};
  CHECK(below.distances() == std::vector<double>{0, 100, 99.9, 99.7});
  CHECK(text(below.paths().parents) == "0 0 1 2");
  check_heights<double>(on_emulator() ? 3 : 60);
  if (!on_emulator()) check_heights<float>(30);
}

TEST_CASE("shortest paths: an infinite weight closes its edge, and an infinite sum is an error") {
  Roads<double> line{4, {{{0, 1}, 1}, {{1, 2}, kClosed}, {{2, 3}, 1}}};
  CHECK(text(line.paths().distances) == "0 1 . .");
  CHECK(text(line.paths().parents) == "0 0 . .");
  line.edges[{2, 2}] = -1;
  CHECK(text(line.paths().distances) == "0 1 . .");
  for (const double weight : {1e308, -1e308}) {
    const Roads<double> beyond{3, {{{0, 1}, weight}, {{1, 2}, weight}}};
    CHECK_THROWS_WITH_AS(std::ignore = beyond.paths(), doctest::Contains("overflows"), InvalidValue);
  }
  const Roads<double> unused{3, {{{0, 1}, 1e308}, {{1, 2}, 1e308}, {{0, 2}, 1}}};
  CHECK(unused.distances() == std::vector<double>{0, 1e308, 1});
}

/// Relaxations for each edge. It checks Bellman's equations too.
double work_on(const Roads<double>& graph) {
  const Matrix<double> A = graph.matrix();
  const auto paths = shortest_paths(A);
  Vector<double> relaxed = vxm(paths.distances, A, min_plus<double>);
  relaxed.set(0, 0);
  CHECK(paths.distances.nvals() == graph.size);
  CHECK(relaxed.tuples().values == paths.distances.tuples().values);
  return static_cast<double>(paths.relaxations) / static_cast<double>(A.nvals());
}

TEST_CASE("shortest paths: the work on a grid stays near linear whatever the spread" * doctest::skip(on_emulator())) {
  Random random(seed_for("grid work", 0));
  const auto usual = [&] { return static_cast<double>(random.between(1, 1000)); };
  const auto work = [](const auto& weight) {
    return work_on(grid_of<double>(150, [&](Index, Index) { return weight(); }));
  };
  Roads<double> grid = grid_of<double>(150, [&](Index, Index) { return usual(); });
  const double plain = work_on(grid);
  grid.edges[{5000, 5001}] = 1e12;
  CHECK(work_on(grid) < 2 * plain);
  CHECK(work([&] { return random.one_in(10) ? 1e12 : usual(); }) < 4);
  CHECK(work([&] { return usual() * random.pick({1.0, 1e9}); }) < 4);
  CHECK(work([&] { return std::pow(1e30, usual() / 1000); }) < 4);
  CHECK(work([&] { return random.chance(0.4) ? 0 : usual(); }) < 4);
}

TEST_CASE("shortest paths: the work on a chain with shortcuts stays near linear") {
  const Index n = on_emulator() ? 30 : 5000;
  Roads<double> chain{n};
  Roads<double> with_hub{2 * n + 1};
  for (Index k = 1; k < n; ++k) {
    chain.edges[{0, k}] = static_cast<double>(2 * k);
    chain.edges[{k - 1, k}] = with_hub.edges[{k - 1, k}] = 1;
    with_hub.edges[{k, n}] = static_cast<double>(10 * n - 2 * k);
  }
  for (Index k = 1; k <= n; ++k) with_hub.edges[{n, n + k}] = 1;
  CHECK(work_on(chain) < 8);
  CHECK(work_on(with_hub) < 8);
  // On a GPU a round costs so much that Bellman-Ford rightly gets more of the work.
  if (backend() != BackendKind::cpu) return;
  chain.edges[{n - 2, n - 1}] = -1;
  CHECK(work_on(chain) < 24);
  // With differences of heights added, the far end seems nearest.
  for (auto& [ends, weight] : chain.edges) weight -= 3 * static_cast<double>(ends.second - ends.first);
  CHECK(work_on(chain) < 24);
}

TEST_CASE("shortest paths: many vertices wait far off, and some of them are overtaken") {
  // More of them than the grid has threads. The end of a chain leads to every other one.
  const Index waiting = backend() == BackendKind::gpu ? 400000 : 6000;
  constexpr Index kChain = 6;
  Roads<double> graph{kChain + waiting};
  for (Index k = 1; k < kChain; ++k) {
    graph.edges[{0, k}] = static_cast<double>(2 * k);
    graph.edges[{k - 1, k}] = 1;
  }
  for (Index k = kChain; k < graph.size; ++k) {
    graph.edges[{0, k}] = static_cast<double>(1 + k % 3) * 1e6;
    if (k % 2 == 0) graph.edges[{kChain - 1, k}] = k % 4 == 0 ? 1 : 1.5e6;
    if (k % 100 == 0) graph.edges[{k - 1, k}] = 1;
  }
  const Matrix<double> A = graph.matrix();
  const auto start = Vector<double>::from_pattern(graph.size, {0}, 0, A.context());
  const Vector<double> plain = propagate(start, A, min_plus<double>);
  for (const double width : {0.0, 2.0}) {
    const Vector<double> banded =
        propagate(start, A, min_plus<double>, experimental::adaptive_near_far(identity<double>, width));
    CHECK(banded.tuples().values == plain.tuples().values);
  }
}

}  // namespace
}  // namespace rig::test
