#include "graphblas/io/sheet.hpp"

#include "graphblas/io/dates.hpp"

namespace rig::detail::io {
namespace {

constexpr std::size_t kMostListed = 24;

// The first words tell of a moment alone. The others may also mean a duration or a vertex, so the cells must agree.
constexpr std::string_view kMomentWords = "timestamp datetime date epoch unixtime ts year created updated";
constexpr std::string_view kTimeWords = "time t when at since start end month day hour";

bool counts_from(Rows rows, std::size_t column, int next) {
  for (const Row& row : rows) {
    if (parse_whole<int>(row.cell(column)) != next++) return false;
  }
  return true;
}

bool has_like_ends(const Row& row) { return row.has_integer(1) == row.has_integer(2); }

}  // namespace

std::unordered_set<std::string_view> Sheet::values(std::size_t column) const {
  std::unordered_set<std::string_view> found;
  for (const Row& row : edges) found.insert(row.cell(column));
  found.erase("");
  return found;
}

std::string Sheet::describe(std::size_t column) const {
  if (header.cell(column).empty()) return fmt::format("column {}", column + 1);
  return fmt::format("column {} {}", column + 1, excerpt(header.cell(column)));
}

void Sheet::ask(std::string_view cause, const Columns& likeliest) const {
  const Row& shown = has_header() ? header : edges[0];
  std::string list;
  for (std::size_t k = 0; k < std::min(shown.cells.size(), kMostListed); ++k)
    list += fmt::format("{}{} {}", k == 0 ? "" : ", ", k + 1, excerpt(shown.cell(k)));
  header.at.fail("{}. The columns are {}{}: say which to read, as in {}", cause, list,
                 shown.cells.size() > kMostListed ? ", ..." : "", as_option(likeliest));
}

bool Sheet::has_row_labels() const {
  if (header.cells.size() + 1 != edges[0].cells.size()) return false;
  if (edges[0].at.line()[0] == '"' || is_blank(header.at.line()[0])) return values(0).size() == edges.size();
  // Under two headings, a weighted path counts its rows too.
  const bool weighted =
      header.cells.size() == 2 && (counts_from(edges, 1, 2) || !std::ranges::all_of(edges, has_like_ends));
  return edges.size() > 1 && counts_from(edges, 0, 1) && !weighted;
}

bool Sheet::has_default_index() const {
  return header.cell(0).empty() && is_numbered(header) && counts_from(edges, 0, 0);
}

bool Sheet::holds_numbers(std::size_t column) const {
  return edges[0].has_number(column) || most(edges, [&](const Row& row) { return row.has_number(column); });
}

bool Sheet::holds_times(std::size_t column) const {
  if (most(edges, [&](const Row& row) { return is_date_or_time(row.cell(column)); })) return true;
  const std::string_view heading = header.cell(column);
  if (ends_with_word(heading, "id node vertex")) return false;
  if (ends_with_word(heading, kMomentWords))
    return most(edges, [&](const Row& row) { return std::ranges::any_of(row.cell(column), is_digit); });
  const bool tells = has_word(heading, kMomentWords) || has_word(heading, kTimeWords);
  return tells && most(edges, [&](const Row& row) { return may_be_timestamp(row.cell(column)); });
}

bool Sheet::may_hold_timestamps(std::size_t column) const {
  return std::ranges::all_of(edges, [&](const Row& row) { return may_be_timestamp(row.cell(column)); });
}

std::string as_option(const Columns& columns) {
  const std::string ends = fmt::format("--columns {},{}", columns.source + 1, columns.target + 1);
  return columns.weight ? fmt::format("{},{}", ends, *columns.weight + 1) : ends;
}

}  // namespace rig::detail::io
