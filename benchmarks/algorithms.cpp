// BFS, PageRank and triangles. Gunrock and LAGraph are not run here: their times are the stated baselines of
// docs/performance.md.
#include <fmt/core.h>

#include <numeric>

#include "benchmarks/groups.hpp"
#include "benchmarks/references.hpp"

namespace rig::bench {
namespace {

/// The loop that a user would write.
Vector<int> levels_by_loop(const Matrix<bool>& A, Index source) {
  Vector<int> level(A.nrows());
  Vector<bool> frontier(A.nrows());
  frontier.set(source, true);
  for (int depth = 0; frontier.nvals() > 0; ++depth) {
    level(structure(frontier)) = depth;
    frontier(~structure(level), replace) = vxm(frontier, A, any_pair<bool>);
  }
  return level;
}

}  // namespace

void measure_bfs(const Run& run, const Input& input) {
  const Matrix<bool>& A = input.pattern;
  const std::vector<Index> sources = choose_sources(A);
  const std::vector<int> expected = run.host_peers ? reference_levels(A, sources.back()) : std::vector<int>{};
  const auto measure = [&](const std::string& name, const auto& search, double target) {
    Vector<int> levels = search(sources[0]);
    const int runs = time_once([&] { levels = search(sources[0]); }) > 50 ? 1 : 3;
    std::vector<double> times;
    for (const Index source : sources) {
      std::vector<double> own(runs);
      for (double& time : own) time = time_once([&] { levels = search(source); });
      times.push_back(median(own));
    }
    require(!run.host_peers || to_host(levels, -1) == expected, name + " on " + input.name);
    run.report.add(
        {name, input.name, median(times), "Gunrock (stated)", input.pick({6.34, 5.39, 747, 16.6}), {0, target}});
  };
  measure("BFS", [&](Index source) { return bfs(A, {.source = source}).levels; }, input.pick({0.5, 0.75, 33, 2}));
  measure(
      "BFS, loop of public calls", [&](Index source) { return levels_by_loop(A, source); },
      input.pick({1.5, 1.5, 400, 10}));
}

void measure_pagerank(const Run& run, const Input& input) {
  constexpr int kIterations = 20;
  const auto rank = [&](int iterations) {
    return pagerank<float>(input.pattern, {.tolerance = 0, .iterations = iterations}).scores;
  };
  require(!run.host_peers || close(to_host(rank(3)), reference_ranks(input.pattern, 3), 1e-3),
          "PageRank on " + input.name);
  const double whole = time_median([&] { rank(kIterations); }, 3);
  run.report.add({"PageRank float, one iteration",
                  input.name,
                  whole / kIterations,
                  "Gunrock (stated)",
                  input.pick({2.74, 2.84, 1.38, 1.26}),
                  {0, input.pick({0.5, 0.5, 0.33, 0.15})},
                  fmt::format("1/{} of a whole call", kIterations)});
}

void measure_triangles(const Run& run, const Input& input) {
  std::int64_t count = 0;
  const double time =
      time_median([&] { count = triangle_count(input.pattern); }, 3, [&] { input.pattern.drop_caches(); });
  // For the standard inputs, the counts that LAGraph gives.
  const double expected = input.standard >= 0 ? input.pick({2111662710, 5449, 0, 90322400})
                                              : static_cast<double>(reference_triangles(input.pattern));
  require(static_cast<double>(count) == expected, "triangles on " + input.name);
  run.report.add({"Triangles",
                  input.name,
                  time,
                  "LAGraph (stated)",
                  input.pick({31548, 3583, 315, 238}),
                  {0, input.pick({50, 15, 5, 5})}});
}

}  // namespace rig::bench
