// The part of Job that hands out a value for each vertex.
#include <algorithm>
#include <array>
#include <numeric>

#include "graphblas/io/output_file.hpp"
#include "tool/job.hpp"

namespace rig::tool {

void Job::report_top(const Vector<double>& scores, const VertexNames& names, std::int64_t count) {
  const auto entries = scores.tuples();
  std::vector<std::size_t> order(entries.values.size());
  std::iota(order.begin(), order.end(), 0);
  const auto end = order.begin() + std::min(count, std::ssize(order));
  std::ranges::partial_sort(order, end, {}, [&](std::size_t k) { return std::pair(-entries.values[k], k); });
  Ranking ranking;
  for (auto k = order.begin(); k != end; ++k)
    ranking.emplace_back(Vertex{names.name(entries.indices[*k]), names.numeric()}, entries.values[*k]);
  report_.add("top", ranking);
}

void Job::write(const std::function<void(const std::string&)>& write) const {
  if (settings_.output.empty()) return;
  double seconds = 0;
  const Stage stage("writing", seconds,
                    !settings_.trace && !experimental::OutputFile::is_standard_output(settings_.output));
  write(settings_.output);
}

void Job::write_column(const Column& column, const VertexNames& names) const {
  // Scripts rely on the tabs that these have always written.
  constexpr std::array kWithTabs{"betweenness", "bfs", "clustering", "communities", "components", "pagerank", "sssp"};
  const bool keeps_tabs = std::ranges::count(kWithTabs, settings_.command) > 0;
  if (keeps_tabs && is_csv(settings_.output))
    note(settings_.output,
         "this command writes tabs, and names as they are; `analyze` writes a table for spreadsheets");
  write([&](const std::string& path) { write_lines(path, column, names, !keeps_tabs && is_csv(path)); });
}

}  // namespace rig::tool
