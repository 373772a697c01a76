#include "graphblas/algorithms/communities.hpp"

#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Communities : Analysis {
  std::int64_t iterations = LabelPropagationOptions{}.iterations;

  std::vector<Option> options() override {
    return {{"--iterations", "How many times the labels spread", &iterations, 0, std::numeric_limits<int>::max()}};
  }

  [[nodiscard]] Spread spread() const override { return Spread::in_order; }

  Column analyse(Job& job, const Subject& graph) override {
    const Vector<Index> labels =
        job.compute([&] { return label_propagation(graph.pattern, {.iterations = static_cast<int>(iterations)}); });
    report_count(job, labels);
    return Labels{labels};
  }
};

const Registration<Communities> kCommunities("communities", "Find communities by label propagation");

}  // namespace
}  // namespace rig::tool
