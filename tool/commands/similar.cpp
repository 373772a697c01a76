#include "graphblas/algorithms/jaccard.hpp"
#include "graphblas/indexing.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Similar : Command {
  std::optional<std::string> source;
  std::int64_t top = 10;

  std::vector<Option> options() override {
    return {{"--source", "The vertex to compare with (default: the one with most out-edges)", &source},
            top_option(top)};
  }

  [[nodiscard]] Spread spread() const override { return Spread::in_order; }

  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    const SimilarVerticesOptions chosen{.vertices = {job.source(source, graph.matrix, graph.file.names)},
                                        .top = job.settings().output.empty() ? top : graph.matrix.nrows()};
    const Vector<double> scores =
        job.compute([&] { return Vector<double>(extract(similar_vertices(graph.matrix, chosen), 0, all)); });
    job.report_top(scores, graph.file.names, top);
    job.write_column(scores, graph.file.names);
  }
};

const Registration<Similar> kSimilar({"similar", "Rank those that are not a vertex's neighbours by Jaccard similarity",
                                      Output::optional});

}  // namespace
}  // namespace rig::tool
