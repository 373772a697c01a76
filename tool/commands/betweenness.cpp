#include "graphblas/algorithms/betweenness.hpp"

#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Betweenness : Command {
  std::optional<std::int64_t> sources;
  std::int64_t top = 10;

  std::vector<Option> options() override {
    return {{"--sources", "Count the paths from this many vertices drawn at random (default: all)", &sources, 1},
            {"--top", "How many of the highest scores to print", &top}};
  }

  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    const BetweennessOptions chosen{.samples = sources.value_or(0)};
    const Vector<double> scores = job.compute([&] { return betweenness(graph.matrix, chosen); });
    job.report_top(scores, graph.file.names, top);
    job.write_numbers(scores, graph.file.names);
  }
};

const Registration<Betweenness> kBetweenness({"betweenness", "Rank the vertices by the shortest paths through them",
                                              Output::optional});

}  // namespace
}  // namespace rig::tool
