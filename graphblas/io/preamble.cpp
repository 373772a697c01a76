// A header is known by its words, or by being text above numbers or dates. A line that might be an edge is never passed
// over: it is read as one, and fails if it is not.
#include "graphblas/io/preamble.hpp"

#include "graphblas/io/dates.hpp"
#include "graphblas/io/headings.hpp"

namespace rig::detail::io {
namespace {

using experimental::Names;
using experimental::ReadOptions;

constexpr std::size_t kMostTitleRows = 30;

bool has_vertex(Rows rows, std::string_view name) {
  return !name.empty() &&
         std::ranges::any_of(rows, [&](const Row& row) { return row.cell(0) == name || row.cell(1) == name; });
}

/// The names of a title or a header would not come up again.
bool recurs(const Row& row, Rows others) { return has_vertex(others, row.cell(0)) || has_vertex(others, row.cell(1)); }

std::optional<Preamble> preamble_by_words(Rows rows, const ReadOptions& options) {
  const Rows top = rows.first(std::min(rows.size(), kMostTitleRows));
  const auto header = std::ranges::find_if(top, [](const Row& row) { return names_both_ends(row); });
  if (header == top.end()) return std::nullopt;
  const auto above = static_cast<std::size_t>(header - top.begin());
  std::vector<Row> below(rows.begin() + above + 1, rows.end());
  std::erase_if(below, [&](const Row& row) { return row.at.line() == header->at.line(); });
  const bool numeric = rows.back().has_ids();
  const auto like_edge = [&](const Row& row) {
    if (row.has_ids()) return true;
    if (numeric || row.cells.size() != header->cells.size()) return false;
    return recurs(row, below) || (!row.above_gap && (above > 1 || row.has_number(2) || recurs(*header, below)));
  };
  if (std::any_of(top.begin(), header, like_edge)) return std::nullopt;
  // These two words are taken at face value, since a flow network's vertices are often called so too.
  const bool usual = column_called(*header, "source") && column_called(*header, "target");
  if (!options.header && !usual && has_vertex(below, header->cell(0)) && has_vertex(below, header->cell(1)))
    header->at.fail("this row may be a header or an edge, as its names come up again: pass --header or --no-header");
  return Preamble{above + 1, true};
}

Preamble preamble_above_ids(Rows rows, char delimiter) {
  const Rows above(rows.begin(), std::ranges::find_if(rows, &Row::has_ids));
  if (above.empty() || above.size() > kMostTitleRows) return {};
  const std::size_t width = rows[above.size()].cells.size();
  const auto has_numbers = [](const Row& row) { return row.has_number(0) || row.has_number(1) || row.has_number(2); };
  const Row& last = above.back();
  const bool header = !has_numbers(last) && (delimiter == ' ' ? last.cells.size() == width : last.cells.size() >= 2);
  const auto like_edge = [&](const Row& row) {
    return row.has_number(0) || (row.cells.size() == width && !row.above_gap);
  };
  if (std::ranges::any_of(above.first(above.size() - (header ? 1 : 0)), like_edge)) return {};
  return {above.size(), header};
}

std::size_t count_titles(Rows rows, char delimiter) {
  std::size_t titles = 0;
  for (std::size_t k = 0; k + 1 < rows.size() && k < kMostTitleRows; ++k) {
    const Row& row = rows[k];
    const bool open_quote = row.at.line().starts_with('"') && std::ranges::count(row.at.line(), '"') % 2 == 1;
    if (row.cells.size() == rows.back().cells.size() || open_quote ||
        (row.cells.size() > 1 && recurs(row, rows.subspan(k + 1))))
      break;
    if (row.above_gap || (titles == k && delimiter != ' ' && row.cells.size() == 1)) titles = k + 1;
  }
  return titles;
}

/// The first row that has all the names, which may be numbers too.
std::optional<Preamble> preamble_by_names(Rows rows, const std::vector<std::string>& names) {
  for (std::size_t k = 0; k < std::min(rows.size(), kMostTitleRows); ++k) {
    const auto is_there = [&](const std::string& name) {
      return parse_whole<int>(name) || !columns_named(rows[k], name).empty();
    };
    if (rows[k].cells.size() > 1 && std::ranges::all_of(names, is_there)) return Preamble{k + 1, true};
  }
  return std::nullopt;
}

/// In a grid every row has a rule under it, and under a title the rows have another width.
bool begins_with_underlined_header(Rows rows) {
  if (!rows[0].above_rule) return false;
  if (!is_numbered(rows[0]) && (rows[0].has_ids() || recurs(rows[0], rows.subspan(1)))) return false;
  return rows.size() == 1 ||
         (!rows[0].above_gap && !rows[1].above_rule && rows[0].cells.size() == rows[1].cells.size());
}

/// Only the gap above pandas' index tells its 0, 1, ... from an edge.
bool begins_with_numbered_header(Rows rows) {
  if (rows.size() < 2 || !is_numbered(rows[0]) || rows[1].cell(0).empty()) return false;
  const auto has_index = [&](const Row& row) { return row.cells.size() == rows[0].cells.size() + 1; };
  return rows[0].cell(0).empty() || (is_blank(rows[0].at.line()[0]) && std::ranges::all_of(rows.subspan(1), has_index));
}

bool is_text_above_figures(const Row& first, Rows others) {
  // Above weights, a blank may be a missing weight; and so may "n/a", in a row whose names come up again.
  if (recurs(first, others)) return false;
  if (!first.cell(2).empty() && most(others, [](const Row& row) { return row.has_number(2); })) return true;
  for (std::size_t k = 0; k < first.cells.size(); ++k) {
    const auto has_figure = [&](const Row& row) {
      return (first.cells.size() > 2 && row.has_number(k)) || is_date_or_time(row.cell(k));
    };
    if (!first.cell(k).empty() && !has_figure(first) && std::ranges::all_of(others, has_figure)) return true;
  }
  return false;
}

}  // namespace

Preamble find_preamble(Rows rows, char delimiter, const ReadOptions& options) {
  if (options.header == false) return {};
  if (!options.column_names.empty()) {
    if (const auto found = preamble_by_names(rows, options.column_names)) return *found;
  }
  if (const auto found = preamble_by_words(rows, options)) return *found;
  if (begins_with_underlined_header(rows) || begins_with_numbered_header(rows)) return {1, true};
  const bool has_header = options.header || !options.column_names.empty();
  const bool ids = options.names != Names::text && (rows.back().has_ids() || most(rows, &Row::has_ids));
  if (ids) {
    const Preamble found = preamble_above_ids(rows, delimiter);
    return has_header && !found.header ? Preamble{found.rows + 1, true} : found;
  }
  const std::size_t titles = count_titles(rows, delimiter);
  const Row& first = rows[titles];
  const Rows others = rows.subspan(titles + 1);
  if (has_header) return {titles + 1, true};
  const auto has_figure = [&](std::size_t k) { return first.has_number(k) || is_date_or_time(first.cell(k)); };
  if (others.empty() || has_figure(0) || has_figure(1) || has_figure(2) || first.cell(2).starts_with('{'))
    return {titles, false};
  if (is_text_above_figures(first, others)) return {titles + 1, true};
  return {.rows = titles, .perhaps_header = true};
}

}  // namespace rig::detail::io
