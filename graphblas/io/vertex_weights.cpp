// The graph's names decide how a row is cut. A row that names no vertex is an error, unless it is clearly a header or
// a title above one: a misspelt first name must not pass for either.
#include "graphblas/io/vertex_weights.hpp"

#include <map>
#include <unordered_map>

#include "graphblas/io/decimals.hpp"
#include "graphblas/io/encoding.hpp"
#include "graphblas/io/source.hpp"
#include "graphblas/io/table.hpp"

namespace rig::detail {

/// VertexNames::find, in constant time for texts.
class NameIndex {
 public:
  explicit NameIndex(const VertexNames& names) : names_(names) {
    for (Index k = 0; k < std::ssize(names.texts_); ++k) texts_.emplace(names.texts_[k], names.stride_.vertex_at(k));
  }

  [[nodiscard]] bool numeric() const { return names_.numeric(); }

  [[nodiscard]] std::optional<Index> find(const io::Cell& cell) const {
    std::string name = io::plain_text(cell);
    if (const auto id = numeric() ? io::parse_whole_float(name) : std::nullopt) name = std::to_string(*id);
    if (texts_.empty()) return names_.find(name);
    const auto found = texts_.find(name);
    return found == texts_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  const VertexNames& names_;
  std::unordered_map<std::string_view, Index> texts_;
};

namespace io {
namespace {

constexpr std::string_view kVertexHeadings =
    "id ids vertex vertices node nodes name names label seed seeds source sources user person";
constexpr std::string_view kWeightHeadings =
    "weight weights value score probability prob personalization personalisation preference share count amount";
constexpr std::size_t kMostRowsAboveVertices = 30;

/// NaN and Inf are as likely names.
bool is_figure(std::string_view text) { return std::ranges::any_of(text, is_digit) && is_local_number(text); }

bool has_figure(const Row& row) {
  return std::ranges::any_of(row.cells, [](const Cell& cell) { return is_figure(cell.text); });
}

/// None if the row is unsound with this delimiter. '\n' takes it whole.
std::vector<Cell> cut_by(Lines at, char delimiter) {
  std::vector<Cell> cells;
  if (split(at, {delimiter}, cells) != Split::sound) cells.clear();
  return cells;
}

struct Mention {
  Index line;
  Index vertex;
  std::string_view weight = {};
};

class MentionReader {
 public:
  MentionReader(const VertexNames& names, const Dialect& dialect, std::vector<std::string>& notes)
      : names_(names), dialect_(dialect), notes_(notes) {}

  std::vector<Mention> read(Rows rows) {
    if (const auto listed = rows.size() == 1 ? names_in_one_row(rows[0]) : std::nullopt) return *listed;
    const std::size_t above = count_rows_above(rows);
    for (std::size_t k = 0; k < above; ++k) {
      if (!is_comment(rows[k])) notes_.push_back(taken_for(k + 1 == above ? "the header" : "a title", rows[k].at));
    }
    if (above == rows.size()) rows.back().at.fail("the file lists no vertices below this header");
    if (above > 0) choose_columns(rows[above - 1], rows.subspan(above));
    std::vector<Mention> mentions;
    for (const Row& row : rows.subspan(above)) {
      if (above > 0 && row.at.line() == rows[above - 1].at.line()) continue;
      if (const auto mention = name_column_ ? by_columns(row) : by_trial(row)) mentions.push_back(*mention);
      else if (!is_comment(row)) refuse(row, above == 0 && mentions.empty());
    }
    return mentions;
  }

 private:
  /// Such a row is passed over unless it names a vertex, as `#python` may.
  [[nodiscard]] bool is_comment(const Row& row) const { return dialect_.is_comment(trimmed(row.at.line())[0]); }

  /// `Ada, Ben, Cleo`.
  std::optional<std::vector<Mention>> names_in_one_row(const Row& row) {
    if (row.cells.size() < 2 || names_.find({trimmed(row.at.line())})) return std::nullopt;
    std::vector<Mention> listed;
    for (const Cell& cell : row.cells) {
      const std::optional<Index> vertex = names_.find(cell);
      if (!vertex) return std::nullopt;
      listed.push_back({row.at.number(), *vertex});
    }
    if (row.cells.size() > 2 || !is_figure(row.cell(1))) return listed;
    notes_.push_back(taken_for("one vertex and its weight (two vertices need two lines)", row.at));
    return std::nullopt;
  }

