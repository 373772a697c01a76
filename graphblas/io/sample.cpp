#include "graphblas/io/sample.hpp"

#include "graphblas/io/headings.hpp"
#include "graphblas/io/matrix_market.hpp"

namespace rig::detail::io {
namespace {

constexpr std::size_t kSampleLines = 200;
constexpr std::size_t kMostRowsAboveRule = 3;  // A header and its titles.

/// Whether the rows may be a header and its titles, and are no edges.
bool may_precede_rule(Rows rows) {
  if (rows.size() <= 1) return true;
  if (rows.size() > kMostRowsAboveRule) return false;
  Row last = rows.back();
  split(last.at, {}, last.cells);
  return rows[rows.size() - 2].above_gap || names_both_ends(last);
}

/// Gives the sample a row, as yet without cells, for each line.
void take_lines(Sample& sample) {
  std::vector<Row>& rows = sample.rows;
  const auto begins_rules = [&](std::string_view line) {
    return !sample.dialect.comments.empty() && is_rule(line) && may_precede_rule(rows);
  };
  Lines at = sample.body;
  while (rows.size() < kSampleLines && at.next()) {
    const std::string_view content = trimmed(at.line());
    if (is_banner(content)) at.fail("a Matrix Market banner must come first in its file, and allows no other --format");
    if (content.find_first_not_of(",;\t \"") == std::string_view::npos) {
      if (!rows.empty()) rows.back().above_gap = true;
    } else if (rows.empty() && at.line().size() == 5 && at.line().starts_with("sep=")) {
      if (sample.dialect.delimiter == 0) sample.dialect.delimiter = at.line().back();
      sample.body = at;
    } else if (sample.dialect.is_comment(content[0])) {
      if (rows.empty()) sample.comment = at;
    } else if (sample.dialect.ruled ? is_rule_or_footer(at.line()) : begins_rules(content)) {
      sample.dialect.ruled = true;
      if (!rows.empty()) rows.back().above_rule = true;
    } else {
      rows.push_back({at});
    }
  }
  sample.complete = at.rest().empty();
}

/// `(0, 1)`, `[0, 1]` or `{'weight': 2}`.
bool has_python_brackets(const Row& row) {
  const std::string_view line = trimmed(row.at.line());
  if (line.ends_with('}') && line.find('{') != std::string_view::npos) return true;
  const std::size_t open = line.find_first_of("([");
  const std::size_t close = line.find_first_of(")]", open);
  if (close == std::string_view::npos) return false;
  return open == 0 || ((is_blank(line[open - 1]) || line[open - 1] == ',') && line.find(", ", open) < close);
}

/// Cuts the lines into cells, and joins those that a quoted cell spans. Calls take(row, sound, lines) for each row.
template <class Take>
void for_each_row(Rows lines, const Dialect& dialect, const Take& take) {
  for (std::size_t k = 0; k < lines.size();) {
    Row row = lines[k];
    const bool sound = split(row.at, dialect, row.cells) == Split::sound;
    if (!sound) row.at = lines[k].at;
    row.above_gap &= !row.at.is_extended();
    const std::size_t first = k++;
    while (k < lines.size() && lines[k].at.line().data() < row.at.rest().data()) ++k;
    take(row, sound, static_cast<int>(k - first));
  }
}

int likeness_to_edge(const Row& row, const Dialect& dialect) {
  if (row.cells.size() < 2) return 0;
  if (row.has_number(0) && row.has_number(1)) return 4;
  // Spaces also lie inside names, so they count only where nothing else separates.
  const bool has_tab = trimmed(row.at.line()).find('\t') != std::string_view::npos;
  const std::string_view names(row.at.line().begin(), row.cell(1).end());
  if (dialect.delimiter == ' ' && !names.starts_with('"') &&
      (has_tab || names.find_first_of(",;|") != std::string_view::npos))
    return 0;
  return row.has_number(2) ? 3 : 2;
}

char choose_delimiter(Rows lines, Dialect dialect) {
  char best = ' ';
  int best_score = 0;
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    dialect.delimiter = delimiter;
    int score = 0;
    for_each_row(lines, dialect, [&](const Row& row, bool sound, int spanned) {
      if (sound) score += spanned * likeness_to_edge(row, dialect);
    });
    if (score <= best_score) continue;
    best = delimiter;
    best_score = score;
  }
  return best;
}

}  // namespace

Sample take_sample(const Text& text, const experimental::ReadOptions& options) {
  Sample sample{after_lines(text, options.skip_lines), {options.delimiter, options.comments.value_or("#%")}};
  take_lines(sample);
  const std::vector<Row> lines = std::exchange(sample.rows, {});
  sample.dialect.brackets = most(lines, has_python_brackets);
  if (sample.dialect.delimiter == 0) sample.dialect.delimiter = choose_delimiter(lines, sample.dialect);
  // Python puts no other delimiter within brackets, and a name may hold one that is never closed.
  sample.dialect.brackets &= sample.dialect.delimiter == ' ' || sample.dialect.delimiter == ',';
  for_each_row(lines, sample.dialect,
               [&](Row& row, bool /*sound*/, int /*spanned*/) { sample.rows.push_back(std::move(row)); });
  return sample;
}

}  // namespace rig::detail::io
