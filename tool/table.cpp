#include "tool/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "graphblas/io/output_file.hpp"
#include "tool/program.hpp"

namespace rig::tool {
namespace {

std::string in_quotes(const std::string& name) {
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

/// A column on the host. Only one of `whole` and `real` has values. It knows vertices by their places, and so
/// is the same whether they were scattered or not.
struct HostColumn {
  std::vector<Index> vertices;
  std::vector<std::int64_t> whole;
  std::vector<double> real;
  bool by_name;

  HostColumn(const Column& column, const VertexNames& names) : by_name(std::holds_alternative<Labels>(column)) {
    const auto fetch = [this](const auto& source, auto& values) {
      auto entries = source.tuples();
      vertices = std::move(entries.indices);
      values = std::move(entries.values);
    };
    if (const auto* scores = std::get_if<Vector<double>>(&column)) fetch(*scores, real);
    else fetch(by_name ? std::get<Labels>(column).vertices : std::get<Vector<std::int64_t>>(column), whole);
    const detail::Stride& stride = detail::stride_of(names);
    if (!stride.scatters() || !program().speaks) return;
    order_by_places(stride);
    if (by_name && std::get<Labels>(column).are_firsts) label_by_firsts();
  }

 private:
  void order_by_places(const detail::Stride& stride) {
    std::vector<std::pair<Index, std::size_t>> order;
    order.reserve(vertices.size());
    for (const Index vertex : vertices) order.emplace_back(stride.place_of(vertex), order.size());
    std::ranges::sort(order);
    const auto reorder = [&](auto& values) {
      const auto old = values;
      for (std::size_t k = 0; k < old.size(); ++k) values[k] = old[order[k].second];
    };
    reorder(whole);
    reorder(real);
    std::ranges::transform(order, vertices.begin(), [](const auto& each) { return each.first; });
    if (by_name) std::ranges::transform(whole, whole.begin(), [&](Index vertex) { return stride.place_of(vertex); });
  }

  void label_by_firsts() {
    std::vector<Index> firsts(whole.size());
    for (Index k = std::ssize(whole) - 1; k >= 0; --k) firsts[whole[k]] = k;
    for (std::int64_t& label : whole) label = firsts[label];
  }
};

/// Writes rows of fields.
class RowWriter {
 public:
  RowWriter(const std::string& path, const VertexNames& names, bool csv)
      : file_(path), names_(names), csv_(csv), on_terminal_(file_.is_terminal()) {}

  void add_text(const std::string& text) { (row_ += text) += csv_ ? ',' : '\t'; }
  void add_vertex(Index place) { add_text(field(name_at(names_, place))); }

  void add_value(const HostColumn& column, std::size_t k) {
    if (column.by_name) add_vertex(column.whole[k]);
    else add_text(column.real.empty() ? std::to_string(column.whole[k]) : fmt::format("{}", column.real[k]));
  }

  void end_row() {
    row_.back() = '\n';
    file_.write(row_);
    row_.clear();
  }

  void commit() { file_.commit(); }

 private:
  /// Quoted as in a spreadsheet, if it would otherwise not read back as one field. A terminal gets it escaped instead.
  [[nodiscard]] std::string field(const std::string& name) const {
    if (on_terminal_) return experimental::printable(name);
    // A spreadsheet takes these for formulas even in quotes, but not behind an apostrophe.
    if (csv_ && name.find_first_of("=+-@\t\r") == 0) return in_quotes("'" + name);
    const bool splits = name.find_first_of(csv_ ? "\t\r\n\",;" : "\t\r\n") != std::string::npos;
    return splits || name.starts_with('"') ? in_quotes(name) : name;
  }

  experimental::OutputFile file_;
  const VertexNames& names_;
  bool csv_;
  bool on_terminal_;
  std::string row_;
};

/// Integers by value, and texts by their bytes.
void sort_by_name(std::vector<Index>& order, const VertexNames& names) {
  std::vector<std::string> texts(order.size());
  for (Index k = 0; k < names.size(); ++k) texts[k] = name_at(names, k);
  if (!names.numeric()) {
    std::ranges::sort(order, {}, [&](Index k) -> const std::string& { return texts[k]; });
    return;
  }
  // A long double holds any 64-bit integer.
  std::vector<long double> ids(texts.size());
  std::ranges::transform(texts, ids.begin(), [](const std::string& text) { return std::stold(text); });
  std::ranges::sort(order, {}, [&](Index k) { return ids[k]; });
}

void sort_by_value(std::vector<Index>& order, const HostColumn& column) {
  if (!column.real.empty()) std::ranges::stable_sort(order, {}, [&](Index k) { return -column.real[k]; });
  else std::ranges::stable_sort(order, {}, [&](Index k) { return (column.by_name ? 1 : -1) * column.whole[k]; });
}

}  // namespace

bool is_csv(std::string path) {
  std::ranges::transform(path, path.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return path.ends_with(".csv") || path.ends_with(".csv.gz");
}

void write_lines(const std::string& path, const Column& column, const VertexNames& names, bool csv) {
  const HostColumn entries(column, names);
  if (!program().speaks) return;
  RowWriter writer(path, names, csv);
  for (std::size_t k = 0; k < entries.vertices.size(); ++k) {
    writer.add_vertex(entries.vertices[k]);
    writer.add_value(entries, k);
    writer.end_row();
  }
  writer.commit();
}

void write_table(const std::string& path, const Table& table, const VertexNames& names) {
  std::vector<HostColumn> columns;
  columns.reserve(table.columns.size());
  for (const auto& each : table.columns) columns.emplace_back(each.second, names);
  if (!program().speaks) return;
  std::vector<Index> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  if (table.sort == kVertexHeading) sort_by_name(order, names);
  RowWriter writer(path, names, is_csv(path));
  writer.add_text(kVertexHeading);
  for (std::size_t k = 0; k < columns.size(); ++k) {
    writer.add_text(table.columns[k].first);
    if (table.sort == table.columns[k].first) sort_by_value(order, columns[k]);
  }
  writer.end_row();
  for (const Index vertex : order) {
    writer.add_vertex(vertex);
    for (const HostColumn& column : columns) writer.add_value(column, vertex);
    writer.end_row();
  }
  writer.commit();
}

void write_edges(const std::string& path, const Matrix<bool>& A, const VertexNames& names) {
  const auto entries = A.tuples();
  RowWriter writer(path, names, is_csv(path));
  for (std::size_t k = 0; k < entries.rows.size(); ++k) {
    if (entries.rows[k] >= entries.columns[k]) continue;
    writer.add_vertex(entries.rows[k]);
    writer.add_vertex(entries.columns[k]);
    writer.end_row();
  }
  writer.commit();
}

}  // namespace rig::tool
