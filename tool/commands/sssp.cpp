#include "graphblas/algorithms/shortest_paths.hpp"
#include "graphblas/elementwise.hpp"
#include "graphblas/reductions.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Sssp : Command {
  std::optional<std::string> source;
  bool parents = false;

  std::vector<Option> options() override {
    return {{"--source", "The vertex to start from (default: the one with most out-edges)", &source},
            {"--parents", "Find a parent for each vertex, and write those in place of the distances", &parents}};
  }

  void run(Job& job) override {
    const Graph<double> graph = job.weighted_graph(experimental::Duplicates::min);
    const Index start = job.source(source, apply(graph.matrix, one<bool>), graph.file.names);
    const auto result =
        job.compute([&] { return shortest_paths(graph.matrix, {.source = start, .parents = parents}); });
    job.report().add("reached", result.distances.nvals());
    job.report().add("sum_of_distances", reduce(result.distances, plus<double>));
    job.report().add("max_distance", reduce(result.distances, max<double>));
    if (parents) job.write_column(Labels{result.parents}, graph.file.names);
    else job.write_column(result.distances, graph.file.names);
  }
};

const Registration<Sssp> kSssp({"sssp", "Find the shortest paths from one vertex, by weight", Output::optional});

}  // namespace
}  // namespace rig::tool
