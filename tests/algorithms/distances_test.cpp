// distances_from, closeness and betweenness, against one search after another.
#include <limits>
#include <numeric>

#include "tests/algorithms/networks.hpp"

namespace rig::test {
namespace {

constexpr double kUnreached = std::numeric_limits<double>::infinity();

/// Bellman and Ford's, with a queue.
std::vector<double> distances_by_hand(const Network& network, Index source, bool weighted) {
  std::vector<double> distance(network.n, kUnreached);
  distance[source] = 0;
  std::vector<Index> queue{source};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Arc& arc : network.out[queue[next]]) {
      const double through = distance[arc.from] + (weighted ? arc.weight : 1);
      if (through >= distance[arc.to]) continue;
      distance[arc.to] = through;
      queue.push_back(arc.to);
    }
  }
  return distance;
}

std::vector<Index> listed_or_all(std::vector<Index> sources, Index n) {
  if (!sources.empty()) return sources;
  sources.resize(n);
  std::iota(sources.begin(), sources.end(), 0);
  return sources;
}

void check_distances(const Network& network, const Matrix<double>& A, const DistancesOptions& options) {
  const std::vector<Index> sources = listed_or_all(options.sources, network.n);
  Matrix<double>::Tuples wanted;
  for (Index row = 0; row < std::ssize(sources); ++row) {
    const std::vector<double> distance = distances_by_hand(network, sources[row], options.weighted);
    for (Index v = 0; v < network.n; ++v) {
      if (distance[v] == kUnreached) continue;
      wanted.rows.push_back(row);
      wanted.columns.push_back(v);
      wanted.values.push_back(distance[v]);
    }
  }
  INFO(sources.size(), " sources, weighted: ", options.weighted);
  const Matrix<double> got = distances_from(A, options);
  CHECK(got.nrows() == std::ssize(sources));
  CHECK(got.ncols() == network.n);
  const auto entries = got.tuples();
  CHECK((entries.rows == wanted.rows && entries.columns == wanted.columns));
  CHECK((entries.values == wanted.values));
}

/// From some sources, those other than v stand for the n - 1 other vertices.
void check_closeness(const Network& network, const Matrix<double>& A, ClosenessOptions options) {
  std::vector<double> others(network.n);
  std::vector<double> reaching(network.n);
  std::vector<double> total(network.n);
  std::vector<double> harmonic(network.n);
  for (const Index source : listed_or_all(options.sources, network.n)) {
    const std::vector<double> distance = distances_by_hand(network, source, options.weighted);
    for (Index v = 0; v < network.n; ++v) {
      others[v] += v == source ? 0 : 1;
      if (v == source || distance[v] == kUnreached) continue;
      ++reaching[v];
      total[v] += distance[v];
      harmonic[v] += distance[v] > 0 ? 1 / distance[v] : 0;
    }
  }
  std::vector<double> wanted(network.n);
  for (Index v = 0; v < network.n; ++v) {
    if (total[v] == 0) continue;
    wanted[v] = reaching[v] / total[v] * reaching[v] / others[v];
    harmonic[v] *= static_cast<double>(network.n - 1) / others[v];
  }
  INFO(options.sources.size(), " listed sources, weighted: ", options.weighted);
  CHECK(misfit(closeness(A, options), wanted, 1e-12) == "");
  options.harmonic = true;
  CHECK(misfit(closeness(A, options), harmonic, 1e-12) == "");
}

/// Brandes's algorithm. A long double counts up to 10^4932 paths.
std::vector<double> betweenness_by_hand(const Network& network, const std::vector<Index>& sources) {
  std::vector<double> scores(network.n);
  for (const Index source : listed_or_all(sources, network.n)) {
    std::vector<Index> level(network.n, -1);
    std::vector<long double> paths(network.n);
    std::vector<long double> dependency(network.n);
    level[source] = 0;
    paths[source] = 1;
    std::vector<Index> queue{source};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Arc& arc : network.out[queue[next]]) {
        if (level[arc.to] < 0) level[queue.emplace_back(arc.to)] = level[arc.from] + 1;
        if (level[arc.to] == level[arc.from] + 1) paths[arc.to] += paths[arc.from];
      }
    }
    for (; queue.size() > 1; queue.pop_back()) {
      const Index v = queue.back();
      for (const Arc& arc : network.out[v]) {
        if (level[arc.to] == level[v] + 1) dependency[v] += paths[v] / paths[arc.to] * (1 + dependency[arc.to]);
      }
      scores[v] += static_cast<double>(dependency[v]);
    }
  }
  return scores;
}

void check_betweenness(const Network& network, const Matrix<double>& A, const BetweennessOptions& options) {
  CHECK(misfit(betweenness(A, options), betweenness_by_hand(network, options.sources), 1e-8) == "");
}

TEST_CASE("distances: from all vertices of small graphs, and from some") {
  for_networks(small_networks(), [](const Network& network, const Matrix<double>& A) {
    for (const bool weighted : {false, true}) {
      check_distances(network, A, {.weighted = weighted});
      if (network.n > 0) check_distances(network, A, {.sources = {network.n - 1, 0, 0}, .weighted = weighted});
    }
  });
}

TEST_CASE("distances: closeness and harmonic centrality of small graphs") {
  for_networks(small_networks(), [](const Network& network, const Matrix<double>& A) {
    check_closeness(network, A, {});
    check_closeness(network, A, {.weighted = true});
    if (network.n > 0) check_closeness(network, A, {.sources = {network.n - 1, 0, 0}});
  });
}

TEST_CASE("distances: several searches meet at a hub of many pieces") {
  const Network star = star_network(600);
  for (const bool weighted : {false, true})
    check_distances(star, star.matrix(context()), {.sources = {0, star.n - 1, 7}, .weighted = weighted});
}

