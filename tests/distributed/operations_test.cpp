// A distributed context gives the answers of a plain one.
#include <doctest/doctest.h>

#include "graphblas/graphblas.hpp"
#include "tests/support/ranks.hpp"

namespace rig::test {
namespace {

/// Calls check(divided, whole) on every rank. The smallest graph leaves some ranks with nothing.
void with_graphs(const std::function<void(const Matrix<bool>&, const Matrix<bool>&)>& check) {
  for (const int ranks : {1, 2, 3, 7}) {
    for (const char* graph : {"kron:2", "kron:6", "mesh:3"}) {
      on_ranks(ranks, [&](const Context& cluster) {
        CAPTURE(ranks);
        CAPTURE(std::string(graph));
        const Matrix<bool> whole = generate_graph(graph, Context::cpu());
        check(whole.to(cluster), whole);
      });
    }
  }
}

template <class T>
bool same_entries(const Matrix<T>& A, const Matrix<T>& B) {
  const auto a = A.tuples();
  const auto b = B.tuples();
  return a.rows == b.rows && a.columns == b.columns && a.values == b.values;
}

template <class T>
bool same_entries(const Vector<T>& u, const Vector<T>& v) {
  const auto a = u.tuples();
  const auto b = v.tuples();
  return a.indices == b.indices && a.values == b.values;
}

/// `compute` makes a matrix or a vector from a graph.
void check_divided(const auto& compute) {
  with_graphs([&](const Matrix<bool>& divided, const Matrix<bool>& whole) {
    CHECK(same_entries(compute(divided), compute(whole)));
  });
}

Matrix<Index> lopsided(const Matrix<bool>& graph) {
  const Matrix<Index> numbered = apply(graph, RIG_LAMBDA((bool, Index i, Index j) { return (3 * i + j) % 7; }));
  return select(numbered, RIG_LAMBDA((Index x) { return x != 2; }));
}

Vector<Index> row_sums(const Matrix<bool>& graph) { return reduce_rows(lopsided(graph), plus<Index>); }

}  // namespace

TEST_CASE("ranks: a divided matrix keeps its entries") {
  check_divided([](const Matrix<bool>& graph) { return graph; });
}

TEST_CASE("ranks: apply and select see true indices") { check_divided(lopsided); }

TEST_CASE("ranks: row sums") { check_divided(row_sums); }

TEST_CASE("ranks: transpose") {
  check_divided([](const Matrix<bool>& graph) { return Matrix<Index>(transposed(lopsided(graph))); });
}

TEST_CASE("ranks: mxv") {
  check_divided([](const Matrix<bool>& graph) {
    return Vector<Index>(mxv(lopsided(graph), row_sums(graph), plus_times<Index>));
  });
}

TEST_CASE("ranks: vxm") {
  check_divided([](const Matrix<bool>& graph) {
    return Vector<Index>(vxm(row_sums(graph), lopsided(graph), plus_times<Index>));
  });
}

TEST_CASE("ranks: mxm") {
  check_divided([](const Matrix<bool>& graph) {
    return Matrix<Index>(mxm(lopsided(graph), lopsided(graph), plus_times<Index>));
  });
}

TEST_CASE("ranks: breadth-first levels") {
  check_divided([](const Matrix<bool>& graph) { return bfs(graph, {.source = 1}).levels; });
}

TEST_CASE("ranks: breadth-first parents") {
  check_divided([](const Matrix<bool>& graph) {
    const auto found = bfs(graph, {.source = 1, .parents = true});
    return Vector<Index>(extract(found.levels, found.parents.tuples().values));
  });
}

TEST_CASE("ranks: components") {
  check_divided([](const Matrix<bool>& graph) { return connected_components(lopsided(graph)); });
}

TEST_CASE("ranks: shortest paths") {
  check_divided([](const Matrix<bool>& graph) { return shortest_paths(lopsided(graph), {.source = 1}).distances; });
}

TEST_CASE("ranks: core numbers") {
  check_divided([](const Matrix<bool>& graph) { return core_numbers(graph); });
}

TEST_CASE("ranks: triangles") {
  with_graphs([](const Matrix<bool>& divided, const Matrix<bool>& whole) {
    CHECK(triangle_count(divided) == triangle_count(whole));
  });
}

TEST_CASE("ranks: PageRank") {
  with_graphs([](const Matrix<bool>& divided, const Matrix<bool>& whole) {
    CHECK(pagerank(divided).scores.get(1).value() == doctest::Approx(pagerank(whole).scores.get(1).value()));
  });
}

TEST_CASE("ranks: one rank's bad index is every rank's error") {
  on_ranks(3, [](const Context& cluster) {
    const Index row = cluster.rank() == 1 ? 9 : cluster.rank();
    CHECK_THROWS_AS((void)Matrix<int>::from_tuples(3, 3, {row}, {0}, {1}, cluster), IndexOutOfBounds);
  });
}

TEST_CASE("ranks: calls that do not match are every rank's error") {
  on_ranks(3, [](const Context& cluster) {
    const auto u = Vector<int>::full(6, 1, cluster);
    const auto diverge = [&] { return cluster.rank() == 1 ? reduce(u, plus<int>) : u.get(0).value(); };
    CHECK_THROWS_AS(diverge(), InvalidValue);
    CHECK(reduce(u, plus<int>) == 6);
  });
}

TEST_CASE("ranks: a rank that has gone ends the job") {
  const auto go_on_alone = [](const Context& cluster) {
    if (cluster.rank() == 0) CHECK_THROWS_AS((void)reduce(Vector<int>::full(6, 1, cluster), plus<int>), DeviceError);
  };
  on_ranks(2, go_on_alone, std::chrono::milliseconds(50));
}

}  // namespace rig::test
