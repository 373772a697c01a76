#include "graphblas/algorithms/louvain.hpp"

#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Louvain : Analysis {
  bool connected = false;
  bool unweighted = false;
  double resolution = LouvainOptions{}.resolution;
  std::int64_t seed = 0;

  std::vector<Option> options() override {
    return {{"--leiden", "Use the Leiden method, whose communities are connected", &connected},
            {"--resolution", "A higher one gives more, and smaller, communities", &resolution},
            {"--seed", "On one device, one seed always gives the same communities", &seed},
            {"--unweighted", "Give every edge a weight of 1", &unweighted}};
  }

  [[nodiscard]] bool reads_weights() const override { return !unweighted; }

  [[nodiscard]] Spread spread() const override { return Spread::in_order; }

  Column analyse(Job& job, const Subject& graph) override {
    const LouvainOptions chosen{.resolution = resolution, .seed = static_cast<std::uint64_t>(seed)};
    const auto find_in = [&](const auto& A) { return connected ? leiden(A, chosen) : louvain(A, chosen); };
    const LouvainResult result =
        job.compute([&] { return unweighted ? find_in(graph.pattern) : find_in(graph.weights); });
    report_count(job, result.labels);
    job.report().add("modularity", result.modularity);
    return Labels{result.labels};
  }
};

const Registration<Louvain> kLouvain("louvain",
                                     "Find communities of high modularity, by weight and ignoring directions");

}  // namespace
}  // namespace rig::tool