TEST_CASE("distances: more sources than one batch takes" * on_real_devices()) {
  const Network network = random_network(40, 30, 90, false);
  INFO(network.name);
  std::vector<Index> sources(2100);
  for (Index k = 0; k < std::ssize(sources); ++k) sources[k] = k * k % network.n;
  check_distances(network, network.matrix(), {.sources = sources});
  check_closeness(network, network.matrix(), {.sources = sources});
  check_betweenness(network, network.matrix(), {.sources = sources});
}

TEST_CASE("distances: a repeatable context, which searches in another semiring" * on_real_devices()) {
  const Network network = random_network(41, 60, 200, false);
  INFO(network.name);
  const Matrix<double> A = network.matrix(make_context(small_tuning(), {.repeatable = true}));
  for (const bool weighted : {false, true}) check_distances(network, A, {.weighted = weighted});
  check_betweenness(network, A, {});
  CHECK(betweenness(A) == betweenness(A));
  CHECK(closeness(A, {.harmonic = true}) == closeness(A, {.harmonic = true}));
}

TEST_CASE("distances: lengths that are negative or infinite, whole numbers and bools" * on_real_devices()) {
  Network network{"signed", 5};
  for (const Arc& arc : {Arc{0, 1, 4}, {0, 2, 5}, {2, 1, -3}, {1, 3, 1}, {3, 4, kUnreached}})
    network.add(arc.from, arc.to, arc.weight);
  for_networks({network}, [](const Network& given, const Matrix<double>& A) { check_distances(given, A, {}); });
  network.add(1, 2, 2);
  CHECK_THROWS_AS(distances_from(network.matrix()), InvalidValue);  // A negative cycle.

  const Setting s;
  CHECK(text(distances_from(s.matrix<std::int8_t>(". 100 .; . . 100; . . ."), {.sources = {0}})) == "0 100 200");
  CHECK(text(distances_from(s.matrix<bool>(". 0 .; . . 1; . . ."), {.sources = {0}})) == "0 1 2");
}

TEST_CASE("distances: a sample of sources estimates closeness on the same scale" * on_real_devices()) {
  Network clique{"clique", 12};
  for (Index k = 0; k < clique.n * clique.n; ++k) clique.add(k / clique.n, k % clique.n);
  CHECK(misfit(closeness(clique.matrix(), {.samples = 3, .seed = 1}), std::vector<double>(12, 1), 1e-12) == "");
  CHECK(misfit(closeness(clique.matrix(), {.harmonic = true, .samples = 3}), std::vector<double>(12, 11), 1e-12) == "");
  const Matrix<double> path = path_network(30, true).matrix();
  CHECK(closeness(path, {.samples = 99}) == closeness(path));
  CHECK(closeness(path, {.samples = 4, .seed = 1}) == closeness(path, {.samples = 4, .seed = 1}));
  CHECK(closeness(path, {.samples = 4, .seed = 1}) != closeness(path, {.samples = 4, .seed = 2}));
}

TEST_CASE("betweenness: small graphs in several batches, hypersparse too" * on_real_devices()) {
  for_networks(small_networks(),
               [](const Network& network, const Matrix<double>& A) { check_betweenness(network, A, {.batch = 32}); });
}

TEST_CASE("betweenness: a deep grid, from a source whose counts overflow and one whose do not" * on_real_devices()) {
  // Each vertex leads to the three nearest of the next row, so the paths nearly triple with each.
  constexpr Index kWidth = 9;
  Network grid{"grid", 750 * kWidth};
  for (Index v = 0; v + kWidth < grid.n; ++v) {
    for (const Index step : {-1, 0, 1}) {
      if (const Index column = v % kWidth + step; column >= 0 && column < kWidth) grid.join(v, v + kWidth + step);
    }
  }
  for (const Index batch : {1, 3})
    check_betweenness(grid, grid.matrix(), {.sources = {0, grid.n / 2, 5}, .batch = batch});
}

TEST_CASE("distances: the real graphs" * with_reference_data()) {
  for_real_networks({"karate.mtx", "foodweb-baydry.konect", "polblogs.mtx.gz", "wiki-Vote.txt.gz", "rajat01.mtx.gz"},
                    [](const Network& network, const Matrix<double>& A) {
                      std::vector<Index> sources;
                      for (Index v = 0; v < network.n; v += network.n / 8) sources.push_back(v);
                      check_distances(network, A, {.sources = sources});
                      check_closeness(network, A, {.sources = sources});
                      check_betweenness(network, A, {.sources = sources});
                    });
}

TEST_CASE("distances: arguments that are refused") {
  const Matrix<double> oblong(2, 3, context());
  CHECK_THROWS_AS(distances_from(oblong), DimensionMismatch);
  CHECK_THROWS_AS(closeness(oblong), DimensionMismatch);
  Matrix<double> A(2, 2, context());
  CHECK_THROWS_AS(distances_from(A, {.sources = {2}}), IndexOutOfBounds);
  CHECK_THROWS_AS(closeness(A, {.sources = {-1}}), IndexOutOfBounds);
  CHECK_THROWS_AS(closeness(A, {.samples = -1}), InvalidValue);
  CHECK_THROWS_AS(closeness(A, {.sources = {0}, .samples = 1}), InvalidValue);
  for (const double bad : {-1.0, kUnreached, std::nan("")}) {
    A.set(0, 1, bad);
    CHECK_THROWS_AS(closeness(A, {.weighted = true}), InvalidValue);
  }
  CHECK_THROWS_AS(distances_from(A), InvalidValue);
  A.set(1, 0, 1);  // A NaN may not hide beside a number.
  CHECK_THROWS_AS(distances_from(A), InvalidValue);
}

}  // namespace
}  // namespace rig::test
