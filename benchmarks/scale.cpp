// BFS and PageRank on graphs too large for the host's loops, so their answers are checked by plain products.
#include <fmt/core.h>

#include "benchmarks/groups.hpp"
#include "tests/support/peak_meter.hpp"

namespace rig::bench {
namespace {

constexpr int kIterations = 20;
constexpr Descriptor kPlainPull{.direction = Direction::pull, .repeatable = true};

void add_row(const Run& run, const std::string& name, const std::string& graph, const Matrix<bool>& A, double time,
             double peak, const std::string& remark = "", double target_picoseconds = 0) {
  const double picoseconds = time * 1e9 / static_cast<double>(A.nvals());
  run.report.add({.operation = "At scale: " + name,
                  .input = graph,
                  .milliseconds = time,
                  .target = {0, target_picoseconds * static_cast<double>(A.nvals()) / 1e9},
                  .note = fmt::format("{} ps an entry, peak {} GB{}", figure(picoseconds), figure(peak), remark)});
}

void measure_search(const Run& run, const std::string& graph, const Matrix<bool>& A) {
  const std::vector<Index> sources = choose_sources(A);
  const test::PeakMeter meter(A.context());
  Vector<int> levels = bfs(A, {.source = sources[0]}).levels;
  std::vector<double> times;
  times.reserve(sources.size());
  for (const Index source : sources) times.push_back(time_once([&] { levels = bfs(A, {.source = source}).levels; }));
  const double peak = meter.bytes() / 1e9;

  // Every vertex but the source lies one level beyond its nearest neighbour, and only the true levels do.
  const Vector<int> nearest = mxv(A, levels, min_second<int>, kPlainPull);
  Vector<int> expected = apply(nearest, bind_second(plus<int>, 1));
  expected.set(sources.back(), 0);
  require(distance(levels, expected) == 0, "BFS on " + graph);
  add_row(run, "BFS", graph, A, median(times), peak);
}

/// A is symmetric.
Vector<float> ranks_by_loop(const Matrix<bool>& A) {
  constexpr double kDamping = 0.85;
  const auto n = static_cast<double>(A.nrows());
  auto rank = Vector<float>::full(A.nrows(), static_cast<float>(1 / n), A.context());
  const Vector<int> degree = mxv(A, Vector<bool>::full(A.nrows(), true, A.context()), plus_pair<int>);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const Vector<float> share = ewise_mult(rank, degree, divide<float>);
    const Vector<float> received = mxv(A, share, plus_second<float>, kPlainPull);
    // What no edge carries is spread evenly.
    rank = static_cast<float>((1 - kDamping * reduce(received, plus<double>)) / n);
    rank(accum(plus<float>)) = apply(received, bind_second(times<float>, kDamping));
  }
  return rank;
}

void measure_ranks(const Run& run, const std::string& graph, const Matrix<bool>& A) {
  const auto rank = [](const Matrix<bool>& edges) {
    return pagerank<float>(edges, {.tolerance = 0, .iterations = kIterations}).scores;
  };
  Vector<float> scores(A.nrows(), A.context());
  double first_time = 0;
  double time = 0;
  double peak = 0;
  {
    const test::PeakMeter meter(A.context());
    first_time = time_once([&] { scores = rank(A); });
    time = time_once([&] { scores = rank(A); });
    peak = meter.bytes() / 1e9;
  }
  A.drop_caches();
  require(distance(scores, ranks_by_loop(A)) < 10 * kFloatTolerance, "PageRank on " + graph);
  add_row(run, "PageRank, one iteration", graph, A, time / kIterations, peak,
          fmt::format("; the first call of {} took {} ms", kIterations, figure(first_time)), 7);
}

}  // namespace

void measure_scale(const Run& run, const std::string& graph) {
  const Context context = separate_context();
  Matrix<bool> A = experimental::generate_graph("kron:8", context);  // This loads the kernels.
  const double generating = time_once([&] { A = experimental::generate_graph(graph, context); });
  add_row(run, "generating", graph, A, generating, static_cast<double>(context.counters().peak_bytes) / 1e9,
          fmt::format("; {} entries in {} GB", A.nvals(), figure(static_cast<double>(A.memory_bytes()) / 1e9)));
  measure_search(run, graph, A);
  measure_ranks(run, graph, A);
}

}  // namespace rig::bench
