#include "graphblas/algorithms/components.hpp"

#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Components : Analysis {
  Column analyse(Job& job, const Subject& graph) override {
    const Vector<Index> labels = job.compute([&] { return connected_components(graph.pattern); });
    report_sizes(job, labels);
    return Labels{.vertices = labels, .are_firsts = true};
  }
};

const Registration<Components> kComponents("components", "Find the weakly connected components");

}  // namespace
}  // namespace rig::tool
