// The algorithms, with their options by name and by position.
#include <cmath>

#include "expect.hpp"

namespace released {
namespace {

/// A triangle 0 1 2, a tail 2 3, and a lone vertex.
Matrix<int> kite() { return matrix(". 1 1 . .; 1 . 1 . .; 1 1 . 1 .; . . 1 . .; . . . . ."); }

void paths() {
  const Matrix<int> A = matrix(". 4 3 .; . . -2 .; . . . .; . . . .");
  const auto [levels, parents] = rig::bfs(kite(), {.source = 3, .parents = true});
  static_assert(std::is_same_v<decltype(levels), const Vector<std::int32_t>>);
  EXPECT_VECTOR("2 2 1 0 .", levels);
  EXPECT_VECTOR("2 2 3 3 .", parents);
  const rig::BfsResult search = rig::bfs(transposed(A), rig::BfsOptions{1, false});
  EXPECT_VECTOR("1 0 . .", search.levels);
  EXPECT(search.parents.nvals() == 0 && rig::bfs(A).levels.nvals() == 3);
  EXPECT_THROWS(rig::IndexOutOfBounds, rig::bfs(A, {.source = 4}));
  EXPECT_THROWS(rig::DimensionMismatch, rig::bfs(matrix("1 1")));

  const rig::ShortestPathsResult<std::int64_t> whole = rig::shortest_paths(A, {.source = 0, .parents = true});
  EXPECT_VECTOR("0 4 2 .", whole.distances);
  EXPECT_VECTOR("0 0 1 .", whole.parents);
  EXPECT(whole.relaxations > 0);
  const rig::ShortestPathsResult<double> real =
      rig::shortest_paths(Matrix<float>(A), rig::ShortestPathsOptions{1, false});
  const auto& [distances, tree, relaxations] = real;
  EXPECT_VECTOR(". 0 -2 .", distances);
  EXPECT(tree.nvals() == 0 && relaxations > 0);
  EXPECT_THROWS(rig::InvalidValue, rig::shortest_paths(matrix(". 1; -2 .")));

  EXPECT_VECTOR("0 0 0 3", rig::connected_components(A));
  EXPECT_VECTOR("0 0 0 0 4", rig::connected_components(kite(), rig::ComponentsOptions{.search_first = false}));
  EXPECT_VECTOR("0 0 4 0 0", rig::betweenness(kite()));
  EXPECT_VECTOR("0 0 3 0 0", rig::betweenness(kite(), {.sources = {0, 3}, .batch = 1}));
  EXPECT_VECTOR("0 0 4 0 0", rig::betweenness(kite(), rig::BetweennessOptions{{}, 5, 7, 2}));
  // One seed draws the same vertices everywhere.
  EXPECT_VECTOR("0 0 3 0 0", rig::betweenness(kite(), {.samples = 2, .seed = 1}));
}

void ranks() {
  const Matrix<int> A = matrix(". 3 1; 1 . .; 1 . .");
  const rig::PageRankResult<double> plain = rig::pagerank(A);
  EXPECT_VECTOR("0.486486 0.256757 0.256757", plain.scores);
  EXPECT(plain.converged && plain.iterations > 1);
  EXPECT_VECTOR("0.486486 0.360135 0.153378", rig::pagerank(A, {.weighted = true}).scores);
  const Vector<double> home = vector(". 2 .");
  EXPECT_VECTOR("0.333333 0.583333 0.0833333", rig::pagerank(A, {.damping = 0.5, .personalization = home}).scores);
  EXPECT_VECTOR("0.333333 0.625 0.0416667", rig::pagerank(A, rig::PageRankOptions{0.5, 1e-12, 500, true, home}).scores);
  const auto [scores, iterations, converged] = rig::pagerank<float>(A, {.tolerance = 0, .iterations = 1});
  static_assert(std::is_same_v<decltype(scores), const Vector<float>>);
  EXPECT(iterations == 1 && !converged && std::abs(scores.get(0).value() - 0.616667F) < 1e-5F);
  EXPECT_THROWS(rig::InvalidValue, rig::pagerank(A, {.damping = 2}));
  EXPECT_THROWS(rig::InvalidValue, rig::pagerank(matrix(". -1; 1 ."), {.weighted = true}));
}

void cohesion() {
  EXPECT(rig::triangle_count(kite()) == 1);
  EXPECT(rig::triangle_count(matrix("1 1 1; . . 1; . . ."), rig::TriangleCountOptions{.order_by_degree = false}) == 1);
  EXPECT_MATRIX(". 1 1 . .; 1 . 1 . .; 1 1 . . .; . . . . .; . . . . .", rig::k_truss(kite()));
  EXPECT(rig::k_truss(kite(), rig::KTrussOptions{.k = 2}).nvals() == 8 && rig::k_truss(kite(), {4}).nvals() == 0);
  EXPECT_THROWS(rig::InvalidValue, rig::k_truss(kite(), {.k = 1}));
  EXPECT_VECTOR("1 1 0.333333 0 0", rig::local_clustering(kite()));
  EXPECT_VECTOR("1 0 0 2 4", rig::label_propagation(kite(), rig::LabelPropagationOptions{.iterations = 1}));
  EXPECT_VECTOR("0 0 0 0 4", rig::label_propagation(kite()));
}

void generated() {
  using rig::experimental::generate_graph;
  EXPECT(rig::experimental::names_generated_graph("kron:4") && !rig::experimental::names_generated_graph("kron.txt"));
  // A name always gives the same graph.
  const auto print = [](const Matrix<bool>& A) {
    const auto tuples = A.tuples();
    Index sum = 0;
    for (std::size_t k = 0; k < tuples.rows.size(); ++k) sum += tuples.rows[k] * tuples.columns[k];
    return std::to_string(A.nrows()) + " " + std::to_string(A.nvals()) + " " + std::to_string(sum);
  };
  const std::string found = print(generate_graph("kron:6")) + ", " + print(generate_graph("urand:6:4")) + ", " +
                            print(generate_graph("road:5")) + ", " +
                            print(generate_graph("mesh:3", rig::Context::cpu()));
  expect(__FILE__, __LINE__, found == "64 762 865742, 64 242 259028, 25 48 6112, 27 316 60684", found);
  EXPECT_THROWS(rig::InvalidValue, generate_graph("kron:x"));
}

}  // namespace

void check_algorithms() {
  paths();
  ranks();
  cohesion();
  generated();
}

}  // namespace released
