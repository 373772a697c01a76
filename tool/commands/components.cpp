#include "graphblas/algorithms/components.hpp"

#include <algorithm>

#include "graphblas/reductions.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Components : Command {
  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    const Vector<Index> labels = job.compute([&] { return connected_components(graph.matrix); });
    const auto ones = Vector<Index>::full(labels.size(), 1, labels.context());
    const Vector<Index> sizes = scatter(ones, labels, labels.size(), plus<Index>);
    job.report().add("count", sizes.nvals());
    job.report().add("largest", std::max<Index>(reduce(sizes, max<Index>), 0));
    job.write_vertices(labels, graph.file.names);
  }
};

const Registration<Components> kComponents({"components", "Find the weakly connected components", Output::optional});

}  // namespace
}  // namespace rig::tool
