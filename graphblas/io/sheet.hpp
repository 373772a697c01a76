// The first edges of an edge list, seen by columns.
#pragma once

#include <unordered_set>

#include "graphblas/io/headings.hpp"

namespace rig::detail::io {

struct Columns {
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight = {};
  std::string weight_key = {};  // If the weight's column holds attributes, the one that is the weight.
};

/// The first edges of a table, of which there is at least one, under their header.
struct Sheet {
  Row header;  // At the first edge and without cells, if there is none.
  Rows edges;

  [[nodiscard]] bool has_header() const { return !header.cells.empty(); }
  [[nodiscard]] std::size_t width() const { return std::max(header.cells.size(), edges[0].cells.size()); }
  /// `column 3 'sender'`.
  [[nodiscard]] std::string describe(std::size_t column) const;
  /// Throws ParseError with the cause, a list of the columns, and the value of --columns that is likeliest meant.
  [[noreturn]] void ask(std::string_view cause, const Columns& likeliest) const;

  /// Whether each row begins with a label that the header has no name for, marked as R and pandas do.
  [[nodiscard]] bool has_row_labels() const;
  /// Whether the first column counts the rows from 0, and the others have numbers for names, as pandas writes them.
  [[nodiscard]] bool has_default_index() const;
  /// The different cells of a column, but for empty ones.
  [[nodiscard]] std::unordered_set<std::string_view> values(std::size_t column) const;
  [[nodiscard]] bool holds_numbers(std::size_t column) const;
  /// Dates or clock times; or numbers, under a heading that tells of time.
  [[nodiscard]] bool holds_times(std::size_t column) const;
  /// Whether all its numbers are in the range of times, whatever its heading.
  [[nodiscard]] bool may_hold_timestamps(std::size_t column) const;
};

/// The option that would read these columns: `--columns 3,4,5`.
std::string as_option(const Columns& columns);

}  // namespace rig::detail::io
