#include "graphblas/algorithms/components.hpp"
#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Scc : Analysis {
  Column analyse(Job& job, const Subject& graph) override {
    const Vector<Index> labels = job.compute([&] { return strong_components(graph.pattern); });
    report_sizes(job, labels);
    return Labels{.vertices = labels, .are_firsts = true};
  }
};

const Registration<Scc> kScc("scc", "Find the strongly connected components");

}  // namespace
}  // namespace rig::tool
