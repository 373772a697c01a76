#include "graphblas/algorithms/k_truss.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct KTruss : Command {
  std::int64_t k = KTrussOptions{}.k;

  std::vector<Option> options() override {
    return {{"-k", "Keep the edges that lie in at least k - 2 triangles of kept edges", &k, 2}};
  }

  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    const Matrix<bool> truss = job.compute([&] { return k_truss(graph.matrix, {.k = k}); });
    job.report().add("edges", truss.nvals() / 2);
  }
};

const Registration<KTruss> kKTruss({"ktruss", "Count the edges of the k-truss, ignoring directions and loops"});

}  // namespace
}  // namespace rig::tool
