// Components and shortest paths. Each answer is checked on the device, by what must hold of it.
#include <fmt/core.h>

#include "benchmarks/groups.hpp"
#include "graphblas/algorithms/components.hpp"
#include "graphblas/algorithms/shortest_paths.hpp"

namespace rig::bench {
namespace {

/// The first vertex of degree 3 or more from a fixed start, which is the centre of road:4096.
Index central_source(const Matrix<bool>& A) {
  const Index n = A.nrows();
  const Vector<int> degree = mxv(A, Vector<bool>::full(n, true), plus_pair<int>);
  Index source = (n / 2 + 2048) % n;
  for (int tried = 0; tried < 1000 && degree.get(source).value_or(0) < 3; ++tried) source = (source + 1) % n;
  return source;
}

/// Whether x op y wherever both have an entry.
template <class T, class Op>
bool everywhere(const Vector<T>& x, const Op& op, const Vector<T>& y) {
  return reduce(Vector<bool>(ewise_mult(x, y, op)), logical_and<bool>);
}

void measure_components(const Run& run, const Input& input, Index source) {
  const Matrix<bool>& A = input.pattern;
  Vector<Index> labels(A.nrows());
  const double time = time_warm([&] { labels = connected_components(A); });

  // No edge joins two labels, and the source's label is on just what a search reaches, of which it is the smallest.
  const Vector<Index> lowest = mxv(A, labels, min_second<Index>);
  const Vector<std::int32_t> levels = bfs(A, {.source = source}).levels;
  const Index smallest = reduce(Vector<Index>(apply(levels, row_index())), min<Index>);
  const Vector<Index> alike = select(labels, bind_second(equal<Index>, smallest));
  require(labels.nvals() == A.nrows() && everywhere(labels, equal<Index>, lowest) && labels.get(source) == smallest &&
              alike.nvals() == levels.nvals(),
          "components on " + input.name);
  run.report.add({"Components",
                  input.name,
                  time,
                  "LAGraph (stated)",
                  input.pick({128, 163, 1077, 98}),
                  {0, input.pick({5, 6, 12, 4})}});
}

/// `row` names the measurement, and has its target.
void measure_shortest_paths(const Run& run, const Matrix<float>& A, Index source, Row row) {
  Vector<double> distances(A.nrows());
  double relaxations = 0;
  row.milliseconds = time_warm([&] {
    const auto paths = shortest_paths(A, {.source = source});
    distances = paths.distances;
    relaxations = static_cast<double>(paths.relaxations) / static_cast<double>(A.nvals());
  });

  // Bellman's equations hold, rounded as in the search. The negative weights add up without rounding.
  Vector<double> relaxed = vxm(distances, A, min_plus<double>);
  relaxed.set(source, 0);
  require(distances.get(source) == 0 && relaxed.nvals() == distances.nvals() &&
              everywhere(distances, equal<double>, relaxed),
          row.operation + " on " + row.input);
  row.note = fmt::format("{:.1f} relaxations an edge", relaxations);
  run.report.add(row);
}

/// Weights of which the mean says little, each made from a number in [0, 1).
void measure_hard_weights(const Run& run, const Input& input, Index source) {
  const Matrix<float> noise = with_random_values<float>(input.pattern, 0);
  const auto measure = [&](const std::string& weights, const auto& weight_of) {
    measure_shortest_paths(run, apply(noise, weight_of), source, {"Shortest paths, " + weights, input.name});
  };
  measure("weights of 1 to 1000", RIG_LAMBDA((float x) { return 1 + 999 * x; }));
  measure("a few weights of 1e12", RIG_LAMBDA((float x) { return x < 1e-5F ? 1e12F : 1 + 999 * x; }));
  measure("weights of two scales", RIG_LAMBDA((float x) { return x < 0.5F ? x : 1e9F * x; }));
  measure("weights over 30 orders", RIG_LAMBDA((float x) { return std::pow(1e30F, x); }));
  measure("negative weights",
          RIG_LAMBDA((float x, Index i, Index j) { return std::floor(10 + 10 * x) + static_cast<float>(i % 31 - j % 31); }));
}

/// A chain of unit edges, and an edge of 2k from its start to each vertex k. It takes a round for each.
void measure_chain(const Run& run) {
  for (const Index n : {20000, 200000}) {
    Matrix<float>::Tuples edges;
    for (Index k = 1; k < n; ++k) {
      edges.rows.insert(edges.rows.end(), {k - 1, 0});
      edges.columns.insert(edges.columns.end(), {k, k});
      edges.values.insert(edges.values.end(), {1, static_cast<float>(2 * k)});
    }
    const auto A = Matrix<float>::from_tuples(n, n, edges.rows, edges.columns, edges.values, min<float>);
    measure_shortest_paths(run, A, 0, {"Shortest paths, with shortcuts", fmt::format("chain of {}", n)});
  }
}

}  // namespace

void measure_directed_components(const Run& run, const Input& input) {
  const Matrix<bool>& A = input.pattern;
  Vector<Index> labels(A.nrows());
  const auto call = [&] { labels = connected_components(A); };
  const double first = time_median(call, 1, [&] { A.drop_caches(); });
  const double time = time_warm(call);
  require(everywhere(labels, equal<Index>, connected_components(A, {.search_first = false})),
          "components on " + input.name);
  run.report.add({.operation = "Components of a directed graph",
                  .input = input.name,
                  .milliseconds = time,
                  .target = {0, input.name == "web:8000000:24" ? 12.0 : 0},
                  .note = fmt::format("{} ms without a cached transpose", figure(first))});
}

void measure_paths(const Run& run, const Input& input) {
  const Index source = central_source(input.pattern);
  measure_components(run, input, source);
  measure_shortest_paths(
      run, with_random_values<float>(input.pattern, 1), source,
      {.operation = "Shortest paths, float weights", .input = input.name, .target = {0, input.pick({25, 0, 200, 0})}});
  if (input.name == "kron:22" || input.name == "road:4096") {
    const Input shallower = input.name == "road:4096" ? Input::load("road:1024") : input;  // It would take too long.
    measure_hard_weights(run, shallower, central_source(shallower.pattern));
  }
  if (input.name == "road:4096") measure_chain(run);
}

}  // namespace rig::bench
