#include "graphblas/io/adjacency_list.hpp"

#include <unordered_set>

#include "graphblas/io/edge_list.hpp"
#include "graphblas/io/list_cells.hpp"
#include "graphblas/io/numbering.hpp"

namespace rig::detail::io {
namespace {

using experimental::Names;
using experimental::ReadOptions;

/// Whether the rows are like `1: 2, 3`, and not pairs of names with colons such as `Re: x,Re: y`.
bool has_colons(Rows rows) {
  std::unordered_set<std::string_view> heads;
  return std::ranges::all_of(rows, [&](const Row& row) {
    std::string_view rest = row.at.line();
    const std::string_view head = take_word(rest);
    const bool alone = head.size() > 1 && head.find_first_of(":,;|{") == head.size() - 1 && head.ends_with(':');
    return alone && heads.insert(head).second && trimmed(rest).find_first_of(":;|\t") == std::string_view::npos;
  });
}

/// Rows of two cells: a vertex, and a list of its neighbours.
struct ListRows {
  Dialect dialect;
  std::vector<Row> rows;
  Likelihood likelihood = Likelihood::none;
};

/// The marks within long lists outvote the delimiter before them, so after integers other delimiters are tried too.
std::optional<ListRows> find_lists(const Sample& sample) {
  if (sample.rows.empty() || has_colons(sample.rows)) return std::nullopt;
  // A tab is not tried in place of blanks, as `1<TAB>2 5` is an edge with its weight.
  for (const char delimiter : {sample.dialect.delimiter, sample.dialect.delimiter == ' ' ? ',' : '\t', ' '}) {
    ListRows lists{sample.dialect, {}};
    const bool other = delimiter != sample.dialect.delimiter;
    lists.dialect.delimiter = delimiter;
    lists.dialect.brackets = delimiter == ' ' || delimiter == ',';
    const auto cut = [&](const Row& sampled) {
      Row& row = lists.rows.emplace_back(Row{sampled.at});
      const bool sound = !row.at.is_extended() && split(row.at, lists.dialect, row.cells) == Split::sound;
      return sound && row.cells.size() <= 2 && (!other || lists.rows.size() == 1 || row.has_integer(0));
    };
    if (!std::ranges::all_of(sample.rows, cut)) continue;
    lists.likelihood = likeness_to_lists(lists.rows, 0, 1);
    if (lists.likelihood == Likelihood::none || (other && !lists.rows.back().has_integer(0))) continue;
    return lists;
  }
  return std::nullopt;
}

/// Throws ParseError if the first row may as well be a header as a vertex with one neighbour.
bool has_header(const ListRows& lists) {
  const Row& first = lists.rows[0];
  const Rows others = Rows(lists.rows).subspan(1);
  if (first.cells.size() < 2 || first.has_integer(0) || first.cell(1).find_first_of(",;|[{") != std::string_view::npos)
    return false;
  if (names_both_ends(first) || tells_of_list(first.cell(1)) ||
      most(others, [](const Row& row) { return row.has_integer(0); }))
    return true;
  std::vector<Cell> names;
  for (const Row& row : others) {
    for (const Cell& cell : row.cells) append_items(cell, names);
  }
  if (std::ranges::none_of(names,
                           [&](const Cell& name) { return name.text == first.cell(0) || name.text == first.cell(1); }))
    first.at.fail(
        "this row may be a header or a vertex, as its names do not come up again: pass --header or --no-header");
  return false;
}

void spread_list(std::vector<Cell>& cells) {
  if (cells.size() != 2) return;
  const Cell list = cells.back();
  cells.pop_back();
  append_items(list, cells);
}

/// A row's names, with the marks of `1: 2, 3` or `1: [2, 3]` taken off.
void split_names(Lines& at, const Dialect& dialect, bool colons, std::vector<Cell>& cells) {
  split_soundly(at, dialect, cells);
  for (std::size_t k = 0; colons && k < cells.size(); ++k) {
    std::string_view& name = cells[k].text;
    if (name.ends_with(k == 0 ? ':' : ',')) name.remove_suffix(1);
    if (k == 1 && name.find_first_of("[{") == 0) name.remove_prefix(1);
    if (k > 0 && k + 1 == cells.size() && (name.ends_with(']') || name.ends_with('}'))) name.remove_suffix(1);
    if (k > 0 && name.find(',') != std::string_view::npos)
      at.fail("the neighbours {} need blanks between them", excerpt(name));
  }
}

/// Each row's vertex gets an entry with itself, which makes it a vertex even without edges. `marks` has their places.
Entries parse_names(const Sample& sample, const ReadOptions& options, Table& table, std::vector<Offset>& marks) {
  const bool colons = has_colons(sample.rows);
  const std::optional<ListRows> lists = find_lists(sample);
  const Dialect dialect = colons ? Dialect{' ', sample.dialect.comments} : lists ? lists->dialect : sample.dialect;
  Lines body = sample.body;
  if (!sample.rows.empty() && (options.header ? *options.header : lists && has_header(*lists))) {
    body = sample.rows[0].at;
    table.notes.push_back(taken_for("the header", body));
  }
  std::vector<Cell> cells;
  const auto for_each_row = [&](const auto& take) {
    for (Lines at = body; at.next_row(dialect.comments);) {
      split_names(at, dialect, colons, cells);
      if (lists) spread_list(cells);
      if (!cells.empty() && cells[0].text.empty()) at.fail("the row has neighbours but no vertex");
      std::erase_if(cells, [](const Cell& cell) { return cell.text.empty(); });
      take(at);
    }
  };
  const auto is_id = [&](const Cell& cell) {
    const auto id = parse_whole<Index>(cell.text);
    if (options.names == Names::indices) return id && *id >= 0 && *id < Index{1} << 60;
    return id && (options.names == Names::numbers || cell.text[0] != '0' || cell.text.size() == 1);
  };
  Offset count = 0;
  table.numeric = options.names != Names::text;
  for_each_row([&](const Lines& at) {
    count += std::ssize(cells);
    const auto word = std::ranges::find_if_not(cells, is_id);
    if (word == cells.end() || !table.numeric) return;
    if (options.names != Names::automatic)
      at.fail("{} is not an id: pass --names text if it is a name", excerpt(word->text));
    table.numeric = false;
  });
  if (count == 0) body.at_end().fail("the file has no vertices");
  return parse_chunks({{body, 0, count}}, 1, std::nullopt, [&](std::size_t /*chunk*/, Sink& sink) {
    const auto vertex = [&](const Cell& cell) {
      return table.numeric ? parse_whole<Index>(cell.text).value_or(0) : locate(body.text(), cell);
    };
    marks.clear();
    for_each_row([&](const Lines& /*at*/) {
      if (!cells.empty()) marks.push_back(sink.end());
      for (const Cell& cell : cells) sink.add(vertex(cells[0]), vertex(cell));
    });
  });
}

void drop_entries(Entries& entries, const std::vector<Offset>& places) {
  Offset kept = 0;
  auto next = places.begin();
  for (Offset k = 0; k < entries.count; ++k) {
    if (next != places.end() && *next == k) {
      ++next;
      continue;
    }
    entries.rows.set(kept, entries.rows[k]);
    entries.columns.set(kept++, entries.columns[k]);
  }
  entries.count = kept;
  for (Ends* list : {&entries.rows, &entries.columns}) list->bytes().resize(kept * list->width());
}

}  // namespace

Likelihood likeness_to_adjacency_list(const Sample& sample) {
  const Rows rows = sample.rows;
  if (const auto lists = find_lists(sample)) return lists->likelihood;
  if (rows.size() < 2 || names_both_ends(rows[0])) return Likelihood::none;
  const bool ragged =
      std::ranges::any_of(rows, [&](const Row& row) { return row.cells.size() != rows[0].cells.size(); });
  std::unordered_set<std::string_view> heads;
  for (const Row& row : rows) heads.insert(row.cell(0));
  if (heads.size() < rows.size()) return Likelihood::none;
  if (has_colons(rows)) return Likelihood::sure;
  const auto lies_under_header = [&](const Row& row) { return is_header_by_r(rows[0], row); };
  if (!heads.contains(rows[0].cell(1)) && std::ranges::all_of(rows.subspan(1), lies_under_header))
    return Likelihood::none;

  // Beyond the second column an edge list has weights and labels, and an adjacency list more vertices.
  for (std::size_t k = 0; ragged && k < rows.size(); ++k) heads.insert(rows[k].cell(1));
  Offset further = 0;
  Offset known = 0;
  bool integers = true;
  bool distinct = true;
  for (const Row& row : rows) {
    std::unordered_set<std::string_view> seen;
    for (std::size_t k = 0; k < row.cells.size(); ++k) {
      integers &= row.has_integer(k);
      distinct &= seen.insert(row.cell(k)).second;
      further += k >= 2 ? 1 : 0;
      known += k >= 2 && !row.cell(k).empty() && heads.contains(row.cell(k)) ? 1 : 0;
    }
  }
  if (further == 0) return Likelihood::none;
  if (ragged && integers) return Likelihood::possible;
  if (ragged) return 2 * known > further && !rows[0].has_number(2) ? Likelihood::likely : Likelihood::none;
  return distinct && known == further && rows.size() >= 3 ? Likelihood::possible : Likelihood::none;
}

Parsed parse_adjacency_list(const Sample& sample, const ReadOptions& options) {
  Table table{sample.body, sample.dialect};
  std::vector<Offset> marks;
  Parsed parsed;
  parsed.entries = parse_names(sample, options, table, marks);
  parsed.summary.names = name_vertices(table, options.names, parsed.entries);
  drop_entries(parsed.entries, marks);
  finish_table(table, parsed);
  return parsed;
}

}  // namespace rig::detail::io
