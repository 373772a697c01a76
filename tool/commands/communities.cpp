#include "graphblas/algorithms/communities.hpp"

#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Communities : Command {
  std::int64_t iterations = LabelPropagationOptions{}.iterations;

  std::vector<Option> options() override {
    return {{"--iterations", "How many times the labels spread", &iterations, 0, std::numeric_limits<int>::max()}};
  }

  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    const Vector<Index> labels =
        job.compute([&] { return label_propagation(graph.matrix, {.iterations = static_cast<int>(iterations)}); });
    job.report().add("count", Vector<bool>::from_pattern(labels.size(), labels, true, labels.context()).nvals());
    job.write_vertices(labels, graph.file.names);
  }
};

const Registration<Communities> kCommunities({"communities", "Find communities by label propagation",
                                              Output::optional});

}  // namespace
}  // namespace rig::tool
