#include "graphblas/algorithms/distances.hpp"
#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Closeness : Analysis {
  bool harmonic = false;
  std::optional<std::int64_t> sources;
  std::int64_t top = 10;

  std::vector<Option> options() override {
    return {{"--harmonic", "Sum 1 / distance, in place of inverting the mean distance", &harmonic},
            sources_option(sources),
            top_option(top)};
  }

  [[nodiscard]] Spread spread() const override { return Spread::in_order; }

  Column analyse(Job& job, const Subject& graph) override {
    const ClosenessOptions chosen{.harmonic = harmonic, .samples = sources.value_or(0)};
    Vector<double> scores = job.compute([&] { return closeness(graph.pattern, chosen); });
    job.report_top(scores, graph.file.names, top);
    return scores;
  }
};

const Registration<Closeness> kCloseness("closeness",
                                         "Rank the vertices by how few edges lead to them from the others");

}  // namespace
}  // namespace rig::tool
