// One attention layer over a graph, with features stored in Half and every sum taken in float.
// A vertex scores its neighbours (SDDMM), turns the scores into weights (softmax), and mixes their values (SpMM).
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <graphblas/graphblas.hpp>
#include <limits>
#include <random>
#include <vector>

namespace {

using rig::Half, rig::Index, rig::Matrix, rig::Vector;

constexpr Index kWidth = 16;

// clang-format off
RIG_STRUCT(Exponential,
  float scale;
  float operator()(float score, float highest) const { return std::exp(scale * (score - highest)); });
// clang-format on

Matrix<Half> attend(const Matrix<bool>& graph, const Matrix<Half>& Q, const Matrix<Half>& K, const Matrix<Half>& V) {
  Matrix<float> scores(graph.nrows(), graph.ncols(), graph.context());
  scores(structure(graph)) = mxm(Q, transposed(K), rig::plus_times<float>);

  // Taking off each row's highest score keeps the exponentials from overflowing.
  const Exponential exponential{1 / std::sqrt(static_cast<float>(Q.ncols()))};
  const Vector<float> highest = reduce_rows(scores, rig::max<float>);
  scores = apply(scores, by_row(highest), exponential);
  const Vector<float> sums = reduce_rows(scores, rig::plus<float>);
  const Matrix<Half> weights = apply(scores, by_row(sums), rig::divide<float>);

  return mxm(weights, V, rig::plus_times<float>);
}

/// A full matrix of numbers from -1 to 1.
Matrix<Half> random_features(Index vertices, std::mt19937& random) {
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::vector<Index> rows;
  std::vector<Index> columns;
  std::vector<Half> values;
  for (Index k = 0; k < vertices * kWidth; ++k) {
    rows.push_back(k / kWidth);
    columns.push_back(k % kWidth);
    values.emplace_back(uniform(random));
  }
  return Matrix<Half>::from_tuples(vertices, kWidth, rows, columns, values);
}

/// The same layer as plain loops in double, by row and then by column.
std::vector<double> attend_plainly(const Matrix<bool>& graph, const std::vector<Half>& q, const std::vector<Half>& k,
                                   const std::vector<Half>& v) {
  const auto edges = graph.tuples();
  std::vector<double> mixed(v.size());
  std::vector<double> sums(graph.nrows());
  for (std::size_t edge = 0; edge < edges.rows.size(); ++edge) {
    const Index i = edges.rows[edge];
    const Index j = edges.columns[edge];
    double score = 0;
    for (Index f = 0; f < kWidth; ++f) score += q[i * kWidth + f] * k[j * kWidth + f];
    const double weight = std::exp(score / std::sqrt(kWidth));
    sums[i] += weight;
    for (Index f = 0; f < kWidth; ++f) mixed[i * kWidth + f] += weight * v[j * kWidth + f];
  }
  for (std::size_t slot = 0; slot < mixed.size(); ++slot) mixed[slot] /= sums[slot / kWidth];
  return mixed;
}

}  // namespace

int main() try {
  // Every vertex of a mesh has neighbours, so the result is full.
  const Matrix<bool> graph = rig::generate_graph("mesh:8");
  std::mt19937 random(1);
  const Matrix<Half> Q = random_features(graph.nrows(), random);
  const Matrix<Half> K = random_features(graph.nrows(), random);
  const Matrix<Half> V = random_features(graph.nrows(), random);

  const std::vector<Half> mixed = attend(graph, Q, K, V).tuples().values;
  const std::vector<double> expected = attend_plainly(graph, Q.tuples().values, K.tuples().values, V.tuples().values);
  if (mixed.size() != expected.size()) return EXIT_FAILURE;

  // The weights and the result are each rounded to Half once, and no value is above 1.
  const double tolerance = std::numeric_limits<Half>::epsilon();
  const bool right = std::ranges::equal(mixed, expected, [&](Half x, double y) { return std::abs(x - y) < tolerance; });
  std::printf("%ld vertices attend along %ld edges: %s %.1e of the result in double\n", graph.nrows(), graph.nvals(),
              right ? "within" : "NOT within", tolerance);
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const rig::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
