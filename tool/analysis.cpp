#include "tool/analysis.hpp"

#include <algorithm>
#include <array>

#include "graphblas/elementwise.hpp"
#include "graphblas/reductions.hpp"

namespace rig::tool {
namespace {

Subject load_subject(Job& job, bool with_weights) {
  if (with_weights) {
    auto [weights, file] = job.weighted_graph();
    return {apply(weights, one<bool>), weights, std::move(file)};
  }
  auto [pattern, file] = job.graph();
  return {pattern, Matrix<double>(0, 0, pattern.context()), std::move(file)};
}

}  // namespace

Subject load_for(std::span<Analysis* const> analyses, Job& job) {
  for (Analysis* each : analyses) each->open(job);
  Subject graph = load_subject(job, std::ranges::any_of(analyses, &Analysis::reads_weights));
  for (Analysis* each : analyses) each->prepare(job, graph);
  return graph;
}

void Analysis::run(Job& job) {
  const Subject graph = load_for(std::array{this}, job);
  job.write_column(analyse(job, graph), graph.file.names);
}

void report_count(Job& job, const Vector<Index>& labels) {
  job.report().add("count", Vector<bool>::from_pattern(labels.size(), labels, true, labels.context()).nvals());
}

void report_sizes(Job& job, const Vector<Index>& labels) {
  const auto ones = Vector<Index>::full(labels.size(), 1, labels.context());
  const Vector<Index> sizes = scatter(ones, labels, labels.size(), plus<Index>);
  job.report().add("count", sizes.nvals());
  job.report().add("largest", std::max<Index>(reduce(sizes, max<Index>), 0));
}

}  // namespace rig::tool
