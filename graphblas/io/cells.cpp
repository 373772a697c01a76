#include "graphblas/io/cells.hpp"

#include <algorithm>

#include "graphblas/io/text.hpp"

namespace rig::detail::io {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Web pages and spreadsheets also pad with no-break and zero-width spaces.
std::string_view without_padding(std::string_view text) {
  for (;;) {
    text = trimmed(text);
    if (text.empty() || ((text.front() | text.back()) & 0x80) == 0) return text;
    const std::size_t size = text.size();
    for (const std::string_view space : {"\u00a0", "\u202f", "\u200b"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    if (text.size() == size) return text;
  }
}

/// Takes the quoted cell that `rest` begins with off it.
bool take_quoted(std::string_view& rest, Cell& cell) {
  std::size_t end = rest.find('"', 1);
  while (end != kNowhere && rest.substr(end).starts_with("\"\"")) {
    cell.escaped = true;
    end = rest.find('"', end + 2);
  }
  if (end == kNowhere) return false;
  cell.text = without_padding(rest.substr(1, end - 1));
  rest.remove_prefix(end + 1);
  return true;
}

}  // namespace

std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t k = 0; k < text.size(); k += text[k] == '"' ? 2 : 1) plain += text[k];
  return plain;
}

bool split(std::string_view line, char delimiter, std::string_view comments, std::vector<Cell>& cells) {
  cells.clear();
  const bool blanks = delimiter == ' ';
  const auto separates = [&](char c) { return blanks ? is_blank(c) : c == delimiter; };
  for (;; line.remove_prefix(1)) {
    while (!line.empty() && is_blank(line[0]) && (blanks || line[0] != delimiter)) line.remove_prefix(1);
    if (line.empty() || (blanks && cells.size() >= 2 && comments.find(line[0]) != kNowhere)) break;
    Cell& cell = cells.emplace_back();
    const bool quoted = line[0] == '"';
    if (quoted && !take_quoted(line, cell)) return false;
    const std::string_view bare(line.begin(), std::ranges::find_if(line, separates));
    if (!quoted) cell.text = without_padding(bare);
    else if (!without_padding(bare).empty()) return false;
    line.remove_prefix(bare.size());
    if (line.empty()) break;
  }
  while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
  return true;
}

}  // namespace rig::detail::io
