// One row of an edge list, cut into cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graphblas/io/text.hpp"

namespace rig::detail::io {

struct Cell {
  std::string_view text;  // Without its quotes, and without the blanks around it.
  bool escaped = false;   // A quote in it is written twice.
};

/// `text` with each doubled quote made one.
std::string unescape(std::string_view text);
inline std::string plain_text(const Cell& cell) { return cell.escaped ? unescape(cell.text) : std::string(cell.text); }

/// How rows are cut.
struct Dialect {
  char delimiter = ' ';       // ' ' is any run of blanks.
  std::string comments = {};  // Between blanks, a third or later cell that begins with one of these ends the row.
  bool brackets = false;      // Nothing separates within Python's (tuples), [lists] and {dictionaries}.
  bool ruled = false;  // The table is drawn: its rules and its count of rows have no cells, and a | may begin a row.

  [[nodiscard]] bool is_comment(char first) const { return comments.find(first) != std::string::npos; }
};

/// A line such as `-----+-----` or `|:--|--:|`.
bool is_rule(std::string_view line);
/// A rule, or the `(2 rows)` that a database prints under a table.
bool is_rule_or_footer(std::string_view line);

enum class Split : std::uint8_t { sound, unclosed_quote, text_after_quote };

/// Replaces `cells` by those of the row that begins on the cursor's line, without empty ones at its end. Unless blanks
/// are the delimiter, a quoted cell may hold line breaks, and the cursor's line is extended over them.
Split split(Lines& at, const Dialect& dialect, std::vector<Cell>& cells);

/// The same, but throws ParseError unless the row is sound.
void split_soundly(Lines& at, const Dialect& dialect, std::vector<Cell>& cells);
[[noreturn]] void fail_quote(const Lines& at, Split outcome);

}  // namespace rig::detail::io
