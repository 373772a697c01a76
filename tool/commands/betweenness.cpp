#include "graphblas/algorithms/betweenness.hpp"

#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Betweenness : Analysis {
  std::optional<std::int64_t> sources;
  std::int64_t top = 10;

  std::vector<Option> options() override { return {sources_option(sources), top_option(top)}; }

  [[nodiscard]] Spread spread() const override { return Spread::none; }

  Column analyse(Job& job, const Subject& graph) override {
    const BetweennessOptions chosen{.samples = sources.value_or(0)};
    Vector<double> scores = job.compute([&] { return betweenness(graph.pattern, chosen); });
    job.report_top(scores, graph.file.names, top);
    return scores;
  }
};

const Registration<Betweenness> kBetweenness("betweenness", "Rank the vertices by the shortest paths through them");

}  // namespace
}  // namespace rig::tool
