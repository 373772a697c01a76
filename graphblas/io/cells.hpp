// One line of an edge list, cut into cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rig::detail::io {

struct Cell {
  std::string_view text;  // Without its quotes, and without the blanks around it.
  bool escaped = false;   // A quote in it is written twice.
};

/// `text` with each doubled quote made one.
std::string unescape(std::string_view text);

/// Replaces `cells` by those of the line, without empty ones at its end. The delimiter ' ' is any run of blanks, and
/// there a third or later cell that begins with one of `comments` ends the line.
/// Returns false if a quoted cell is not closed, or has more text after it.
bool split(std::string_view line, char delimiter, std::string_view comments, std::vector<Cell>& cells);

}  // namespace rig::detail::io
