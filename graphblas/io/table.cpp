#include "graphblas/io/table.hpp"

#include <limits>

#include "graphblas/io/attributes.hpp"
#include "graphblas/io/columns.hpp"
#include "graphblas/io/preamble.hpp"

namespace rig::detail::io {
namespace {

using experimental::Names;
using experimental::ReadOptions;

bool gives_columns(const ReadOptions& options) { return !options.columns.empty() || !options.column_names.empty(); }

/// `--columns 1,2,length` names an attribute, and implies no header.
bool names_attribute(const Sample& sample, const ReadOptions& options) {
  const std::vector<std::string>& names = options.column_names;
  return names.size() == 3 && parse_whole<int>(names[0]) && parse_whole<int>(names[1]) &&
         is_dictionary(sample.rows[0].cell(sample.rows[0].cells.size() - 1));
}

/// The line without the mark before it, as in `# from to` and TNTP's `~ from to`, and with a heading for each cell of
/// `edge` if it can be cut so. Between blanks, headings that hold spaces are told apart only by tabs.
Row headings_in(const Lines& at, const Dialect& dialect, const Row& edge) {
  std::string_view line = at.line();
  if (dialect.is_comment(trimmed(line)[0]) || (dialect.delimiter == ' ' && line.starts_with('~')))
    line = trimmed(trimmed(line).substr(1));
  const auto cut = [&](char delimiter) {
    Row row{at};
    Lines rest = at.over(line, at.number() - 1);
    if (rest.next()) split(rest, {delimiter}, row.cells);
    return row;
  };
  Row row = cut(dialect.delimiter);
  if (dialect.delimiter != ' ' || row.cells.size() <= edge.cells.size()) return row;
  Row by_tabs = cut('\t');
  return by_tabs.cells.size() == edge.cells.size() ? by_tabs : row;
}

/// A comment just above the edges names their columns if it has a word for each, and those are the names asked for or
/// tell of a source and a target.
std::optional<Row> header_in_comment(const Sample& sample, const ReadOptions& options) {
  if (!sample.comment || options.header) return std::nullopt;
  Row header = headings_in(*sample.comment, sample.dialect, sample.rows[0]);
  if (header.cells.size() != sample.rows[0].cells.size() || header.cell(0).ends_with(':')) return std::nullopt;
  const auto is_there = [&](const std::string& name) { return !columns_named(header, name).empty(); };
  if (options.column_names.empty()) {
    const auto ends = named_ends(header);
    if (!ends || ends->target != ends->source + 1) return std::nullopt;  // Prose has "from" and "to" further apart.
  } else if (!std::ranges::all_of(options.column_names, is_there)) {
    return std::nullopt;
  }
  return header;
}

Sheet sheet_of(const Sample& sample, const Preamble& preamble, const ReadOptions& options) {
  const Rows edges = Rows(sample.rows).subspan(preamble.rows);
  if (preamble.rows == 0) return {header_in_comment(sample, options).value_or(Row{edges[0].at}), edges};
  const Row& above = sample.rows[preamble.rows - 1];
  if (!preamble.header && !is_header_by_r(above, edges[0])) return {{edges[0].at}, edges};
  if (sample.dialect.delimiter != ' ') return {above, edges};
  Row header = headings_in(above.at, sample.dialect, edges[0]);
  const bool in_doubt = header.cells.size() > edges[0].cells.size() && options.columns.empty();
  if (in_doubt && named_ends(header).value_or(ColumnPair{0, 1}).target >= edges[0].cells.size()) header.cells.clear();
  return {header, edges};
}

/// NetworkX does not quote a name that holds its delimiter.
void refuse_split_names(Rows edges) {
  for (const Row& row : edges) {
    if (row.cells.size() > 3 && is_dictionary(row.cells.back().text) && !row.has_ids() && !row.has_number(2))
      row.at.fail("spaces lie inside the names: quote them, or write the file with another delimiter");
  }
}

/// `4 3` above rows such as `1 2 5`.
void refuse_counts_above_weights(const Sheet& sheet) {
  const Row& first = sheet.edges[0];
  const Rows others = sheet.edges.subspan(1);
  const auto has_weight = [&](const Row& row) {
    return row.has_number(2) && row.cells.size() == others[0].cells.size();
  };
  if (first.cells.size() != 2 || !first.has_ids() || others.empty() || !std::ranges::all_of(others, has_weight)) return;
  first.at.fail(
      "the row {} has no weight and may count vertices and edges: pass --skip-lines {} if so, and otherwise --columns "
      "1,2",
      excerpt(first.at.line()), first.at.number());
}

void choose_widths(Table& table, const Sheet& sheet, const ReadOptions& options) {
  const Columns& columns = table.columns;
  const Row& first = sheet.edges[0];
  const bool by_header = !table.header.empty() && table.dialect.delimiter != ' ';
  const Row& model = by_header ? sheet.header : first;
  const std::size_t used = std::max({columns.source, columns.target, columns.weight.value_or(0)}) + 1;
  const std::size_t width = std::max(model.cells.size(), used);
  table.model_line = model.at.number();
  table.least_cells = table.most_cells = width;
  const bool ends_in_text = width > used && !model.has_number(width - 1);
  const bool names_may_hold_spaces = table.dialect.delimiter == ' ' && !table.numeric;
  if (gives_columns(options) || (ends_in_text && !names_may_hold_spaces)) {
    table.least_cells = used;
    if (!by_header || gives_columns(options)) table.most_cells = std::numeric_limits<std::size_t>::max();
  } else if (ends_in_text && !columns.weight && !sheet.has_header() && !first.at.line().starts_with('"') &&
             !is_dictionary(first.cell(width - 1))) {
    first.at.fail(
        "spaces may separate {} columns or lie inside names: quote the names, or pass --columns 1,2, "
        "or --skip-lines for a title",
        width);
  }
  if (!gives_columns(options) && (width > (columns.weight ? 3 : 2) || columns.source != 0 || columns.target != 1)) {
    table.notes.push_back(fmt::format(
        "of {} columns, the source is {}, the target {} and {} (see --columns)", width, columns.source + 1,
        columns.target + 1, columns.weight ? fmt::format("the weight {}", *columns.weight + 1) : "none a weight"));
  }
}

experimental::FileColumns summarise(const Sheet& sheet, const Columns& columns) {
  const std::size_t unnamed = sheet.has_row_labels() && columns.source > 0 && columns.target > 0 ? 1 : 0;
  const auto column = [&](std::size_t k) {
    const bool named = k - unnamed < sheet.header.cells.size();
    return experimental::FileColumn{static_cast<int>(k + 1), named ? plain_text(sheet.header.cells[k - unnamed]) : ""};
  };
  experimental::FileColumns summary{static_cast<int>(sheet.width()), column(columns.source), column(columns.target)};
  if (columns.weight) summary.weight = column(*columns.weight);
  if (summary.weight && !columns.weight_key.empty()) summary.weight->name = columns.weight_key;
  return summary;
}

}  // namespace

std::string taken_for(std::string_view role, const Lines& line) {
  return fmt::format("line {} was taken for {}: {}", line.number(), role, excerpt(line.line()));
}

bool may_be_edge(const Table& table, const Lines& comment) {
  const std::string_view content = trimmed(comment.line());
  for (const char* error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (content.starts_with(error)) return true;
  }
  if (table.numeric || content.size() < 2 || is_blank(content[1])) return false;
  Row row{comment.over(content, 0)};
  row.at.next();
  const std::optional<std::size_t> weight = table.columns.weight;
  return split(row.at, {table.dialect.delimiter, "", table.dialect.brackets}, row.cells) == Split::sound &&
         !names_both_ends(row) && row.cells.size() >= table.least_cells && row.cells.size() <= table.most_cells &&
         (!weight || row.has_number(*weight) || is_dictionary(row.cell(*weight)));
}

Table find_table(const Sample& sample, const ReadOptions& options) {
  Table table{sample.body, sample.dialect};
  const Rows rows = sample.rows;
  if (rows.empty()) return table;
  const bool named_otherwise =
      !options.column_names.empty() && (names_attribute(sample, options) || header_in_comment(sample, options));
  const Preamble preamble = named_otherwise ? Preamble{} : find_preamble(rows, table.dialect.delimiter, options);
  for (std::size_t k = 0; k < preamble.rows; ++k) {
    const bool is_header = preamble.header && k + 1 == preamble.rows;
    table.body = rows[k].at;
    if (is_header) table.header = table.body.line();
    table.notes.push_back(taken_for(is_header ? "the header" : "a title", table.body));
  }
  if (table.dialect.ruled)
    table.notes.emplace_back(
        "lines of dashes were taken for the rules of a table: pass --comments none if they are edges");
  if (preamble.rows == rows.size()) return table;
  if (preamble.perhaps_header) table.perhaps_header = rows[preamble.rows].at.number();

  const Sheet sheet = sheet_of(sample, preamble, options);
  if (table.dialect.delimiter == ' ' && !gives_columns(options)) refuse_split_names(sheet.edges);
  table.columns = gives_columns(options) ? given_columns(sheet, options) : guess_columns(sheet, options, table.notes);
  if (!sheet.has_header() && (!gives_columns(options) || table.columns.weight)) refuse_counts_above_weights(sheet);
  table.summary = summarise(sheet, table.columns);
  const std::size_t source = table.columns.source;
  const auto has_ids = [&](const Row& row) { return row.has_integer(source) && row.has_integer(table.columns.target); };
  table.numeric = options.names == Names::automatic
                      ? 2 * std::ranges::count_if(sheet.edges, has_ids) >= std::ssize(sheet.edges)
                      : options.names != Names::text;
  table.ids_have_points = std::ranges::all_of(
      sheet.edges, [&](const Row& row) { return row.cell(source).find('.') != std::string_view::npos; });
  choose_widths(table, sheet, options);
  return table;
}

}  // namespace rig::detail::io
