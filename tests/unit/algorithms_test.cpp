// BFS, PageRank and triangle counting, against plain loops.
#include <deque>
#include <set>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// Directed, with loops, sinks and isolated vertices; then the generated families.
std::vector<Matrix<bool>> graphs() {
  std::vector<Matrix<bool>> graphs;
  for (const Context& where : {context(), mixed_context()}) {
    Random random(seed_for("graphs", static_cast<int>(graphs.size())));
    Matrix<bool> A(60, 60, where);
    for (int edge = 0; edge < 200; ++edge) A.set(random.between(0, 40), random.between(0, 55), random.one_in(2));
    graphs.push_back(A);
  }
  for (const char* name : {"kron:7", "urand:7:6", "road:9", "mesh:4"})
    graphs.push_back(experimental::generate_graph(name, context()));
  graphs.push_back(Matrix<bool>::full(9, 9, true, context()));
  graphs.emplace_back(5, 5, context());
  graphs.emplace_back(1, 1, context());
  return graphs;
}

Table plain_levels(const Table& graph, Index source) {
  Table levels{{Rank::vector, 1, graph.shape.rows}, TypeCode::int32, {{{0, source}, 0}}};
  for (std::deque queue{source}; !queue.empty(); queue.pop_front()) {
    const Index from = queue.front();
    for (auto edge = graph.entries.lower_bound({from, 0}); edge != graph.entries.lower_bound({from + 1, 0}); ++edge) {
      if (levels.entries.emplace(Cell{0, edge->first.column}, levels.entries.at({0, from}) + 1).second)
        queue.push_back(edge->first.column);
    }
  }
  return levels;
}

void check_parents(const Table& graph, const Table& levels, const Table& parents, Index source) {
  REQUIRE(parents.entries.size() == levels.entries.size());
  for (const auto& [cell, value] : parents.entries) {
    const auto parent = static_cast<Index>(value);
    if (cell.column == source) CHECK(parent == source);
    else
      CHECK((graph.entries.contains({parent, cell.column}) &&
             levels.entries.at({0, parent}) + 1 == levels.entries.at(cell)));
  }
}

TEST_CASE("bfs finds the levels and valid parents") {
  for (const Matrix<bool>& A : graphs()) {
    const Table graph = table_of(A);
    for (const Index source : {Index{0}, A.nrows() / 2, A.nrows() - 1}) {
      INFO(A.nrows(), " vertices and ", A.nvals(), " edges, from ", source);
      const Table levels = plain_levels(graph, source);
      const BfsResult without = bfs(A, {.source = source});
      CHECK(differences(table_of(without.levels), levels) == "");
      CHECK(without.parents.nvals() == 0);
      const BfsResult with = bfs(A, {.source = source, .parents = true});
      CHECK(differences(table_of(with.levels), levels) == "");
      check_parents(graph, levels, table_of(with.parents), source);
    }
  }
}

TEST_CASE("to the algorithms a stored zero is an edge") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix(". 0 0 . .; . . 0 0 .; . . . 1 .; . . . . .; . . . . .");
    CHECK(text(bfs(A).levels) == "0 1 1 2 .");
    CHECK(triangle_count(A) == 2);
  });
}

std::vector<double> plain_ranks(const Table& graph, double damping, int iterations) {
  const auto n = static_cast<double>(graph.shape.rows);
  std::vector<double> degree(graph.shape.rows);
  for (const auto& [edge, value] : graph.entries) ++degree[edge.row];
  std::vector<double> rank(degree.size(), 1 / n);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    double stranded = 0;
    for (std::size_t vertex = 0; vertex < rank.size(); ++vertex) stranded += degree[vertex] == 0 ? rank[vertex] : 0;
    std::vector<double> next(rank.size(), (1 - damping + damping * stranded) / n);
    for (const auto& [edge, value] : graph.entries) next[edge.column] += damping * rank[edge.row] / degree[edge.row];
    rank = next;
  }
  return rank;
}

template <class Real>
void check_scores(const Vector<Real>& scores, const std::vector<double>& expected, double tolerance) {
  const std::vector<Real> actual = scores.tuples().values;
  REQUIRE(actual.size() == expected.size());
  double worst = 0;
  for (std::size_t k = 0; k < actual.size(); ++k) {
    if (const double error = std::abs(actual[k] - expected[k]); !(error <= worst))
      worst = std::isnan(error) ? 1 : error;
  }
  CHECK(worst < tolerance);
}

TEST_CASE("pagerank follows its formula") {
  for (const Matrix<bool>& A : graphs()) {
    INFO(A.nrows(), " vertices and ", A.nvals(), " edges");
    const std::vector<double> expected = plain_ranks(table_of(A), 0.7, 6);
    const auto result = pagerank(A, {.damping = 0.7, .tolerance = 0, .iterations = 6});
    CHECK(result.iterations == 6);
    check_scores(result.scores, expected, 1e-13);
    check_scores(pagerank<float>(A, {.damping = 0.7, .tolerance = 0, .iterations = 6}).scores, expected, 1e-6);
  }
}

