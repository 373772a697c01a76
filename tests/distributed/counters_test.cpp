// What the ranks hold and what they send, by their counters.
#include <doctest/doctest.h>

#include <cmath>

#include "graphblas/graphblas.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/peak_meter.hpp"
#include "tests/support/ranks.hpp"

namespace rig::test::counters {
namespace {

constexpr int kRanks = 8;
constexpr Index kSide = 40;
const bool kTooSlow = backend() == BackendKind::emulator;

/// The greatest that any rank finds, of each figure.
using Figures = std::map<std::string, double>;
Figures worst_of(int ranks, const std::function<Figures(const Context&)>& measure) {
  std::vector<Figures> found(ranks);
  std::vector<Context> devices;
  std::generate_n(std::back_inserter(devices), ranks, [] { return make_context({}); });
  on_ranks(devices, [&](const Context& cluster) { found[cluster.rank()] = measure(cluster); });
  Figures worst;
  for (const Figures& figures : found) {
    for (const auto& [name, figure] : figures) worst[name] = std::max(worst[name], figure);
  }
  return worst;
}

Figures peaks_on(const std::string& graph, const Context& cluster) {
  Figures peaks;
  const auto measure = [&](const std::string& name, const std::function<void()>& call) {
    const PeakMeter meter(cluster);
    call();
    peaks[name] = meter.bytes();
  };
  Matrix<bool> A(0, 0, cluster);
  measure("generating", [&] { A = generate_graph(graph, cluster); });
  const Index source = Vector<int>(top_k(Vector<int>(reduce_rows(A, plus<int>)), 1)).tuples().indices.front();
  const auto run_algorithms = [&](const std::string& origin) {
    measure("bfs" + origin, [&] { CHECK(bfs(A, {.source = source}).levels.nvals() > A.nrows() / 2); });
    measure("bfs with parents" + origin, [&] { (void)bfs(A, {.source = source, .parents = true}); });
    measure("pagerank" + origin, [&] { (void)pagerank(A, {.iterations = 3}); });
  };
  run_algorithms(", generated");

  // Most of these tuples belong to other ranks, and nothing says that they are symmetric.
  const auto own = A.local_tuples();
  A.clear();
  measure("building",
          [&] { A = Matrix<bool>::from_pattern(A.nrows(), A.ncols(), own.columns, own.rows, true, cluster); });
  run_algorithms(", built");
  return peaks;
}

double most_sent_in_mxv(const std::string& graph) {
  return worst_of(kRanks, [&](const Context& cluster) -> Figures {
    const Matrix<bool> A = generate_graph(graph, cluster);
    const Vector<float> x = apply(Vector<bool>::full(A.ncols(), true, cluster), row_index());
    const std::int64_t before = cluster.counters().sent_bytes;
    const Vector<float> y = mxv(A, x, plus_second<float>);
    return {{"sent", cluster.counters().sent_bytes - before}};
  })["sent"];
}

TEST_CASE("ranks: none of eight needs more than a quarter of one's memory" * doctest::skip(kTooSlow)) {
  for (const std::string& graph : {std::string("kron:16"), "mesh:" + std::to_string(kSide)}) {
    const auto measure = [&](const Context& cluster) { return peaks_on(graph, cluster); };
    const Figures alone = worst_of(1, measure);
    for (const auto& peak : worst_of(kRanks, measure)) {
      INFO(peak.first, " on ", graph);
      CHECK(peak.second / alone.at(peak.first) <= 0.25);
    }
  }
}

TEST_CASE("ranks: mxv sends the halo's values and little else" * doctest::skip(kTooSlow)) {
  // A column lies in the halo of a rank that does not own it if any of its edges ends there.
  const Vector<double> degree = reduce_rows(generate_graph("kron:16", Context::cpu()), plus<double>);
  double scattered = 0;
  for (const double edges : degree.tuples().values) scattered += (1 - 1.0 / kRanks) * (1 - std::exp(-edges / kRanks));

  const std::map<std::string, double> halos{{"kron:16", scattered},
                                            {"mesh:" + std::to_string(kSide), 2 * kSide * kSide}};
  for (const auto& halo : halos) {
    INFO(halo.first);
    const double ratio = most_sent_in_mxv(halo.first) / (halo.second * sizeof(float));
    CHECK(ratio > 0.9);
    CHECK(ratio <= 1.2);
  }
}

}  // namespace
}  // namespace rig::test::counters
