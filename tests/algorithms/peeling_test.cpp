// Core numbers and trusses, against peeling one vertex or edge at a time.
#include <limits>

#include "tests/algorithms/networks.hpp"

namespace rig::test {
namespace {

std::vector<Index> cores_by_hand(const Network& network) {
  const std::vector<std::vector<Index>> neighbours = network.neighbours();
  std::vector<Index> degree;
  degree.reserve(network.n);
  for (const std::vector<Index>& list : neighbours) degree.push_back(std::ssize(list));
  std::vector<Index> core(network.n, -1);
  for (Index k = 0, left = network.n; left > 0; ++k) {
    std::vector<Index> going;
    for (Index v = 0; v < network.n; ++v) {
      if (core[v] < 0 && degree[v] <= k) going.push_back(v);
    }
    for (; !going.empty(); --left) {
      const Index v = going.back();
      going.pop_back();
      core[v] = k;
      for (const Index u : neighbours[v]) {
        if (--degree[u] == k) going.push_back(u);
      }
    }
  }
  return core;
}

/// The edges that are left, with the number of triangles on each.
class TrussByHand {
 public:
  explicit TrussByHand(const Network& network) : triangles_(network.n) {
    const std::vector<std::vector<Index>> neighbours = network.neighbours();
    std::vector<Index> marked_by(network.n, -1);
    for (Index u = 0; u < network.n; ++u) {
      for (const Index v : neighbours[u]) marked_by[v] = u;
      for (const Index v : neighbours[u]) {
        Index& count = triangles_[u][v];
        for (const Index w : neighbours[v]) count += marked_by[w] == u ? 1 : 0;
      }
    }
  }

  /// Peels on to a higher k, and gives the entries.
  std::pair<std::vector<Index>, std::vector<Index>> peeled(Index k) {
    std::vector<Cell> weak;
    for_edges([&](Index u, Index v, Index count) {
      if (count < k - 2) weak.push_back({u, v});
    });
    while (!weak.empty()) {
      const auto [u, v] = weak.back();
      weak.pop_back();
      if (triangles_[u].erase(v) + triangles_[v].erase(u) == 0) continue;
      const bool u_is_less = triangles_[u].size() < triangles_[v].size();
      for (const auto& side : triangles_[u_is_less ? u : v]) {
        const Index w = side.first;
        if (!triangles_[u_is_less ? v : u].contains(w)) continue;
        for (const Index end : {u, v}) {
          --triangles_[w][end];
          if (--triangles_[end][w] == k - 3) weak.push_back({end, w});
        }
      }
    }
    std::pair<std::vector<Index>, std::vector<Index>> entries;
    for_edges([&](Index u, Index v, Index /*count*/) {
      entries.first.push_back(u);
      entries.second.push_back(v);
    });
    return entries;
  }

 private:
  template <class Visit>
  void for_edges(const Visit& visit) const {
    for (Index u = 0; u < std::ssize(triangles_); ++u) {
      for (const auto& [v, count] : triangles_[u]) visit(u, v, count);
    }
  }

