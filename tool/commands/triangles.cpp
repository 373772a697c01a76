#include "graphblas/algorithms/triangle_count.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Triangles : Command {
  void run(Job& job) override {
    const Graph<bool> graph = job.graph();
    job.report().add("triangles", job.compute([&] { return triangle_count(graph.matrix); }));
  }
};

const Registration<Triangles> kTriangles({"triangles", "Count the triangles, ignoring directions and loops"});

}  // namespace
}  // namespace rig::tool
