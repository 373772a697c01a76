// k-truss, local clustering and communities. Each is timed once, and checked by what must hold on any graph.
#include <fmt/core.h>

#include "benchmarks/groups.hpp"
#include "graphblas/algorithms/clustering.hpp"
#include "graphblas/algorithms/communities.hpp"
#include "graphblas/algorithms/k_truss.hpp"

namespace rig::bench {
namespace {

/// Times one call on the input, after one on a tiny graph that compiles the kernels which both use.
template <class Algorithm>
auto timed(const Input& input, const Algorithm& algorithm) {
  auto result = algorithm(Input::load("kron:10").pattern);
  const double milliseconds = time_once([&] { result = algorithm(input.pattern); });
  return std::pair{std::move(result), milliseconds};
}

void measure_truss(const Run& run, const Input& input) {
  const auto [truss, time] = timed(input, [](const Matrix<bool>& A) { return k_truss(A, {.k = 4}); });
  const Matrix<bool> in_input = ewise_mult(truss, input.pattern, pair<bool>);
  const Vector<int> degree = reduce_rows(truss, plus<int>);
  require(in_input.nvals() == truss.nvals() && reduce(degree, min<int>) >= 3, "k-truss on " + input.name);
  run.report.add({.operation = "k-truss, k = 4",
                  .input = input.name,
                  .milliseconds = time,
                  .note = fmt::format("{} edges", truss.nvals() / 2)});
}

void measure_clustering(const Run& run, const Input& input) {
  const auto [coefficients, time] = timed(input, [](const Matrix<bool>& A) { return local_clustering(A); });
  const Index n = input.pattern.nrows();
  require(coefficients.nvals() == n && reduce(coefficients, min<double>) >= 0 && reduce(coefficients, max<double>) <= 1,
          "clustering on " + input.name);
  run.report.add({.operation = "Local clustering",
                  .input = input.name,
                  .milliseconds = time,
                  .note = fmt::format("average {:.4g}", reduce(coefficients, plus<double>) / static_cast<double>(n))});
}

void measure_communities(const Run& run, const Input& input) {
  const auto [labels, time] =
      timed(input, [](const Matrix<bool>& A) { return label_propagation(A, {.iterations = 10}); });
  const Index n = input.pattern.nrows();
  require(labels.nvals() == n && reduce(labels, min<Index>) >= 0 && reduce(labels, max<Index>) < n,
          "communities on " + input.name);
  run.report.add({.operation = "Communities, 10 iterations",
                  .input = input.name,
                  .milliseconds = time,
                  .note = fmt::format("{} labels", Vector<bool>::from_pattern(n, labels, true).nvals())});
}

}  // namespace

void measure_cohesion(const Run& run, const Input& input) {
  measure_truss(run, input);
  measure_clustering(run, input);
  measure_communities(run, input);
}

}  // namespace rig::bench
