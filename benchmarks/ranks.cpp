// What a distributed context costs on one rank, and what one rank of eight has to do.
#include <fmt/core.h>

#include "benchmarks/groups.hpp"
#include "benchmarks/turns.hpp"
#include "graphblas/distributed/halo.hpp"
#include "graphblas/io/drawn_graph.hpp"

namespace rig::bench {
namespace {

constexpr int kRankIterations = 20;

Vector<float> scores_of(const Matrix<bool>& A) {
  return pagerank<float>(A, {.tolerance = 0, .iterations = kRankIterations}).scores;
}

struct Timed {
  double milliseconds;
  std::vector<float> answer;
};

std::array<Timed, 3> time_calls(const std::string& graph, const Context& context) {
  const Matrix<bool> pattern = generate_graph(graph, context);
  const Matrix<float> A = with_random_values<float>(pattern);
  const Vector<float> x = random_vector<float>(A.ncols(), context);
  const Index source = choose_sources(pattern).front();
  Vector<float> y(A.nrows(), context);
  Vector<int> levels(A.nrows(), context);
  return {Timed{time_steady([&] { y = mxv(A, x, plus_times<float>); }), to_host(y)},
          Timed{time_median([&] { y = scores_of(pattern); }) / kRankIterations, to_host(y)},
          Timed{time_warm([&] { levels = bfs(pattern, {.source = source}).levels; }), to_host<float>(levels, -1)}};
}

/// The median over some calls, after one that is not counted.
double time_share(Turns& turns, int runs, const std::function<void()>& call) {
  call();
  std::vector<double> times(runs);
  for (double& time : times) {
    const double before = turns.busy();
    call();
    time = turns.busy() - before;
  }
  return median(times);
}

/// Packs what the others need of x, and lays out the halo's values.
void fetch_halo(const Matrix<bool>& A, const Vector<float>& x) {
  using namespace detail;
  Cluster& cluster = Cluster::of(A.context());
  cluster.together("mxv", [&] {
    const Halo halo = halo_of(cluster, *share_of(Access::object(A)));
    (void)halo.fetcher->fetch(cluster, entries_of(share_of(Access::object(x))->block));
  });
}

}  // namespace

void measure_one_rank(const Run& run, const std::string& graph) {
  const auto plain = time_calls(graph, separate_context());
  in_turns(1, [&](const Context& cluster, Turns& /*turns*/) {
    const auto alone = time_calls(graph, cluster);
    const auto add = [&](std::size_t call, const std::string& name, double target) {
      require(close(alone.at(call).answer, plain.at(call).answer, 1e-3), name + " on one rank on " + graph);
      run.report.add({"One rank: " + name,
                      graph,
                      alone.at(call).milliseconds,
                      "a plain context",
                      plain.at(call).milliseconds,
                      {target}});
    };
    add(0, "mxv float", 1 / 1.1);
    add(1, "PageRank, one iteration", 1 / 1.1);
    add(2, "BFS", 0);
  });
}

void measure_share(const Run& run, const std::string& graph) {
  constexpr int kRanks = 8;
  in_turns(kRanks, [&](const Context& cluster, Turns& turns) {
    turns.frugal = true;
    const Matrix<bool> A = detail::io::generate_in_bands(graph, detail::io::kBandEntries / kRanks, cluster);
    const Vector<float> x = random_vector<float>(A.ncols(), cluster);
    const double sum = reduce(Vector<float>(mxv(A, x, plus_second<float>)), plus<double>);
    const double by_degree =
        reduce(Vector<double>(ewise_mult(Vector<int>(mxv(A, x, plus_pair<int>)), x, times<double>)), plus<double>);
    plan_mxv<float>(A, {.values = false});
    turns.frugal = false;

    Vector<float> y(A.nrows(), cluster);
    const double product = time_share(turns, 7, [&] { y = mxv(A, x, plus_second<float>); });
    const double planned_sum = reduce(y, plus<double>);
    const std::int64_t sent = cluster.counters().sent_bytes;
    fetch_halo(A, x);
    const auto bytes = static_cast<double>(cluster.counters().sent_bytes - sent);
    const double packing = time_share(turns, 7, [&] { fetch_halo(A, x); });
    const double iteration = time_share(turns, 1, [&] { y = scores_of(A); }) / kRankIterations;
    require(close<double, double>({sum, planned_sum, reduce(y, plus<double>)}, {by_degree, by_degree, 1}, 1e-3),
            "a share of " + graph);
    const auto entries = A.nvals();
    if (cluster.rank() > 0) return;

    const auto own = detail::collective::block_of(detail::Access::object(A)).nvals();
    const std::string name = fmt::format("One of {} ranks: ", kRanks);
    run.report.add({.operation = name + "mxv float, packing included",
                    .input = graph,
                    .milliseconds = product,
                    .note = fmt::format("{} of {} entries; peak {} GB", own, entries,
                                        figure(static_cast<double>(cluster.counters().peak_bytes) / 1e9))});
    run.report.add({.operation = name + "packing",
                    .input = graph,
                    .milliseconds = packing,
                    .note = fmt::format("{} MB sent", figure(bytes / 1e6))});
    run.report.add({.operation = name + "PageRank, one iteration", .input = graph, .milliseconds = iteration});
  });
}

}  // namespace rig::bench
