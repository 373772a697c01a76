#include "graphblas/io/cells.hpp"

#include <algorithm>

namespace rig::detail::io {
namespace {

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

/// Takes the quoted cell that `rest`, the end of the cursor's line, begins with off it.
bool take_quoted(Lines& at, bool may_span_lines, std::string_view& rest, Cell& cell) {
  const std::string_view reach =
      may_span_lines ? std::string_view(rest.begin(), at.rest().end()).substr(0, kMaxLineBytes + 1) : rest;
  std::size_t end = reach.find('"', 1);
  while (end != std::string_view::npos && reach.substr(end).starts_with("\"\"")) {
    cell.escaped = true;
    end = reach.find('"', end + 2);
  }
  if (end == std::string_view::npos || (end >= rest.size() && !at.extend_to(&reach[end]))) return false;
  cell.text = without_padding(reach.substr(1, end - 1));
  rest = {reach.begin() + end + 1, at.line().end()};
  return true;
}

/// The text up to the first separator that lies outside brackets.
template <class Separates>
std::string_view up_to_unbracketed(std::string_view line, const Separates& separates) {
  int depth = 0;
  // A dictionary comes last, and its strings may hold anything.
  std::size_t k = line.starts_with('{') ? line.rfind('}') + 1 : 0;
  for (; k < line.size() && (depth > 0 || !separates(line[k])); ++k) {
    if (line[k] == '(' || line[k] == '[' || line[k] == '{') ++depth;
    else if ((line[k] == ')' || line[k] == ']' || line[k] == '}') && depth > 0) --depth;
  }
  return line.substr(0, k);
}

}  // namespace

std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t k = 0; k < text.size(); k += text[k] == '"' ? 2 : 1) plain += text[k];
  return plain;
}

bool is_rule(std::string_view line) {
  return line.find_first_not_of("-=+|:,; \t") == std::string_view::npos &&
         std::ranges::count_if(line, [](char c) { return c == '-' || c == '='; }) >= 3;
}

bool is_rule_or_footer(std::string_view line) {
  if (!line.starts_with('(') || !trimmed(line).ends_with(')')) return is_rule(line);
  line.remove_prefix(1);
  return std::ranges::all_of(take_word(line), is_digit) && is_among(take_word(line), "row) rows) row rows");
}

Split split(Lines& at, const Dialect& dialect, std::vector<Cell>& cells) {
  cells.clear();
  if (dialect.ruled && is_rule_or_footer(at.line())) return Split::sound;
  const char delimiter = dialect.delimiter;
  const bool blanks = delimiter == ' ';
  const auto separates = [&](char c) { return blanks ? is_blank(c) : c == delimiter; };
  const bool bordered = dialect.ruled && delimiter == '|' && at.line().starts_with('|');
  for (std::string_view line = at.line().substr(bordered ? 1 : 0);; line.remove_prefix(1)) {
    while (!line.empty() && is_blank(line[0]) && (blanks || line[0] != delimiter)) line.remove_prefix(1);
    if (line.empty() || (blanks && cells.size() >= 2 && dialect.is_comment(line[0]))) break;
    Cell& cell = cells.emplace_back();
    const bool quoted = line[0] == '"';
    if (quoted && !take_quoted(at, !blanks, line, cell)) return Split::unclosed_quote;
    const std::string_view bare = dialect.brackets
                                      ? up_to_unbracketed(line, separates)
                                      : std::string_view(line.begin(), std::ranges::find_if(line, separates));
    if (!quoted) cell.text = without_padding(bare);
    else if (!without_padding(bare).empty()) return Split::text_after_quote;
    line.remove_prefix(bare.size());
    if (line.empty()) break;
  }
  while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
  return Split::sound;
}

void split_soundly(Lines& at, const Dialect& dialect, std::vector<Cell>& cells) {
  if (const Split outcome = split(at, dialect, cells); outcome != Split::sound) fail_quote(at, outcome);
}

void fail_quote(const Lines& at, Split outcome) {
  if (outcome == Split::unclosed_quote) at.fail("a field begins with a quote that is never closed");
  at.fail("a quoted field must end just before the next delimiter, and a quote within it must be written twice");
}

}  // namespace rig::detail::io