  /// A name alone, or a name and a number. A typed file need not keep to one delimiter, nor quote its names.
  [[nodiscard]] std::optional<Mention> by_trial(const Row& row) const {
    const Index line = row.at.number();
    for (const char delimiter : {'\n', dialect_.delimiter, '\t', ';', ',', '|', ':', ' '}) {
      const std::vector<Cell> cells = cut_by(row.at, delimiter);
      if (cells.empty() || (cells.size() > 1 && !is_figure(cells.back().text))) continue;
      Cell name = cells[0];
      if (cells.size() > 2) name = {{name.text.begin(), cells[cells.size() - 2].text.end()}};
      if (const auto vertex = names_.find(name))
        return Mention{line, *vertex, cells.size() > 1 ? cells.back().text : ""};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Mention> by_columns(const Row& row) const {
    const std::size_t column = name_column_.value_or(0);
    const auto vertex = column < row.cells.size() ? names_.find(row.cells[column]) : std::nullopt;
    if (!vertex) return std::nullopt;
    if (row.cells.size() > width_)
      row.at.fail("the row {} has {} fields, but the header has {}", excerpt(row.at.line()), row.cells.size(), width_);
    return Mention{row.at.number(), *vertex, weight_column_ ? row.cell(*weight_column_) : ""};
  }

  /// Whether a row without the words of a header is one all the same. Between blanks, two words are as likely a name.
  [[nodiscard]] bool is_text_above_numbers(const Row& row, const Mention& below) const {
    if (has_figure(row) || (!row.cell(0).empty() && is_digit(row.cell(0)[0]))) return false;
    const bool has_columns = dialect_.delimiter != ' ' || ends_with_word(row.cell(1), kWeightHeadings);
    return names_.numeric() || (!below.weight.empty() && row.cells.size() > 1 && has_columns);
  }

  /// The header and its titles.
  [[nodiscard]] std::size_t count_rows_above(Rows rows) const {
    // pandas leaves its index without a name, and calls an unnamed column 0.
    if (rows[0].cell(0).empty() && rows[0].cell(1) == "0") return 1;
    const auto names_column = [](const Cell& cell) {
      // A single column shows no delimiter, so one may be left at its end.
      return ends_with_word(cell.text.substr(0, cell.text.find_last_not_of(",;") + 1), kVertexHeadings);
    };
    std::size_t by_words = 0;
    std::size_t passed = 0;
    bool only_text = true;
    for (std::size_t k = 0; k < std::min(rows.size(), kMostRowsAboveVertices); ++k) {
      const Row& row = rows[k];
      if (const std::optional<Mention> first = by_trial(row)) {
        const bool by_place =
            by_words == 0 && passed > 0 && only_text && is_text_above_numbers(rows[passed - 1], *first);
        return by_place ? passed : by_words;
      }
      if (is_comment(row)) continue;
      if (names_.find(row.cells[0]) || (by_words > 0 && has_figure(row))) break;
      if (!has_figure(row) && std::ranges::any_of(row.cells, names_column)) by_words = k + 1;
      only_text &= !has_figure(row) || row.above_gap;
      passed = k + 1;
    }
    return by_words;
  }

  /// Only a header with other columns than a name and then a weight fixes where they are.
  void choose_columns(const Row& header, Rows below) {
    width_ = header.cells.size();
    if (width_ < 2 || (dialect_.delimiter == ' ' && width_ != below[0].cells.size())) return;
    std::optional<std::size_t> name;
    std::vector<std::size_t> weights;
    std::vector<std::size_t> figures;
    for (std::size_t k = 0; k < width_; ++k) {
      const auto has_number = [k](const Row& row) { return is_figure(row.cell(k)); };
      if (ends_with_word(header.cell(k), kWeightHeadings)) {
        weights.push_back(k);
      } else if (ends_with_word(header.cell(k), kVertexHeadings)) {
        if (!name || !names_.find({below[0].cell(*name)})) name = k;
      } else if (k > 0 && std::ranges::any_of(below, has_number)) {
        figures.push_back(k);
      }
    }
    if (weights.empty()) weights = figures;
    const bool is_usual = weights.empty() ? dialect_.delimiter == ' ' && !names_.numeric() : weights[0] == 1;
    if (width_ == 2 && name.value_or(0) == 0 && is_usual) return;
    if (weights.size() > 1 || (!name && header.cell(0).empty()))
      header.at.fail("the columns are in doubt: call one 'vertex', and at most one 'weight'");
    name_column_ = name.value_or(0);
    if (!weights.empty()) weight_column_ = weights[0];
    notes_.push_back(fmt::format("of {} columns, the vertex is {} and {}", width_, name.value_or(0) + 1,
                                 weights.empty() ? "none a weight" : fmt::format("the weight {}", weights[0] + 1)));
  }

  [[noreturn]] void refuse(const Row& row, bool may_be_title) const {
    Lines at = row.at;
    std::vector<Cell> cells;
    split_soundly(at, dialect_, cells);
    std::string_view name = row.cell(name_column_.value_or(0));
    if (name.empty()) at.fail("the row {} lacks its vertex", excerpt(at.line()));
    if (!name_column_ && names_.find(cells[0])) {
      if (cells.size() == 2) at.fail("the weight {} is not a number", excerpt(row.cell(1)));
      at.fail("the row {} has {} fields: give a vertex and perhaps its weight, or name the columns in a header",
              excerpt(at.line()), cells.size());
    }
    if (!name_column_ && dialect_.delimiter == ' ' && cells.size() > 1 && !trimmed(at.line()).starts_with('"'))
      name = {name.begin(), cells[cells.size() - (is_figure(cells.back().text) ? 2 : 1)].text.end()};
    at.fail("the graph has no vertex {}{}", excerpt(name), may_be_title ? " (begin a title or a header with #)" : "");
  }

  NameIndex names_;
  const Dialect& dialect_;
  std::vector<std::string>& notes_;
  std::optional<std::size_t> name_column_;
  std::optional<std::size_t> weight_column_;
  std::size_t width_ = 0;
};

double weight_of(const std::string& file, Index line, std::string_view text, char decimal) {
  const Literal number = parse_local(text, decimal == 0 ? likelier_decimal(decimal_mark(text)) : decimal);
  if (number.kind == Literal::Kind::malformed) {
    fail_at(file, line,
            fmt::format("the weight {} is not a number{}", excerpt(text),
                        is_local_number(text) ? fmt::format(" with the decimal mark '{}'", decimal) : ""));
  }
  double weight = 0;
  if (!value_type(TypeCode::float64).store(&weight, number, {}) || weight < 0 || !std::isfinite(weight))
    fail_at(file, line, fmt::format("the weight {} must be finite and at least 0", excerpt(text)));
  return weight;
}

}  // namespace
}  // namespace io

struct VertexWeightsFile::Contents {
  io::Text text;
  io::Dialect dialect = {};
  char decimal = 0;
  std::vector<io::Row> rows = {};  // They refer to the text.
};

VertexWeightsFile::VertexWeightsFile(const std::string& path, const ReadOptions& options)
    : contents_(std::make_unique<Contents>()) {
  using namespace io;
  auto& [text, dialect, decimal, rows] = *contents_;
  const std::string file = name_of_input(path);
  text = decode(file, load_bytes(path, file), options.encoding);
  const Sample sample = take_sample(text, {.comments = options.comments});
  dialect = {sample.dialect.delimiter, sample.dialect.comments};
  decimal = options.decimal;
  for (Lines at = sample.body; at.next();) {
    Row row{at};
    const bool is_comment = !trimmed(at.line()).empty() && dialect.is_comment(trimmed(at.line())[0]);
    if (at.line().find_first_not_of(",;\t \"") == std::string_view::npos) {
      if (!rows.empty()) rows.back().above_gap = true;
      continue;
    }
    if (split(row.at, dialect, row.cells) == Split::sound && !is_comment) at = row.at;
    if (row.cells.empty()) continue;
    if (!is_comment && row.cells.size() == 2 && row.cell(1).starts_with('-') && is_figure(row.cell(1)))
      weight_of(file, at.number(), row.cell(1), decimal);
    rows.push_back(std::move(row));
  }
  if (rows.empty()) sample.body.at_end().fail("the file lists no vertices");
}

VertexWeightsFile::~VertexWeightsFile() = default;

WeightedVertices VertexWeightsFile::among(const VertexNames& names) const {
  using namespace io;
  const auto& [text, dialect, given_decimal, rows] = *contents_;
  WeightedVertices found{{}, {}, text.notes};
  const std::vector<Mention> mentions = MentionReader(names, dialect, found.notes).read(rows);
  if (mentions.empty()) rows.back().at.fail("the file lists no vertices, only comments");

  MarksSeen seen{};
  for (const Mention& each : mentions) {
    if (Sighting& first = seen.of(decimal_mark(each.weight)); !first) first = {each.line, each.weight};
  }
  const char decimal = given_decimal != 0 ? given_decimal : settle_decimal(text, dialect.delimiter, seen);
  std::map<Index, double> weights;
  double total = 0;
  for (const Mention& each : mentions) {
    const double weight = each.weight.empty() ? 1 : weight_of(text.file, each.line, each.weight, decimal);
    weights[each.vertex] += weight;
    total += weight;
  }
  if (total == 0 || !std::isfinite(total))
    fail_at(text.file, mentions.back().line, total == 0 ? "every weight is 0" : "the sum of the weights overflows");

  const auto is_bare = [](const Mention& each) { return each.weight.empty(); };
  const auto bare = std::ranges::find_if(mentions, is_bare);
  if (bare != mentions.end() && !std::ranges::all_of(mentions, is_bare))
    found.notes.push_back(fmt::format("vertices without a weight, as on line {}, were given 1", bare->line));
  if (weights.size() < mentions.size()) found.notes.emplace_back("the weights of a repeated vertex were added");
  for (const auto& [vertex, weight] : weights) {
    found.vertices.push_back(vertex);
    found.weights.push_back(weight);
  }
  return found;
}

}  // namespace rig::detail
