#include "graphblas/algorithms/pagerank.hpp"

#include "graphblas/io/vertex_weights.hpp"
#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct PageRank : Analysis {
  /// Without --iterations. A damping of 1 may never converge.
  static constexpr int kMostIterations = 10000;

  double damping = PageRankOptions{}.damping;
  std::optional<double> tolerance;
  std::optional<std::int64_t> iterations;
  bool weighted = false;
  std::optional<std::string> personalize;
  std::int64_t top = 10;

  std::unique_ptr<detail::VertexWeightsFile> restart_file;
  detail::WeightedVertices restarts;  // Rank 0 brings them all.

  std::vector<Option> options() override {
    return {{"--damping", "The share of rank that follows the edges", &damping, 0, 1},
            {"--tolerance", "Stop once the 1-norm of the change is below this (default: 1e-9)", &tolerance},
            {"--iterations", "Run exactly this many; with --tolerance, at most this many", &iterations, 0,
             std::numeric_limits<int>::max()},
            {"--weighted", "Share a vertex's rank in proportion to the weights of its out-edges", &weighted},
            {.names = "--personalize",
             .help = "Restart at the vertices that this file lists, one to a line and perhaps with a weight",
             .target = &personalize,
             .type_name = "FILE"},
            top_option(top)};
  }

  void check(const Settings& settings, const std::vector<std::string>& /*given*/) const override {
    if (personalize == "") throw BadUsage("--personalize: the file's name is empty");
    if (personalize == "-" && (settings.input == "-" || settings.reading.vertices == "-"))
      throw BadUsage("--personalize: only one file can come from standard input");
  }

  [[nodiscard]] bool reads_weights() const override { return weighted; }

  void open(const Job& job) override {
    if (!personalize) return;
    job.on_first_rank(
        [&] { restart_file = std::make_unique<detail::VertexWeightsFile>(*personalize, job.settings().reading); });
  }

  void prepare(const Job& job, const Subject& graph) override {
    if (weighted && !graph.file.has_values) note(job.settings().input, "there are no weights for --weighted to use");
    if (!personalize) return;
    job.on_first_rank([&] { restarts = restart_file->among(graph.file.names); });
    for (const std::string& each : restarts.notes) note(*personalize, each);
  }

  Column analyse(Job& job, const Subject& graph) override {
    PageRankOptions chosen{.damping = damping,
                           .tolerance = tolerance.value_or(iterations ? 0 : PageRankOptions{}.tolerance),
                           .iterations = static_cast<int>(iterations.value_or(kMostIterations)),
                           .weighted = weighted};
    if (personalize) {
      chosen.personalization = Vector<double>::from_tuples(graph.pattern.nrows(), restarts.vertices, restarts.weights,
                                                           graph.pattern.context());
    }
    const auto result =
        job.compute([&] { return weighted ? pagerank(graph.weights, chosen) : pagerank(graph.pattern, chosen); });
    job.report().add("iterations", std::int64_t{result.iterations});
    if (tolerance || !iterations) job.report().add("converged", result.converged);
    job.report_top(result.scores, graph.file.names, top);
    return result.scores;
  }
};

const Registration<PageRank> kPageRank("pagerank", "Rank the vertices by where a random walk stays");

}  // namespace
}  // namespace rig::tool
