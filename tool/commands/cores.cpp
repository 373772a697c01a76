#include "graphblas/algorithms/cores.hpp"

#include <algorithm>

#include "graphblas/reductions.hpp"
#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

struct Cores : Analysis {
  Column analyse(Job& job, const Subject& graph) override {
    Vector<Index> cores = job.compute([&] { return core_numbers(graph.pattern); });
    job.report().add("degeneracy", std::max<Index>(reduce(cores, max<Index>), 0));
    job.report().add("sum_of_cores", reduce(cores, plus<Index>));
    return cores;
  }
};

const Registration<Cores> kCores("cores", "Find each vertex's core number, ignoring directions and loops");

}  // namespace
}  // namespace rig::tool
