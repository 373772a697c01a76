// The delimiter is the one under which the first rows look most like edges. A header is known by its words, or by being
// text above numbers. A line that might be an edge is never passed over: it is read as one, and fails if it is not.
#include "graphblas/io/table.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <unordered_set>

#include "graphblas/io/matrix_market.hpp"
#include "graphblas/io/numbers.hpp"

namespace rig::detail::io {
namespace {

using experimental::Names;
using experimental::ReadOptions;

constexpr std::size_t kSampleRows = 200;
constexpr std::size_t kMostTitleRows = 30;

constexpr std::string_view kSourceWords = " source src from start origin tail ";
constexpr std::string_view kTargetWords = " target dst dest destination to end head tgt ";
constexpr std::string_view kWeightWords = " weight weights value cost distance length capacity ";
constexpr std::string_view kCounterWords = " id index idx row no nr edge edge_id edgeid ";
constexpr std::string_view kArrows = " -> --> -- <-> => ";

bool is_among(std::string_view word, std::string_view words) {
  return words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

struct Row {
  Lines at;
  bool above_gap = false;  // A blank row follows.
  std::vector<Cell> cells = {};

  [[nodiscard]] std::string_view cell(std::size_t k) const { return k < cells.size() ? cells[k].text : ""; }
  [[nodiscard]] bool has_number(std::size_t k) const { return is_local_number(cell(k)); }
  [[nodiscard]] bool has_integer(std::size_t k) const {
    std::string_view text = cell(k);
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    return !text.empty() && (std::ranges::all_of(text, is_digit) || parse_whole_float(text));
  }
  [[nodiscard]] bool has_ids() const { return has_integer(0) && has_integer(1); }
};

using Rows = std::span<const Row>;

template <class Test>
bool most(Rows rows, Test test) {
  return 2 * std::ranges::count_if(rows, test) > std::ssize(rows);
}

bool has_vertex(Rows rows, std::string_view name) {
  return !name.empty() &&
         std::ranges::any_of(rows, [&](const Row& row) { return row.cell(0) == name || row.cell(1) == name; });
}

/// The names of a title or a header would not come up again.
bool recurs(const Row& row, Rows others) { return has_vertex(others, row.cell(0)) || has_vertex(others, row.cell(1)); }

/// Also takes the delimiter from a spreadsheet's `sep=;` line.
std::vector<Row> sample_rows(Table& table, const ReadOptions& options) {
  Lines at = table.body;
  while (at.number() < options.skip_lines && at.next()) table.body = at;
  std::vector<Row> rows;
  while (rows.size() < kSampleRows && at.next()) {
    const std::string_view content = trimmed(at.line());
    if (is_banner(content)) at.fail("a Matrix Market banner must come first in its file");
    if (content.find_first_not_of(",;\t \"") == std::string_view::npos) {
      if (!rows.empty()) rows.back().above_gap = true;
    } else if (rows.empty() && at.line().size() == 5 && at.line().starts_with("sep=")) {
      if (table.delimiter == 0) table.delimiter = at.line().back();
      table.body = at;
    } else if (table.comments.find(content[0]) == std::string::npos) {
      rows.push_back({at});
    }
  }
  return rows;
}

int likeness_to_edge(Row& row, char delimiter, std::string_view comments) {
  if (!split(row.at.line(), delimiter, comments, row.cells) || row.cells.size() < 2) return 0;
  if (row.has_number(0) && row.has_number(1)) return 4;
  // Spaces also lie inside names, so they count only where nothing else separates.
  const bool has_tab = trimmed(row.at.line()).find('\t') != std::string_view::npos;
  const std::string_view names(row.at.line().begin(), row.cell(1).end());
  if (delimiter == ' ' && !names.starts_with('"') && (has_tab || names.find_first_of(",;|") != std::string_view::npos))
    return 0;
  return row.has_number(2) ? 3 : 2;
}

char choose_delimiter(std::span<Row> rows, std::string_view comments) {
  char best = ' ';
  int best_score = 0;
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    int score = 0;
    for (Row& row : rows) score += likeness_to_edge(row, delimiter, comments);
    if (score <= best_score) continue;
    best = delimiter;
    best_score = score;
  }
  return best;
}

/// The first column called one of the words, perhaps with "node", "vertex" or "id" after it.
std::optional<std::size_t> column_called(const Row& header, std::string_view words) {
  for (std::size_t k = 0; k < header.cells.size(); ++k) {
    std::string name = lower_case(header.cell(k));
    std::erase_if(name, [](char c) { return std::string_view(" _-.:#%").find(c) != std::string_view::npos; });
    for (const std::string_view suffix : {"id", "node", "vertex"}) {
      if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
    }
    if (is_among(name, words)) return k;
  }
  return std::nullopt;
}

bool names_both_ends(const Row& row) { return column_called(row, kSourceWords) && column_called(row, kTargetWords); }

/// The rows above the first edge. The last of them may be a header, and the others are titles.
struct Preamble {
  std::size_t rows = 0;
  bool header = false;
};

std::optional<Preamble> preamble_by_words(Rows rows, const ReadOptions& options) {
  const Rows top = rows.first(std::min(rows.size(), kMostTitleRows));
  const auto header = std::ranges::find_if(top, names_both_ends);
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
  const bool usual = column_called(*header, " source ") && column_called(*header, " target ");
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

Preamble find_preamble(Rows rows, const ReadOptions& options, Table& table) {
  if (options.header == false) return {};
  if (const auto found = preamble_by_words(rows, options)) return *found;
  const bool ids = options.names != Names::text && (rows.back().has_ids() || most(rows, &Row::has_ids));
  if (ids) {
    const Preamble found = preamble_above_ids(rows, table.delimiter);
    return options.header && !found.header ? Preamble{found.rows + 1, true} : found;
  }
  const std::size_t titles = count_titles(rows, table.delimiter);
  const Row& first = rows[titles];
  const Rows others = rows.subspan(titles + 1);
  if (options.header) return {titles + 1, true};
  if (others.empty() || first.has_number(0) || first.has_number(1) || first.has_number(2)) return {titles, false};
  // Above weights, "n/a" or a blank may be a missing weight.
  if (!first.cell(2).empty() && most(others, [](const Row& row) { return row.has_number(2); }) &&
      !recurs(first, others))
    return {titles + 1, true};
  table.perhaps_header = first.at.number();
  return {titles, false};
}

/// R and pandas put a label before each row, for which the line above has no name, or one such as "id". A chain or a
/// tree with weights looks much the same, so unless the labels are marked as such, or are no vertices, it gets a note.
void check_row_labels(Table& table, const Row& above, bool is_header, Rows edges) {
  const std::string first_name = lower_case(above.cell(0));
  const bool unnamed = above.cells.size() + 1 == edges[0].cells.size() && (is_header || above.at.line()[0] == '"');
  const bool by_pandas = is_header && first_name == "unnamed: 0";
  const bool counter = is_header && is_among(first_name, kCounterWords) && !names_both_ends(above) &&
                       column_called(above, kWeightWords) != 2;
  if (!unnamed && !counter && !by_pandas) return;
  // The extra field is as likely the end of a weight with a decimal comma, and the row's length will be refused.
  if (unnamed && is_header && table.delimiter == ',' && above.cells.size() > 2) return;
  std::unordered_set<std::string_view> labels;
  for (const Row& row : edges) {
    const bool alike = row.has_number(1) == row.has_number(2) && row.has_integer(1) == row.has_integer(2);
    if (!labels.insert(row.cell(0)).second || row.cell(2).empty() || !alike) return;
  }
  const bool counts = (edges[0].cell(0) == "0" || edges[0].cell(0) == "1") && edges.size() > 1 &&
                      std::ranges::none_of(edges, [&](const Row& row) { return labels.contains(row.cell(1)); });
  const bool marked = by_pandas || (unnamed && (edges[0].at.line()[0] == '"' || is_blank(above.at.line()[0])));
  constexpr const char* kAdvice =
      "the first column may label the rows: pass --columns 2,3 if so, and otherwise --columns 1,2,3 or 1,2";
  if (marked || (counter && counts)) above.at.fail("{}", kAdvice);
  table.notes.emplace_back(kAdvice);
}

/// `1 -> 2`, and `e 1 2` or `a 1 2 5` as DIMACS has them.
void refuse_marks(Rows edges, Names names) {
  const auto has_arrow = [](const Row& row) { return is_among(row.cell(1), kArrows); };
  const auto has_tag = [](const Row& row) {
    return is_among(row.cell(0), " a e ") && row.has_integer(1) && row.has_integer(2);
  };
  if (most(edges, has_arrow))
    std::ranges::find_if(edges, has_arrow)->at.fail("the second column is an arrow: pass --columns 1,3");
  const auto in_dimacs = [](const Row& row) { return is_among(row.cell(0), " a c e p "); };
  if (names != Names::text && most(edges, has_tag) && std::ranges::all_of(edges, in_dimacs)) {
    std::ranges::find_if(edges, has_tag)
        ->at.fail("the first column may be a tag: say which to read with --columns, and see --skip-lines");
  }
}

void choose_columns(Table& table, const Row* header, Rows edges, const ReadOptions& options) {
  if (!options.columns.empty()) {
    table.source = options.columns[0] - 1;
    table.target = options.columns[1] - 1;
    if (options.columns.size() > 2) table.weight = options.columns[2] - 1;
    return;
  }
  if (header != nullptr && names_both_ends(*header)) {
    table.source = *column_called(*header, kSourceWords);
    table.target = *column_called(*header, kTargetWords);
  } else if (header != nullptr && header->cell(0).empty()) {
    header->at.fail("the first column has no name and may number the rows: say which to read with --columns");
  }
  if (header != nullptr) table.weight = column_called(*header, kWeightWords);
  if (table.weight == table.source || table.weight == table.target) table.weight.reset();
  const std::size_t next = std::max(table.source, table.target) + 1;
  const auto weighted = [&](const Row& row) { return row.has_number(next); };
  if (!table.weight && !edges.empty() && (weighted(edges[0]) || most(edges, weighted))) table.weight = next;
}

void choose_widths(Table& table, const Row* header, const Row& first, const ReadOptions& options) {
  const Row& model = header != nullptr && table.delimiter != ' ' ? *header : first;
  const std::size_t used = std::max({table.source, table.target, table.weight.value_or(0)}) + 1;
  const std::size_t width = std::max(model.cells.size(), used);
  table.model_line = model.at.number();
  table.least_cells = table.most_cells = width;
  const bool ends_in_text = width > used && !model.has_number(width - 1);
  const bool names_may_hold_spaces = table.delimiter == ' ' && !table.numeric;
  if (!options.columns.empty() || (ends_in_text && !names_may_hold_spaces)) {
    table.least_cells = used;
    if (&model != header || !options.columns.empty()) table.most_cells = std::numeric_limits<std::size_t>::max();
  } else if (ends_in_text && !table.weight && header == nullptr && !first.at.line().starts_with('"')) {
    first.at.fail(
        "spaces may separate {} columns or lie inside names: quote the names, or pass --columns 1,2, "
        "or --skip-lines for a title",
        width);
  }
  if (options.columns.empty() && (width > (table.weight ? 3 : 2) || table.source != 0 || table.target != 1)) {
    table.notes.push_back(fmt::format(
        "of {} columns, the source is {}, the target {} and {} (see --columns)", width, table.source + 1,
        table.target + 1, table.weight ? fmt::format("the weight {}", *table.weight + 1) : "none a weight"));
  }
}

}  // namespace

bool may_be_edge(const Table& table, const Lines& comment) {
  const std::string_view content = trimmed(comment.line());
  for (const char* error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (content.starts_with(error)) return true;
  }
  if (table.numeric || content.size() < 2 || is_blank(content[1])) return false;
  Row row{comment};
  return split(content, table.delimiter, {}, row.cells) && !names_both_ends(row) &&
         row.cells.size() >= table.least_cells && row.cells.size() <= table.most_cells &&
         (!table.weight || row.has_number(*table.weight));
}

Table find_table(const Text& text, const ReadOptions& options) {
  Table table{Lines(text), options.delimiter, options.comments.value_or("#%")};
  std::vector<Row> rows = sample_rows(table, options);
  if (table.delimiter == 0) table.delimiter = choose_delimiter(rows, table.comments);
  if (rows.empty()) return table;
  for (Row& row : rows) split(row.at.line(), table.delimiter, table.comments, row.cells);

  const Preamble preamble = find_preamble(rows, options, table);
  const Row* header = preamble.header ? &rows[preamble.rows - 1] : nullptr;
  for (const Row& row : Rows(rows).first(preamble.rows)) {
    table.notes.push_back(fmt::format("line {} was taken for {}: {}", row.at.number(),
                                      &row == header ? "the header" : "a title", excerpt(row.at.line())));
    table.body = row.at;
  }
  if (header != nullptr) table.header = header->at.line();

  const Rows edges = Rows(rows).subspan(preamble.rows);
  choose_columns(table, header, edges, options);
  if (edges.empty()) return table;
  if (options.columns.empty() && preamble.rows > 0)
    check_row_labels(table, rows[preamble.rows - 1], preamble.header, edges);
  if (options.columns.empty() && header == nullptr) refuse_marks(edges, options.names);
  const auto has_ids = [&](const Row& row) { return row.has_integer(table.source) && row.has_integer(table.target); };
  table.numeric = options.names == Names::automatic ? 2 * std::ranges::count_if(edges, has_ids) >= std::ssize(edges)
                                                    : options.names != Names::text;
  table.ids_have_points = std::ranges::all_of(
      edges, [&](const Row& row) { return row.cell(table.source).find('.') != std::string_view::npos; });
  choose_widths(table, header, edges[0], options);
  return table;
}

}  // namespace rig::detail::io
