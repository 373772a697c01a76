#include "graphblas/algorithms/clustering.hpp"

#include "graphblas/reductions.hpp"
#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Clustering : Analysis {
  Column analyse(Job& job, const Subject& graph) override {
    Vector<double> coefficients = job.compute([&] { return local_clustering(graph.pattern); });
    const Index n = coefficients.size();
    job.report().add("average", n == 0 ? 0.0 : reduce(coefficients, plus<double>) / static_cast<double>(n));
    return coefficients;
  }
};

const Registration<Clustering> kClustering("clustering", "Find each vertex's local clustering coefficient");

}  // namespace
}  // namespace rig::tool
