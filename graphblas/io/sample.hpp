// The first rows of a file, cut into cells, from which its layout is judged.
#pragma once

#include <algorithm>
#include <span>

#include "graphblas/io/cells.hpp"
#include "graphblas/io/numbers.hpp"
#include "graphblas/io/read_options.hpp"

namespace rig::detail::io {

struct Row {
  Lines at;
  bool above_gap = false;  // A blank row follows.
  bool above_rule = false;
  std::vector<Cell> cells = {};

  [[nodiscard]] std::string_view cell(std::size_t k) const { return k < cells.size() ? cells[k].text : ""; }
  [[nodiscard]] bool has_number(std::size_t k) const { return is_local_number(cell(k)); }
  [[nodiscard]] bool has_integer(std::size_t k) const { return is_integer_text(cell(k)); }
  [[nodiscard]] bool has_ids() const { return has_integer(0) && has_integer(1); }
};

using Rows = std::span<const Row>;

template <class Test>
bool most(Rows rows, Test test) {
  return 2 * std::ranges::count_if(rows, test) > std::ssize(rows);
}

struct Sample {
  Lines body;  // After the lines to skip, and a spreadsheet's `sep=;`.
  Dialect dialect;
  std::vector<Row> rows = {};         // Neither blank nor comments.
  std::optional<Lines> comment = {};  // The last one above them.
  bool complete = false;              // The file has no other rows.
};

/// How much a sample looks like some other format than an edge list. That earns a note, a question or the other reader.
enum class Likelihood : std::uint8_t { none, possible, likely, sure };

/// The delimiter, unless it is given, is the one under which the rows look most like edges.
Sample take_sample(const Text& text, const experimental::ReadOptions& options);

}  // namespace rig::detail::io
