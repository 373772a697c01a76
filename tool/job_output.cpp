// The part of Job that hands out a value for each vertex.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "graphblas/io/output_file.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

/// Quoted as in a spreadsheet, if it would otherwise not read back as one field. A terminal gets it escaped instead.
std::string field(std::string name, bool on_terminal) {
  if (on_terminal) return experimental::printable(name);
  if (name.find_first_of("\t\r\n") == std::string::npos && !name.starts_with('"')) return name;
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

/// With `by_name`, the values are vertices too.
template <class T>
void write_lines(const std::string& path, const Vector<T>& values, const VertexNames& names, bool by_name = false) {
  const auto entries = values.tuples();
  experimental::OutputFile file(path);
  const auto name = [&, on_terminal = file.is_terminal()](Index vertex) {
    return field(names.name(vertex), on_terminal);
  };
  for (std::size_t k = 0; k < entries.indices.size(); ++k) {
    const T value = entries.values[k];
    file.write(by_name ? fmt::format("{}\t{}\n", name(entries.indices[k]), name(static_cast<Index>(value)))
                       : fmt::format("{}\t{}\n", name(entries.indices[k]), value));
  }
  file.commit();
}

}  // namespace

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

void Job::write_numbers(const Vector<std::int64_t>& values, const VertexNames& names) const {
  write([&](const std::string& path) { write_lines(path, values, names); });
}

void Job::write_numbers(const Vector<double>& values, const VertexNames& names) const {
  write([&](const std::string& path) { write_lines(path, values, names); });
}

void Job::write_vertices(const Vector<Index>& values, const VertexNames& names) const {
  write([&](const std::string& path) { write_lines(path, values, names, true); });
}

}  // namespace rig::tool