TEST_CASE("pagerank stops at its tolerance and counts unused vertices") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix<bool>(". 1 1; . . 1; . . .");
    check_scores(pagerank(A).scores, {0.197580, 0.281551, 0.520869}, 1e-6);
    const auto loose = pagerank(A, {.tolerance = 1e-4});
    CHECK(loose.converged);
    CHECK(loose.iterations == 9);
    CHECK_FALSE(pagerank(A, {.iterations = 2}).converged);
    const auto pair = s.matrix<bool>(". . . 1; . . . .; . . . .; 1 . . .");
    check_scores(pagerank(pair).scores, {10. / 23, 1.5 / 23, 1.5 / 23, 10. / 23}, 1e-6);
  });
}

template <class Real, class Weight>
void check_scaled_ranks(Weight first_row, Weight other_rows) {
  INFO("weights of ", first_row, " and ", other_rows);
  const auto A = Matrix<Weight>::from_tuples(3, 3, {0, 0, 1, 2}, {1, 2, 0, 0},
                                             {3 * first_row, first_row, other_rows, other_rows}, context());
  check_scores(pagerank<Real>(A, {.tolerance = 1e-5, .weighted = true}).scores, {0.486486, 0.360135, 0.153378}, 1e-5);
}

TEST_CASE("weighted pagerank does not depend on the scale of a vertex's weights" *
          doctest::skip(backend() == BackendKind::emulator)) {
  check_scaled_ranks<float>(1e-50, 1e-50);
  // A cast to float would make this weight -0.
  const auto negative = Matrix<double>::from_pattern(2, 2, {0}, {1}, -1e-50, context());
  CHECK_THROWS_AS(pagerank<float>(negative, {.weighted = true}), InvalidValue);
  check_scaled_ranks<float>(1e300, 1e-300);
  check_scaled_ranks<float>(1e38F, 1e-44F);
  check_scaled_ranks<double>(5e307, 1e-320);
  check_scaled_ranks<float>(std::uint64_t{1} << 62U, std::numeric_limits<std::uint64_t>::max());

  const auto A = Matrix<double>::from_tuples(3, 3, {0, 1, 2}, {1, 2, 0}, {1e-50, 1, 0}, context());
  const auto ranks = [&](double seed) {
    return pagerank<float>(A, {.iterations = 9,
                               .weighted = true,
                               .personalization = Vector<double>::from_pattern(3, {0}, seed, context())})
        .scores.tuples()
        .values;
  };
  CHECK(ranks(1)[2] > 0);
  CHECK(ranks(1e-300) == ranks(1));
  CHECK(ranks(1e300) == ranks(1));
}

Index plain_triangles(const Table& graph) {
  std::vector<std::set<Index>> higher(graph.shape.rows);
  for (const auto& [edge, value] : graph.entries) {
    if (edge.row != edge.column) higher[std::min(edge.row, edge.column)].insert(std::max(edge.row, edge.column));
  }
  Index count = 0;
  for (const std::set<Index>& neighbours : higher) {
    for (const Index middle : neighbours) {
      for (const Index last : higher[middle]) count += neighbours.contains(last) ? 1 : 0;
    }
  }
  return count;
}

TEST_CASE("triangle_count ignores directions and loops") {
  for (const Matrix<bool>& A : graphs()) {
    INFO(A.nrows(), " vertices and ", A.nvals(), " edges");
    const Index expected = plain_triangles(table_of(A));
    CHECK(triangle_count(A) == expected);
    CHECK(triangle_count(A, {.order_by_degree = false}) == expected);
  }
  const Index far = Index{1} << 59;
  CHECK(triangle_count(Matrix<bool>::from_pattern(2 * far, 2 * far, {0, 7, far}, {7, far, 0}, true, context())) == 1);
}

TEST_CASE("a wheel has as many triangles as spokes on every run") {
  Random random(seed_for("wheel", 0));
  const int runs = backend() == BackendKind::emulator ? 25 * sweep_width() : 200;
  for (int run = 0; run < runs; ++run) {
    const Index hub = random.between(0, 100);
    const Index stride = random.between(1, 100);  // 101 is prime, so this names every other vertex once.
    const auto rim = [&](Index k) { return (hub + (1 + k % 100) * stride) % 101; };
    Matrix<bool> wheel(101, 101, run % 2 == 0 ? context() : untuned_context());
    for (Index k = 0; k < 100; ++k) {
      wheel.set(hub, rim(k), true);
      wheel.set(rim(k), rim(k + 1), true);
    }
    CHECK(triangle_count(wheel, {.order_by_degree = run % 4 < 2}) == 100);
  }
}

TEST_CASE("the algorithms take a graph without vertices and refuse bad arguments") {
  const Matrix<bool> none(0, 0, context());
  CHECK(triangle_count(none) == 0);
  CHECK(pagerank(none).scores.size() == 0);
  CHECK_THROWS_AS(bfs(none), IndexOutOfBounds);
  const Matrix<bool> oblong(2, 3, context());
  CHECK_THROWS_AS(bfs(oblong), DimensionMismatch);
  CHECK_THROWS_AS(pagerank(oblong), DimensionMismatch);
  CHECK_THROWS_AS(triangle_count(oblong), DimensionMismatch);
  const Matrix<bool> square(2, 2, context());
  CHECK_THROWS_AS(bfs(square, {.source = -1}), IndexOutOfBounds);
  CHECK_THROWS_AS(pagerank(square, {.damping = 1.5}), InvalidValue);
  CHECK_THROWS_AS(pagerank(square, {.tolerance = std::nan("")}), InvalidValue);
}

}  // namespace
}  // namespace rig::test
