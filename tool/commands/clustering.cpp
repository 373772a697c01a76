#include "graphblas/algorithms/clustering.hpp"

#include "graphblas/reductions.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Clustering : Command {
  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    const Vector<double> coefficients = job.compute([&] { return local_clustering(graph.matrix); });
    const Index n = coefficients.size();
    job.report().add("average", n == 0 ? 0.0 : reduce(coefficients, plus<double>) / static_cast<double>(n));
    job.write_numbers(coefficients, graph.file.names);
  }
};

const Registration<Clustering> kClustering({"clustering", "Find each vertex's local clustering coefficient",
                                            Output::optional});

}  // namespace
}  // namespace rig::tool
