#include "graphblas/algorithms/pagerank.hpp"

#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct PageRank : Command {
  /// Without --iterations. A damping of 1 may never converge.
  static constexpr int kMostIterations = 10000;

  double damping = PageRankOptions{}.damping;
  std::optional<double> tolerance;
  std::optional<std::int64_t> iterations;
  std::int64_t top = 10;

  std::vector<Option> options() override {
    return {{"--damping", "The share of rank that follows the edges", &damping, 0, 1},
            {"--tolerance", "Stop once the 1-norm of the change is below this (default: 1e-9)", &tolerance},
            {"--iterations", "Run exactly this many; with --tolerance, at most this many", &iterations, 0,
             std::numeric_limits<int>::max()},
            {"--top", "How many of the highest scores to print", &top}};
  }

  void run(Job& job) override {
    const PageRankOptions chosen{.damping = damping,
                                 .tolerance = tolerance.value_or(iterations ? 0 : PageRankOptions{}.tolerance),
                                 .iterations = static_cast<int>(iterations.value_or(kMostIterations))};
    const Graph<bool> graph = job.graph();
    const auto result = job.compute([&] { return pagerank<double>(graph.matrix, chosen); });
    job.report().add("iterations", std::int64_t{result.iterations});
    if (tolerance || !iterations) job.report().add("converged", result.converged);
    job.report_top(result.scores, graph.file.names, top);
    job.write_numbers(result.scores, graph.file.names);
  }
};

const Registration<PageRank> kPageRank({"pagerank", "Rank the vertices, ignoring weights", Output::optional});

}  // namespace
}  // namespace rig::tool
