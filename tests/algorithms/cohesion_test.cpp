// k-truss, clustering, communities, and PageRank's weights and personalization, against their definitions.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <set>

#include "graphblas/algorithms/clustering.hpp"
#include "graphblas/algorithms/communities.hpp"
#include "graphblas/algorithms/k_truss.hpp"
#include "graphblas/algorithms/pagerank.hpp"
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

using Edges = std::set<std::pair<Index, Index>>;

/// Some are 0, and still edges.
double weight_of(Index i, Index j) { return static_cast<double>((i + 2 * j) % 4); }

struct Sample {
  std::string name;
  Index n;
  Edges edges = {};

  /// In how many directions two distinct vertices are joined.
  [[nodiscard]] int links(Index i, Index j) const {
    return i == j ? 0 : static_cast<int>(edges.count({i, j}) + edges.count({j, i}));
  }

  [[nodiscard]] Matrix<double> matrix(const Context& where) const {
    Matrix<double> A(n, n, where);
    for (const auto& [i, j] : edges) A.set(i, j, weight_of(i, j));
    return A;
  }
};

Sample random_sample(unsigned seed, Index n, bool symmetric) {
  std::mt19937 random(seed);
  Sample sample{"random, seed " + std::to_string(seed), n};
  for (Index k = 0; k < 4 * n; ++k) {
    const auto i = static_cast<Index>(random() % n);
    // Favouring low numbers gives hubs, and trusses that peel over several rounds.
    const auto j = static_cast<Index>(random() % n);
    const Index end = std::min(j, static_cast<Index>(random() % n));
    sample.edges.emplace(i, end);
    if (symmetric) sample.edges.emplace(end, i);
  }
  return sample;
}

std::vector<Sample> samples() {
  const bool tiny = backend() == BackendKind::emulator;
  const Index n = tiny ? 10 : 100;
  Sample star{"star", n};
  Sample path{"path", n};
  for (Index v = 1; v < n; ++v) {
    star.edges.emplace(0, v);
    path.edges.emplace(v - 1, v);
  }
  std::vector<Sample> result = {
      {"no vertices", 0},
      {"no edges", 3},
      {"one vertex", 1},
      {"one loop", 1, {{0, 0}}},
      {"loops", 4, {{0, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {3, 3}}},
      {"disconnected", 9, {{1, 2}, {2, 3}, {3, 1}, {5, 6}, {5, 7}, {5, 8}, {6, 7}, {8, 6}, {8, 7}}},
      star,
      path};
  for (unsigned seed = 0; seed < (tiny ? 1U : 6U); ++seed)
    result.push_back(random_sample(seed, 12 + 5 * Index{seed}, seed % 2 == 1));
  return result;
}

template <class Check>
void for_each_sample(const Check& check) {
  for (const Sample& sample : samples()) {
    INFO(sample.name);
    check(sample, sample.matrix(context()));
    if (backend() == BackendKind::emulator) continue;
    check(sample, sample.matrix(hypersparse_context()));
    check(sample, sample.matrix(untuned_context()));
  }
}

template <class Real>
void check_near(const Vector<Real>& actual, const std::vector<double>& expected, double tolerance) {
  const std::vector<Real> values = actual.tuples().values;
  REQUIRE(values.size() == expected.size());
  for (std::size_t v = 0; v < values.size(); ++v) CHECK(std::abs(values[v] - expected[v]) <= tolerance);
}

Edges plain_truss(const Sample& sample, Index k) {
  Edges kept;
  for (const auto& [i, j] : sample.edges)
    if (i != j) kept.insert({{i, j}, {j, i}});
  for (Edges before; before != kept;) {
    before = kept;
    for (const auto& [i, j] : before) {
      Index triangles = 0;
      for (Index v = 0; v < sample.n; ++v) triangles += before.contains({i, v}) && before.contains({j, v});
      if (triangles < k - 2) kept.erase({i, j});
    }
  }
  return kept;
}

std::vector<double> plain_clustering(const Sample& sample) {
  std::vector<double> result(sample.n);
  for (Index v = 0; v < sample.n; ++v) {
    double degree = 0;
    double links = 0;
    for (Index u = 0; u < sample.n; ++u) degree += sample.links(v, u) > 0;
    for (const auto& [i, j] : sample.edges) links += i != j && sample.links(v, i) > 0 && sample.links(v, j) > 0;
    if (degree > 1) result[v] = links / (degree * (degree - 1));
  }
  return result;
}

std::vector<Index> plain_labels(const Sample& sample, int iterations) {
  std::vector<Index> labels(sample.n);
  std::iota(labels.begin(), labels.end(), Index{0});
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const std::vector<Index> before = labels;
    for (Index v = 0; v < sample.n; ++v) {
      std::vector<int> votes(sample.n);
      for (Index u = 0; u < sample.n; ++u) votes[before[u]] += sample.links(v, u);
      const auto most = std::ranges::max_element(votes);
      if (*most > 0) labels[v] = most - votes.begin();
    }
  }
  return labels;
}

