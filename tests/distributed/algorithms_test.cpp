// The algorithms give on a distributed context what they give on a plain one.
#include <doctest/doctest.h>

#include <cmath>

#include "graphblas/graphblas.hpp"
#include "graphblas/io/drawn_graph.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/ranks.hpp"

namespace rig::test::algorithms {
namespace {

using Network = Matrix<Index>;

struct Trial {
  int ranks;
  const char* graph;
  bool directed;
};

/// The smallest graph leaves ranks with nothing.
std::vector<Trial> trials() {
  if (backend() == BackendKind::emulator) return {{3, "kron:4", true}};
  return {{1, "kron:5", true},  {2, "road:7", false}, {3, "kron:7", true},
          {3, "mesh:3", false}, {7, "kron:2", false}, {7, "urand:5:3", true}};
}

Network network_of(const Trial& trial, const Context& where) {
  const Matrix<bool> graph = generate_graph(trial.graph, where);
  if (!trial.directed) return apply(graph, RIG_LAMBDA((bool, Index i, Index j) { return 1 + (i + j) % 7; }));
  const Network numbered = apply(graph, RIG_LAMBDA((bool, Index i, Index j) { return 1 + (3 * i + j) % 7; }));
  return select(numbered, RIG_LAMBDA((Index weight) { return weight != 2; }));
}

bool nearly_equal(double x, double y) { return x == y || std::abs(x - y) <= 1e-9 * std::max(std::abs(y), 1.0); }

template <class T>
bool agree(const Matrix<T>& A, const Matrix<T>& B) {
  const auto a = A.tuples();
  const auto b = B.tuples();
  return a.rows == b.rows && a.columns == b.columns && std::ranges::equal(a.values, b.values, nearly_equal);
}

template <class T>
bool agree(const Vector<T>& u, const Vector<T>& v) {
  const auto a = u.tuples();
  const auto b = v.tuples();
  return a.indices == b.indices && std::ranges::equal(a.values, b.values, nearly_equal);
}

bool agree(std::int64_t x, std::int64_t y) { return x == y; }

void check_on_ranks(const auto& algorithm) {
  for (const Trial trial : trials()) {
    const auto expected = algorithm(network_of(trial, Context::cpu()));
    on_ranks(trial.ranks, [&](const Context& cluster) {
      INFO(std::string(trial.graph), " on ", trial.ranks, " ranks");
      CHECK(agree(algorithm(network_of(trial, cluster)), expected));
    });
  }
}

/// How many vertices but the source are not as far as their parent and the edge from it.
Index wrong_parents(const Network& lengths, const Vector<Index>& distances, const Vector<Index>& parents) {
  const Network from_parent =
      select(lengths, by_column(parents), RIG_LAMBDA((Index, Index parent, Index row, Index) { return row == parent; }));
  const Vector<Index> offered = vxm(distances, from_parent, min_plus<Index>);
  return distances.nvals() - 1 - reduce(Vector<bool>(ewise_mult(offered, distances, equal<Index>)), plus<Index>);
}

TEST_CASE("ranks: a generated graph is the same on any number of ranks and in any number of bands") {
  for (const std::string name : {"kron:2", "kron:5", "urand:5:6", "urand:3:0", "road:1", "road:7", "mesh:3"}) {
    const Matrix<bool> expected = generate_graph(name, Context::cpu());
    for (const int ranks : {1, 3, 7}) {
      on_ranks(ranks, [&](const Context& cluster) {
        INFO(name, " on ", ranks, " ranks");
        CHECK(agree(generate_graph(name, cluster), expected));
        CHECK(agree(detail::io::generate_in_bands(name, 100, cluster), expected));
      });
    }
  }
}

TEST_CASE("ranks: different generated graphs are calls that do not match") {
  on_ranks(2, [](const Context& cluster) {
    CHECK_THROWS_AS((void)generate_graph(cluster.rank() == 0 ? "kron:4" : "urand:4:32", cluster), InvalidValue);
  });
}

TEST_CASE("ranks: bfs") {
  check_on_ranks([](const Network& A) {
    const auto [levels, parents] = bfs(A, {.source = 1, .parents = true});
    CHECK(wrong_parents(apply(A, one<Index>), levels, parents) == 0);
    CHECK(agree(Vector<Index>(bfs(A, {.source = 1}).levels), Vector<Index>(levels)));
    return levels;
  });
}

TEST_CASE("ranks: shortest_paths") {
  check_on_ranks([](const Network& A) {
    const auto found = shortest_paths(A, {.source = 1, .parents = true});
    CHECK(wrong_parents(A, found.distances, found.parents) == 0);
    return found.distances;
  });
  check_on_ranks([](const Network& A) {
    const Matrix<double> shifted = apply(
        A, RIG_LAMBDA((Index weight, Index i, Index j) { return 0.5 * static_cast<double>(weight + 4 * (i % 3 - j % 3)); }));
    return shortest_paths(shifted, {.source = 1}).distances;
  });
}

TEST_CASE("ranks: pagerank") {
  check_on_ranks([](const Network& A) { return pagerank(A, {.tolerance = 1e-3}).scores; });
  check_on_ranks([](const Network& A) {
    const auto restart = Vector<double>::from_pattern(A.nrows(), {0, 2}, 1, A.context());
    return pagerank(A, {.iterations = 3, .weighted = true, .personalization = restart}).scores;
  });
}

TEST_CASE("ranks: triangle_count") {
  check_on_ranks([](const Network& A) { return triangle_count(A); });
  check_on_ranks([](const Network& A) { return triangle_count(A, {.order_by_degree = false}); });
}

TEST_CASE("ranks: connected_components") {
  check_on_ranks([](const Network& A) { return connected_components(A); });
  check_on_ranks([](const Network& A) { return connected_components(A, {.search_first = false}); });
}

TEST_CASE("ranks: core_numbers") {
  check_on_ranks([](const Network& A) { return core_numbers(A); });
}

TEST_CASE("ranks: the other algorithms" * doctest::skip(backend() == BackendKind::emulator)) {
  SUBCASE("strong_components") {
    check_on_ranks([](const Network& A) { return strong_components(A); });
  }
  SUBCASE("local_clustering") {
    check_on_ranks([](const Network& A) { return local_clustering(A); });
  }
  SUBCASE("k_truss") {
    check_on_ranks([](const Network& A) { return k_truss(A, {.k = 4}); });
  }
  SUBCASE("jaccard") {
    check_on_ranks([](const Network& A) { return jaccard(A); });
  }
  SUBCASE("similar_vertices") {
    check_on_ranks([](const Network& A) { return similar_vertices(A, {.top = 2, .memory_limit = 1 << 16}); });
  }
  SUBCASE("label_propagation") {
    check_on_ranks([](const Network& A) { return label_propagation(A, {.iterations = 3}); });
  }
  SUBCASE("louvain") {
    check_on_ranks([](const Network& A) { return louvain(A).labels; });
  }
  SUBCASE("leiden") {
    check_on_ranks([](const Network& A) { return leiden(A).labels; });
  }
  SUBCASE("distances_from") {
    check_on_ranks([](const Network& A) { return distances_from(A, {.sources = {3, 0}}); });
  }
  SUBCASE("closeness") {
    check_on_ranks([](const Network& A) { return closeness(A, {.samples = 3}); });
  }
  SUBCASE("random_walks") {
    check_on_ranks([](const Network& A) { return random_walks(A, {.length = 3}); });
  }
  SUBCASE("eigenvector_centrality") {
    check_on_ranks([](const Network& A) { return eigenvector_centrality(A, {.iterations = 3}).scores; });
  }
  SUBCASE("katz") {
    check_on_ranks([](const Network& A) { return katz(A, {.iterations = 3}).scores; });
  }
  SUBCASE("hits") {
    check_on_ranks([](const Network& A) { return hits(A, {.iterations = 3}).hubs; });
  }
}

TEST_CASE("ranks: betweenness says that it is not distributed") {
  on_ranks(2, [](const Context& cluster) {
    CHECK_THROWS_WITH_AS((void)betweenness(generate_graph("kron:3", cluster)),
                         doctest::Contains("betweenness is not distributed"), InvalidValue);
  });
}

}  // namespace
}  // namespace rig::test::algorithms
