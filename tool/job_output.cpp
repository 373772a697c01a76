// The part of Job that hands out a value for each vertex.
#include <algorithm>
#include <array>

#include "graphblas/io/output_file.hpp"
#include "tool/highest.hpp"
#include "tool/job.hpp"

namespace rig::tool {

void Job::report_top(const Vector<double>& scores, const VertexNames& names, std::int64_t count) {
  const auto best = highest(scores, names, count);
  Ranking ranking;
  for (std::size_t k = 0; k < best.indices.size(); ++k)
    ranking.emplace_back(Vertex{names.name(best.indices[k]), names.numeric()}, best.values[k]);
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