std::vector<double> plain_ranks(const Sample& sample, const PageRankOptions& options) {
  std::vector<double> restart(sample.n, 1);
  if (options.personalization)
    for (Index v = 0; v < sample.n; ++v) restart[v] = options.personalization->get(v).value_or(0);
  const double total = std::accumulate(restart.begin(), restart.end(), 0.0);
  for (double& share : restart) share /= total;
  const auto weight = [&](Index i, Index j) { return options.weighted ? weight_of(i, j) : 1; };
  std::vector<double> degree(sample.n);
  for (const auto& [i, j] : sample.edges) degree[i] += weight(i, j);

  std::vector<double> rank = restart;
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    const std::vector<double> before = rank;
    double stranded = 0;
    for (Index v = 0; v < sample.n; ++v) stranded += degree[v] == 0 ? before[v] : 0;
    for (Index v = 0; v < sample.n; ++v) rank[v] = (1 - options.damping + options.damping * stranded) * restart[v];
    for (const auto& [i, j] : sample.edges)
      if (degree[i] > 0) rank[j] += options.damping * before[i] * weight(i, j) / degree[i];
  }
  return rank;
}

TEST_CASE("cohesion: k_truss keeps what peeling by hand keeps") {
  for_each_sample([](const Sample& sample, const Matrix<double>& A) {
    for (Index k = 2; k <= (backend() == BackendKind::emulator ? 4 : 6); ++k) {
      const Matrix<bool> truss = k_truss(A, {.k = k});
      const auto tuples = truss.tuples();
      Edges kept;
      for (std::size_t e = 0; e < tuples.rows.size(); ++e)
        if (tuples.values[e]) kept.emplace(tuples.rows[e], tuples.columns[e]);
      INFO("k = ", k);
      CHECK(truss.nrows() == sample.n);
      CHECK((kept == plain_truss(sample, k)));
    }
  });
}

TEST_CASE("cohesion: local_clustering counts the links among neighbours") {
  for_each_sample([](const Sample& sample, const Matrix<double>& A) {
    check_near(local_clustering(A), plain_clustering(sample), 1e-14);
  });
}

TEST_CASE("cohesion: label_propagation takes the smallest of the most frequent labels") {
  for_each_sample([](const Sample& sample, const Matrix<double>& A) {
    for (const int iterations : {0, 1, 4})
      CHECK((label_propagation(A, {.iterations = iterations}).tuples().values == plain_labels(sample, iterations)));
  });
}

TEST_CASE("cohesion: pagerank with weights and a personalization") {
  for_each_sample([](const Sample& sample, const Matrix<double>& A) {
    PageRankOptions options{.tolerance = 0, .iterations = 3, .weighted = true};
    check_near(pagerank(A, options).scores, plain_ranks(sample, options), 1e-12);
    if (sample.n == 0) return;
    Vector<double> seeds(sample.n, A.context());
    seeds.set(0, 1);
    seeds.set(sample.n / 2, 3);
    options.personalization = seeds;
    check_near(pagerank<float>(A, options).scores, plain_ranks(sample, options), 1e-5);
    options.weighted = false;
    check_near(pagerank(A, options).scores, plain_ranks(sample, options), 1e-12);
  });
}

TEST_CASE("cohesion: bad arguments") {
  const Matrix<bool> oblong(2, 3, context());
  CHECK_THROWS_AS(k_truss(oblong), DimensionMismatch);
  CHECK_THROWS_AS(local_clustering(oblong), DimensionMismatch);
  CHECK_THROWS_AS(label_propagation(oblong), DimensionMismatch);
  CHECK_THROWS_AS(pagerank(oblong, {.weighted = true}), DimensionMismatch);

  Matrix<double> A(2, 2, context());
  CHECK_THROWS_AS(k_truss(A, {.k = 1}), InvalidValue);
  CHECK_THROWS_AS(label_propagation(A, {.iterations = -1}), InvalidValue);
  CHECK_THROWS_AS(pagerank(A, {.personalization = Vector<double>::full(3, 1, context())}), DimensionMismatch);
  CHECK_THROWS_AS(pagerank(A, {.personalization = Vector<double>(2, context())}), InvalidValue);
  for (const double bad : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
    A.set(0, 1, bad);
    CHECK_THROWS_AS(pagerank(A, {.weighted = true}), InvalidValue);
    CHECK_THROWS_AS(pagerank(A, {.personalization = Vector<double>::full(2, bad, context())}), InvalidValue);
  }
}

TEST_CASE("tool: ktruss, clustering and communities" * on_real_devices()) {
  const std::string triangle_and_edge = "10 20\n20 30\n30 10\n40 50\n";
  const auto out = [&](const std::vector<std::string>& arguments) {
    const ToolRun run = run_tool(arguments, triangle_and_edge);
    REQUIRE_MESSAGE(run.status == 0, run.errors);
    return run.out;
  };
  CHECK(contains(out({"ktruss", "-", "-k", "3", "--json"}), "\"edges\":3,"));
  CHECK(run_tool({"ktruss", "-", "-k", "1"}, triangle_and_edge).status == 2);
  CHECK(contains(out({"clustering", "-", "--undirected", "--json"}), "\"average\":0.6,"));
  CHECK(contains(out({"communities", "-", "--iterations", "2", "--json"}), "\"count\":3,"));
  CHECK(out({"communities", "-", "--iterations", "2", "-o", "-"}) == "10\t10\n20\t10\n30\t10\n40\t40\n50\t50\n");
}

}  // namespace
}  // namespace rig::test
