// Louvain and Leiden, against the definition of modularity and the quality of a plain sequential Louvain.
#include <limits>
#include <numeric>

#include "tests/algorithms/networks.hpp"

namespace rig::test {
namespace {

/// The heavier of the two directions. A loop has twice its weight, so that a row sums to its vertex's degree.
using Ties = std::vector<std::map<Index, double>>;

Ties ties_of(const Network& network, bool weighted) {
  Ties ties(network.n);
  network.for_arcs([&](const Arc& arc) {
    const double weight = (weighted ? arc.weight : 1) * (arc.from == arc.to ? 2 : 1);
    double& tie = ties[arc.from][arc.to];
    ties[arc.to][arc.from] = tie = std::max(tie, weight);
  });
  return ties;
}

double modularity_by_hand(const Ties& ties, const std::vector<Index>& labels, double resolution) {
  double total = 0;
  double inside = 0;
  std::vector<double> volumes(ties.size());
  for (std::size_t v = 0; v < ties.size(); ++v) {
    for (const auto& [u, weight] : ties[v]) {
      total += weight;
      volumes[labels[v]] += weight;
      inside += labels[u] == labels[v] ? weight : 0;
    }
  }
  if (total == 0) return 0;
  double modularity = inside / total;
  for (const double volume : volumes) modularity -= resolution * (volume / total) * (volume / total);
  return modularity;
}

/// Moves one vertex after another to its best community, until none moves.
std::vector<Index> moved_in_turn(const Ties& ties, double resolution) {
  const Index n = std::ssize(ties);
  std::vector<Index> labels(n);
  std::iota(labels.begin(), labels.end(), 0);
  std::vector<double> degrees(n);
  for (Index v = 0; v < n; ++v) {
    for (const auto& tie : ties[v]) degrees[v] += tie.second;
  }
  const double total = std::accumulate(degrees.begin(), degrees.end(), 0.0);
  std::vector<double> volumes = degrees;
  std::vector<double> links(n);
  for (bool moved = total > 0; std::exchange(moved, false);) {
    for (Index v = 0; v < n; ++v) {
      for (const auto& [u, weight] : ties[v]) links[labels[u]] += u == v ? 0 : weight;
      volumes[labels[v]] -= degrees[v];
      const auto gain = [&](Index label) { return links[label] - resolution * degrees[v] * volumes[label] / total; };
      Index best = labels[v];
      for (const auto& tie : ties[v]) {
        if (gain(labels[tie.first]) > gain(best) + 1e-9 * degrees[v]) best = labels[tie.first];
      }
      for (const auto& tie : ties[v]) links[labels[tie.first]] = 0;
      moved = moved || best != labels[v];
      volumes[labels[v] = best] += degrees[v];
    }
  }
  return labels;
}

/// The modularity that it reaches. A community keeps the number of a vertex, so the graph keeps its size.
double sequential_louvain(Ties ties, double resolution) {
  for (double reached = -std::numeric_limits<double>::infinity();;) {
    const std::vector<Index> labels = moved_in_turn(ties, resolution);
    const double modularity = modularity_by_hand(ties, labels, resolution);
    if (modularity <= reached + 1e-9) return reached;
    reached = modularity;
    Ties merged(ties.size());
    for (std::size_t v = 0; v < ties.size(); ++v) {
      for (const auto& [u, weight] : ties[v]) merged[labels[v]][labels[u]] += weight;
    }
    ties = std::move(merged);
  }
}

/// Checks all that both promise, and that they come within `slack` of the sequential modularity.
void check_communities(const Network& network, const Matrix<double>& A, const LouvainOptions& options, double slack) {
  const Ties ties = ties_of(network, options.weighted);
  const double sequential = sequential_louvain(ties, options.resolution);
  for (const bool refined : {false, true}) {
    INFO(std::string(refined ? "leiden" : "louvain"), ", seed ", options.seed, ", resolution ", options.resolution,
         ", weighted: ", options.weighted);
    const LouvainResult found = refined ? leiden(A, options) : louvain(A, options);
    const std::vector<Index> labels = found.labels.tuples().values;
    REQUIRE(std::ssize(labels) == network.n);
    CHECK((labels == by_smallest(labels)));
    CHECK(std::abs(found.modularity - modularity_by_hand(ties, labels, options.resolution)) < 1e-10);
    CHECK(found.modularity >= sequential - slack);
    if (refined)
      CHECK((labels == pieces_of(network, [&](const Arc& arc) { return labels[arc.from] == labels[arc.to]; })));
  }
}

/// Vertex v is in group v % groups. It has `inside` arcs into its own, and `outside` to anywhere.
Network planted_network(int number, Index groups, Index size, Index inside, Index outside) {
  const std::uint64_t seed = seed_for("planted", number);
  Random random(seed);
  Network network{fmt::format("planted, seed {}", seed), groups * size};
  for (Index v = 0; v < network.n; ++v) {
    for (Index k = 0; k < inside; ++k) network.add(v, v % groups + groups * random.between(0, size - 1));
    for (Index k = 0; k < outside; ++k) network.add(v, random.between(0, network.n - 1));
  }
  return network;
}

TEST_CASE("communities: the modularity of small graphs, with weights, loops, directions and resolutions") {
  constexpr double kSlack = 0.1;  // In a small graph one vertex counts for much.
  std::uint64_t seed = run_seed();
  for_networks(small_networks(), [&](const Network& network, const Matrix<double>& A) {
    check_communities(network, A, {.seed = ++seed}, kSlack);
    if (backend() == BackendKind::emulator) return;
    const double resolution = std::array{0.0, 0.5, 1.0, 3.0}.at(seed % 4);
    check_communities(network, A, {.resolution = resolution, .seed = seed, .weighted = seed % 5 < 2}, kSlack);
  });
}

TEST_CASE("communities: a ring of cliques is cut into its cliques, at any scale of weights" * on_real_devices()) {
  for (const double weight : {1.0, 1e-310, 1e308}) {
    Network ring{"ring of cliques", 48};
    std::vector<Index> cliques;
    for (Index v = 0; v < ring.n; ++v) {
      cliques.push_back(v - v % 6);
      for (Index u = cliques.back(); u < v; ++u) ring.add(u, v, weight);
      ring.add(v, (v + 1) % ring.n, weight);
    }
    INFO("weight ", weight, ", seed ", run_seed());
    for (const LouvainResult& found :
         {louvain(ring.matrix(), {.seed = run_seed()}), leiden(ring.matrix(), {.seed = run_seed()})}) {
      CHECK((found.labels.tuples().values == cliques));
      CHECK(found.modularity == doctest::Approx(15.0 / 16 - 1.0 / 8));
    }
  }
}

TEST_CASE("communities: one edge joins its ends, whatever the seed" * on_real_devices()) {
  const Matrix<double> A = path_network(2, true).matrix();
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    INFO("seed ", seed);
    CHECK(text(louvain(A, {.seed = seed}).labels) == "0 0");
    CHECK(text(leiden(A, {.seed = seed}).labels) == "0 0");
  }
}

TEST_CASE("communities: planted ones, and a long path, are found about as well as in sequence" * on_real_devices()) {
  for (const Network& network :
       {planted_network(0, 10, 60, 6, 1), planted_network(1, 40, 25, 4, 2), path_network(2000, true)}) {
    INFO(network.name);
    check_communities(network, network.matrix(), {.seed = run_seed()}, 0.02);
  }
}

TEST_CASE("communities: a seed repeats, and another gives other ones" * on_real_devices()) {
  const Network network = random_network(30, 500, 2000, true);
  INFO(network.name);
  const Matrix<double> A = network.matrix();
  CHECK(louvain(A, {.seed = 3}).labels == louvain(network.matrix(), {.seed = 3}).labels);
  CHECK(leiden(A, {.seed = 3}).labels == leiden(network.matrix(), {.seed = 3}).labels);
  CHECK(louvain(A, {.seed = 3}).labels != louvain(A, {.seed = 4}).labels);
}

TEST_CASE("communities: those of the real graphs" * with_reference_data()) {
  for_real_networks(
      {"karate.mtx", "foodweb-baydry.konect", "polblogs.mtx.gz", "rajat01.mtx.gz", "facebook_combined.txt.gz"},
      [](const Network& network, const Matrix<double>& A) {
        check_communities(network, A, {.seed = run_seed()}, network.n < 200 ? 0.04 : 0.015);
      });
}

TEST_CASE("communities: arguments that are refused") {
  CHECK_THROWS_AS(louvain(Matrix<double>(2, 3, context())), DimensionMismatch);
  CHECK_THROWS_AS(leiden(Matrix<double>(2, 3, context())), DimensionMismatch);
  for (const double bad : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
    Matrix<double> A(2, 2, context());
    CHECK_THROWS_AS(louvain(A, {.resolution = bad}), InvalidValue);
    A.set(0, 1, bad);
    CHECK_THROWS_AS(louvain(A), InvalidValue);
    CHECK_THROWS_AS(leiden(A), InvalidValue);
    CHECK(louvain(A, {.weighted = false}).labels.nvals() == 2);
  }
}

}  // namespace
}  // namespace rig::test
