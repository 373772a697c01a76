#include "graphblas/io/list_cells.hpp"

#include <unordered_set>

#include "graphblas/io/headings.hpp"

namespace rig::detail::io {
namespace {

bool is_bracketed(std::string_view text) {
  return (text.starts_with('[') && text.ends_with(']')) ||
         (text.starts_with('{') && text.ends_with('}') && text.find(':') == std::string_view::npos);
}

std::vector<Cell> items_of(const Row& row, std::size_t column) {
  std::vector<Cell> items;
  if (column < row.cells.size()) append_items(row.cells[column], items);
  return items;
}

}  // namespace

void append_items(Cell cell, std::vector<Cell>& items) {
  const bool bracketed = is_bracketed(cell.text);
  if (!bracketed && cell.text.starts_with('{')) {
    items.push_back(cell);
    return;
  }
  std::string_view rest = bracketed ? cell.text.substr(1, cell.text.size() - 2) : cell.text;
  // Spaces also lie inside names, so they separate only integers and quoted names.
  const bool spaced = rest.find_first_not_of("0123456789 ") == std::string_view::npos;
  while (!(rest = trimmed(rest)).empty()) {
    const std::string_view quote = rest.substr(0, rest[0] == '"' && cell.escaped ? 2 : 1);
    const bool quoted = bracketed && (rest[0] == '\'' || rest[0] == '"');
    if (quoted) rest.remove_prefix(quote.size());
    const std::size_t from = rest.starts_with('(') ? std::min(rest.find(')'), rest.size()) : 0;
    const std::size_t end =
        std::min(quoted ? rest.find(quote) : rest.find_first_of(spaced ? " " : ",;|", from), rest.size());
    if (end > 0) items.push_back({trimmed(rest.substr(0, end)), cell.escaped});
    rest.remove_prefix(std::min(end + (quoted ? quote.size() : 1), rest.size()));
  }
}

Likelihood likeness_to_lists(Rows rows, std::size_t heads, std::size_t column) {
  std::unordered_set<std::string_view> vertices;
  for (const Row& row : rows) {
    if (items_of(row, heads).size() > 1) return Likelihood::none;
    vertices.insert(row.cell(heads));
  }
  Offset listed = 0;
  Offset known = 0;
  bool integers = true;
  bool bracketed = true;
  bool thousands = true;
  for (const Row& row : rows) {
    const std::vector<Cell> items = items_of(row, column);
    if (items.size() < 2) continue;
    bracketed &= is_bracketed(row.cell(column));
    thousands &= std::all_of(items.begin() + 1, items.end(), [](const Cell& item) { return item.text.size() == 3; });
    for (const Cell& item : items) {
      ++listed;
      known += vertices.contains(item.text) ? 1 : 0;
      integers &= is_integer_text(item.text);
    }
  }
  if (listed == 0) return Likelihood::none;
  const bool like_edges = (thousands && !bracketed) || vertices.size() < rows.size() || names_both_ends(rows[0]);
  if (integers && 2 * known > listed && !like_edges) return Likelihood::likely;
  return bracketed || integers || 2 * known > listed ? Likelihood::possible : Likelihood::none;
}

}  // namespace rig::detail::io
