// How an edge list is laid out, as its first rows and the options show it.
#pragma once

#include "graphblas/io/sheet.hpp"

namespace rig::detail::io {

/// A guess never decides alone: the reader holds every row to it.
struct Table {
  Lines body;  // Before the first edge.
  Dialect dialect;
  std::string_view header = {};  // The whole line, if there is one.
  Columns columns = {};
  std::size_t least_cells = 2;
  std::size_t most_cells = 2;
  Index model_line = 0;          // The row that those two were taken from.
  bool numeric = true;           // Whether vertices are integers.
  bool ids_have_points = false;  // All of the first rows' do, so the point does not group thousands.
  Index perhaps_header = 0;      // The first edge's line, if only its names coming up again would show it to be one.
  std::optional<experimental::FileColumns> summary = {};
  std::vector<std::string> notes = {};

  [[nodiscard]] Team team() const { return body.text().team(); }
};

/// Throws ParseError where the layout is ambiguous.
Table find_table(const Sample& sample, const experimental::ReadOptions& options);

/// The note that a line holds no edge, but is such a thing as "the header".
std::string taken_for(std::string_view role, const Lines& line);

/// Whether a line that begins like a comment may be an edge: `#python,#rust` among text names, or a row that begins
/// with a spreadsheet's error.
bool may_be_edge(const Table& table, const Lines& comment);

}  // namespace rig::detail::io
