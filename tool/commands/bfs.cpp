#include "graphblas/algorithms/bfs.hpp"

#include "graphblas/reductions.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Bfs : Command {
  std::optional<std::string> source;
  bool parents = false;

  std::vector<Option> options() override {
    return {{"--source", "The vertex to start from (default: the one with most out-edges)", &source},
            {"--parents", "Find a parent for each vertex, and write those in place of the levels", &parents}};
  }

  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    const Index start = job.source(source, graph.matrix, graph.file.names);
    const BfsResult result = job.compute([&] { return bfs(graph.matrix, {.source = start, .parents = parents}); });
    const Vector<std::int64_t> levels = result.levels;
    job.report().add("reached", levels.nvals());
    job.report().add("depth", reduce(levels, max<std::int64_t>));
    job.report().add("sum_of_levels", reduce(levels, plus<std::int64_t>));
    if (parents) job.write_column(Labels{result.parents}, graph.file.names);
    else job.write_column(levels, graph.file.names);
  }
};

const Registration<Bfs> kBfs({"bfs", "Search breadth-first along the edges", Output::optional});

}  // namespace
}  // namespace rig::tool