  std::vector<std::map<Index, Index>> triangles_;
};

void check_cores(const Network& network, const Matrix<double>& A) {
  CHECK((core_numbers(A).tuples().values == cores_by_hand(network)));
}

/// Every k, up to the first that leaves nothing.
void check_trusses(const Network& network, const Matrix<double>& A) {
  TrussByHand wanted(network);
  for (Index k = 2, left = 1; left > 0; ++k) {
    INFO("k = ", k);
    const Matrix<bool> truss = k_truss(A, {.k = k});
    const auto entries = truss.tuples();
    CHECK(truss.nrows() == network.n);
    REQUIRE((std::pair(entries.rows, entries.columns) == wanted.peeled(k)));
    CHECK(std::ranges::count(entries.values, false) == 0);
    left = truss.nvals();
  }
}

/// A tube of triangles, which for k = 4 unravels a ring at a time from its open end, and a clique at the other.
Network tube_network(Index rings, Index leaves_of_hub) {
  constexpr Index kAround = 6;
  Network tube{fmt::format("tube, and a hub with {} leaves", leaves_of_hub), rings * kAround + leaves_of_hub};
  for (Index v = 0; v < rings * kAround; ++v) {
    const Index beside = v - v % kAround + (v + 1) % kAround;
    tube.add(v, beside);
    for (const Index above : {v - kAround, beside - kAround}) {
      if (above >= 0) tube.add(above, v);
    }
    for (Index u = 0; v < kAround && u < v; ++u) tube.add(u, v);
  }
  for (Index leaf = rings * kAround; leaf < tube.n; ++leaf) tube.add(leaf, 2);
  return tube;
}

/// Each pair is joined by chance, so that nearly all edges go at one k.
Network even_network(int number, Index n, double chance, Index leaves_of_hub) {
  const std::uint64_t seed = seed_for("even networks", number);
  Random random(seed);
  Network network{fmt::format("even, seed {}", seed), n + leaves_of_hub};
  for (Index v = 0; v < network.n; ++v) {
    if (v >= n || random.one_in(2)) network.add(v, n / 2);
    for (Index u = 0; v < n && u < v; ++u) {
      if (random.chance(chance)) network.add(u, v);
    }
  }
  return network;
}

TEST_CASE("peeling: core numbers of small graphs") { for_networks(small_networks(), check_cores); }

TEST_CASE("peeling: core numbers around a hub of many pieces, which goes before a clique") {
  Network network = even_network(2, 12, 1, 0);
  network.out.resize(network.n = 600);
  for (Index v = 0; v + 1 < network.n; ++v) {
    if (v < 3 || v > 11) network.add(v, network.n - 1);
  }
  for_networks({network}, check_cores);
}

TEST_CASE("peeling: core numbers of larger graphs" * on_real_devices()) {
  for_networks({star_network(3000), path_network(3000, false), random_network(20, 2000, 20'000, false)}, check_cores);
}

TEST_CASE("peeling: every truss of small graphs") { for_networks(small_networks(), check_trusses); }

TEST_CASE("peeling: trusses that unravel slowly or collapse at once, with and without a hub" * on_real_devices()) {
  for_networks({tube_network(40, 0), tube_network(40, 200), even_network(0, 60, 0.4, 0), even_network(1, 50, 0.3, 400)},
               check_trusses);
}

TEST_CASE("peeling: trusses, triangles and jaccard need no room for vertices without edges" * on_real_devices()) {
  constexpr Index kSpread = Index{1} << 50;
  for (const Network& network : {tube_network(5, 0), tube_network(5, 200)}) {
    INFO(network.name);
    const Matrix<double> A = network.matrix();
    const Matrix<double> spread = network.matrix(untuned_context(), kSpread);
    const auto used = slice(0, spread.nrows(), kSpread);
    for (const Index k : {3, 4}) {
      const Matrix<bool> truss = k_truss(spread, {.k = k});
      CHECK(truss.nvals() == k_truss(A, {.k = k}).nvals());
      CHECK(Matrix<bool>(extract(truss, used, used)) == k_truss(A, {.k = k}));
    }
    CHECK(triangle_count(spread) == triangle_count(A));
    CHECK(Matrix<double>(extract(jaccard(spread), used, used)) == jaccard(A));
  }
}

TEST_CASE("peeling: the real graphs" * with_reference_data()) {
  for_real_networks({"polblogs.mtx.gz", "wiki-Vote.txt.gz", "rajat01.mtx.gz", "usroads.mtx.gz"}, check_cores);
  for_real_networks({"karate.mtx", "foodweb-baydry.konect", "polblogs.mtx.gz"}, check_trusses);
}

TEST_CASE("peeling: a matrix that is not square, and a k beyond all counts") {
  CHECK_THROWS_AS(core_numbers(Matrix<double>(2, 3, context())), DimensionMismatch);
  CHECK(k_truss(tube_network(1, 0).matrix(context()), {.k = std::numeric_limits<Index>::max()}).nvals() == 0);
}

}  // namespace
}  // namespace rig::test
