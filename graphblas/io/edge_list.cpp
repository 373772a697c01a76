// Three things may show only deep in a file: an id that must be kept as text, the meaning of a mark as in 1,234, and a
// quoted cell that goes on in the next chunk. The rows are parsed on the likelier reading, and again if that turns out
// wrong.
#include "graphblas/io/edge_list.hpp"

#include <algorithm>
#include <unordered_set>

#include "graphblas/errors.hpp"
#include "graphblas/io/attributes.hpp"
#include "graphblas/io/columns.hpp"
#include "graphblas/io/decimals.hpp"
#include "graphblas/io/headings.hpp"
#include "graphblas/io/numbering.hpp"
#include "graphblas/io/portion.hpp"

namespace rig::detail::io {
namespace {

using experimental::Names;
using experimental::ReadOptions;

constexpr Index kMaxIndex = (Index{1} << 60) - 1;

/// Thrown for an id that is padded with zeros, or too large for an Index.
struct IdNeedsText {};

/// Thrown where a chunk ends within quotes.
struct NeedsOneChunk {};

/// The same for all of a rank's lines, if another rank follows.
struct NeedsNextRank {
  Lines row;
};

struct Sightings : MarksSeen {
  Index long_row = 0;  // The first that spans lines.
};

class ChunkParser {
 public:
  ChunkParser(const Table& table, const ReadOptions& options, const Chunk& chunk, Sink& sink)
      : table_(table), columns_(table.columns), options_(options), at_(chunk.lines), sink_(sink) {}

  Sightings parse() {
    const bool simple = table_.numeric && columns_.source == 0 && columns_.target == 1 &&
                        columns_.weight.value_or(2) == 2 && table_.least_cells == (columns_.weight ? 3 : 2) &&
                        columns_.weight_key.empty();
    while (at_.next_row({})) {
      if (!simple || !parse_simple_row()) parse_row();
    }
    return sightings_;
  }

 private:
  /// Two plain ids and perhaps a plain weight, one delimiter apart: nearly every row of a large file.
  bool parse_simple_row() {
    const char* next = at_.line().begin();
    const char* const end = at_.line().end();
    const auto take_id = [&](Index& id) {
      const char* const begin = next;
      id = take_digits(next, end);
      return next != begin && (*begin != '0' || next == begin + 1);
    };
    const auto take_delimiter = [&] {
      if (next == end) return false;
      const char taken = *next++;
      return table_.dialect.delimiter == ' ' ? is_blank(taken) : taken == table_.dialect.delimiter;
    };
    Index source = 0;
    Index target = 0;
    if (!take_id(source) || !take_delimiter() || !take_id(target)) return false;
    if (!columns_.weight) {
      if (next == end) sink_.add(source, target);
      return next == end;
    }
    const auto is_plain = [](char c) { return is_digit(c) || c == '.' || c == '-' || c == '+' || (c | 0x20) == 'e'; };
    if (!take_delimiter() || next == end || !std::all_of(next, end, is_plain)) return false;
    add_weighted(source, target, {next, end});
    return true;
  }

  void parse_row() {
    const std::string_view content = trimmed(at_.line());
    if (table_.dialect.is_comment(content[0])) {
      if (options_.comments || !may_be_edge(table_, at_)) return;
      at_.fail("{} may be a comment or an edge: pass --comments '{}'{}", excerpt(content), table_.dialect.comments,
               table_.numeric ? " to pass over such rows" : " or --comments none");
    }
    if (const Split outcome = split(at_, table_.dialect, cells_); outcome != Split::sound) {
      if (outcome == Split::unclosed_quote) ask_for_more_lines();
      fail_quote(at_, outcome);
    }
    if (at_.is_extended() && sightings_.long_row == 0) sightings_.long_row = at_.number();
    if (cells_.empty() || at_.line() == table_.header || is_header_of_later_file()) return;
    if (cells_.size() < table_.least_cells || cells_.size() > table_.most_cells) fail_width();
    const Index source = vertex(cells_[columns_.source], "source");
    const Index target = vertex(cells_[columns_.target], "target");
    if (columns_.weight) add_weighted(source, target, weight_in(cells_[*columns_.weight].text));
    else sink_.add(source, target);
  }

  /// It may be quoted or spaced otherwise than the first file's. Any other header throws, as its columns may differ.
  [[nodiscard]] bool is_header_of_later_file() const {
    const std::vector<FileStart>& files = at_.text().files;
    const Index before = at_.number() - 1 - options_.skip_lines;
    if (before <= 0 || options_.header == false ||
        !std::ranges::binary_search(files, before, {}, &FileStart::lines_before))
      return false;
    std::vector<Cell> headings;
    if (Lines header = at_.over(table_.header, 0); header.next()) split(header, table_.dialect, headings);
    if (std::ranges::equal(cells_, headings, {}, &Cell::text, &Cell::text)) return true;
    const bool reordered = std::ranges::is_permutation(cells_, headings, {}, &Cell::text, &Cell::text);
    if (!reordered && !names_both_ends({.at = at_, .cells = cells_})) return false;
    at_.fail("the header {} is not that of the first file: all files must have the same columns", excerpt(at_.line()));
  }

  /// Throws, unless no later line can close the quote.
  void ask_for_more_lines() const {
    if (at_.rest().end() != at_.text().bytes.view().end()) throw NeedsOneChunk{};
    const Team team = table_.team();
    if (team.rank() + 1 < team.size() && table_.dialect.delimiter != ' ' && at_.rest().size() <= kMaxLineBytes)
      throw NeedsNextRank{at_};
  }

  [[nodiscard]] std::string_view weight_in(std::string_view cell) const {
    if (columns_.weight_key.empty() || !is_dictionary(cell)) return cell;
    while (const auto attribute = take_attribute(cell)) {
      if (attribute->key == columns_.weight_key) return attribute->value;
    }
    return "1";
  }

  [[nodiscard]] std::string without_weights() const {
    return as_option({columns_.source, columns_.target}) + " reads no weights";
  }

  [[noreturn]] void fail_width() const {
    const std::string row = excerpt(at_.line());
    if (cells_.size() <= std::max(columns_.source, columns_.target))
      at_.fail("an edge needs a source and a target, but the row is {} (see --delimiter and --skip-lines)", row);
    if (columns_.weight && cells_.size() <= *columns_.weight)
      at_.fail("the row {} lacks its weight ({})", row, without_weights());
    at_.fail(
        "the row {} has {} fields, but line {} has {} ({} ignores the others; see also --delimiter and --skip-lines)",
        row, cells_.size(), table_.model_line,
        cells_.size() < table_.least_cells ? table_.least_cells : table_.most_cells, as_option(columns_));
  }

  Index vertex(const Cell& cell, const char* role) const {
    if (cell.text.empty()) at_.fail("the {} is empty", role);
    if (at_.is_extended() && cell.text.find('\n') != std::string_view::npos &&
        cell.text.find(table_.dialect.delimiter) != std::string_view::npos)
      at_.fail("the {} {} takes in the next row, so a quote is missing or should be written twice", role,
               excerpt(cell.text));
    if (!table_.numeric) return locate(at_.text(), cell);
    const std::string_view text = cell.text;
    const std::string_view digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    const bool plain = !digits.empty() && std::ranges::all_of(digits, is_digit);
    const auto id = plain ? parse_whole<Index>(text[0] == '+' ? digits : text) : parse_whole_float(text);
    if (!plain && !id) {
      at_.fail(
          "the {} {} is not a whole number written in full: pass --names text if it is a name, or see --header "
          "and --skip-lines",
          role, excerpt(text));
    }
    if (!plain && !table_.ids_have_points && table_.dialect.delimiter == ';' && options_.decimal != '.' &&
        decimal_mark(text) == Mark::perhaps_point) {
      at_.fail("the point in the {} {} may group thousands: pass --names text if so, and otherwise --decimal point",
               role, excerpt(text));
    }
    if (plain && options_.names == Names::automatic && (!id || (digits[0] == '0' && digits.size() > 1)))
      throw IdNeedsText{};
    if (!id) at_.fail("the {} {} does not fit a signed 64-bit integer: pass --names text", role, excerpt(text));
    if (options_.names == Names::indices && (*id < 0 || *id > kMaxIndex))
      at_.fail("the {} {} is out of range: an index must be from 0 to 2^60 - 1", role, *id);
    return *id;
  }

  void add_weighted(Index source, Index target, std::string_view text) {
    char decimal = options_.decimal;
    const Mark mark = decimal == 0 ? decimal_mark(text) : Mark::none;
    if (decimal == 0) {
      if (!sightings_.of(mark)) sightings_.of(mark) = {at_.number(), text};
      decimal = likelier_decimal(mark);
    }
    const Literal weight = parse_local(text, decimal, sink_.single());
    if (weight.kind == Literal::Kind::malformed) {
      at_.fail("the weight {} is not a number{} ({})", excerpt(text),
               is_local_number(text) ? fmt::format(" with the decimal mark '{}'", decimal) : "", without_weights());
    }
    if (sink_.add(source, target, weight)) return;
    if (mark == Mark::perhaps_comma || mark == Mark::perhaps_point) sightings_.misfit = true;
    else at_.fail("the weight {} does not fit the type {}", excerpt(text), sink_.type_name());
  }

  const Table& table_;
  const Columns& columns_;
  const ReadOptions& options_;
  Lines at_;
  Sink& sink_;
  std::vector<Cell> cells_;
  Sightings sightings_{};
};

/// The first that any rank has, where 0 is none.
Index first_line(Index own, const Team& team) {
  const std::vector<Index> first = team.first(std::vector<Index>(own == 0 ? 0 : 1, own));
  return first.empty() ? 0 : first[0];
}

/// The source and target of the input's first edge. There is one.
std::vector<Index> first_edge(const Entries& entries, const Team& team) {
  return team.first(entries.count == 0 ? std::vector<Index>{} : std::vector{entries.rows[0], entries.columns[0]});
}

char decimal_of_chunks(const Table& table, const std::vector<Sightings>& of_chunks) {
  MarksSeen seen{};
  for (const Sightings& chunk : of_chunks) {
    for (std::size_t k = 0; k < seen.size(); ++k) seen[k] = seen[k] ? seen[k] : chunk[k];
    seen.misfit |= chunk.misfit;
  }
  const Team team = table.team();
  std::array<std::string, MarksSeen{}.size()> texts;
  for (std::size_t k = 0; k < seen.size(); ++k) {
    texts.at(k) = team.first(std::string(seen[k].text));
    seen[k] = {first_line(seen[k].line, team), texts.at(k)};
  }
  seen.misfit = team.any(seen.misfit);
  return settle_decimal(table.body.text(), table.dialect.delimiter, seen);
}

/// 7 and 007 in one file may be one vertex or two.
void refuse_respelled_ids(const Table& table, const std::vector<std::string>& names) {
  const auto is_padded = [](const std::string& name) { return name.size() > 1 && name[0] == '0'; };
  if (std::ranges::none_of(names, is_padded)) return;
  std::unordered_set<std::string_view> numbers;
  for (const std::string_view name : names) {
    if (!std::ranges::all_of(name, is_digit)) continue;
    const std::string_view number = name.substr(std::min(name.find_first_not_of('0'), name.size() - 1));
    if (numbers.insert(number).second) continue;
    Index line = 0;
    for (Lines at = table.body.own_rest(); line == 0 && at.next_row(table.dialect.comments);)
      line = at.line().find(name) == std::string_view::npos ? 0 : at.number();
    fail_at(table.body.text(), first_line(line, table.team()),
            fmt::format("vertex {} is written with and without leading zeros: pass --names numbers or --names text",
                        number));
  }
}

void refuse_lone_first_edge(const Table& table, const Entries& entries) {
  const Team team = table.team();
  if (team.sum(entries.count) < 2) return;
  const std::vector<Index> first = first_edge(entries, team);
  const auto is_first = [&](Index vertex) { return vertex == first[0] || vertex == first[1]; };
  Offset k = team.before(entries.count) == 0 ? 1 : 0;
  while (k < entries.count && !is_first(entries.rows[k]) && !is_first(entries.columns[k])) ++k;
  if (team.any(k < entries.count)) return;
  fail_at(table.body.text(), table.perhaps_header,
          "this row may be a header or an edge, as its names do not come up again: pass --header or --no-header, "
          "and --skip-lines for any titles");
}

/// `5 4` above four edges among five vertices, or Matrix Market's `5 5 4` without its banner.
void note_counts(const Sample& sample, Table& table, Entries& entries) {
  const Team team = table.team();
  const Index listed = team.sum(entries.count) - 1;
  if (listed < 3 || !table.numeric || table.columns.source != 0 || table.body.number() > sample.body.number()) return;
  const Row& first = sample.rows[0];
  const std::vector<Index> ends = first_edge(entries, team);
  const bool counts = first.cells.size() == 2 ? ends[1] == listed : parse_whole<Index>(first.cell(2)) == listed;
  if (!counts || bounds_of({&entries.rows}, team).second != ends[0]) return;
  table.notes.push_back(
      fmt::format("line {0} was read as an edge, but may count vertices and edges: pass --skip-lines {0} if so",
                  first.at.number()));
}

/// SNAP's files begin with `# Undirected graph`, and list each edge once.
void note_undirected(const Sample& sample, Table& table) {
  for (Lines at = sample.body; at.next_row({}) && at.number() < sample.rows[0].at.number();) {
    if (!lower_case(trimmed(trimmed(at.line()).substr(1))).starts_with("undirected graph")) continue;
    table.notes.emplace_back(kUndirectedNote);
    return;
  }
}

/// One reading of this rank's rows.
struct Attempt {
  Entries entries;
  std::vector<Sightings> sightings;
  // At most one of these stopped it.
  bool needs_text = false;
  std::optional<Lines> open_row;
  std::exception_ptr error;

  Attempt(const Table& table, const ReadOptions& options, std::optional<TypeCode> type) {
    for (std::vector<Chunk> chunks = cut_into_chunks(table.body, table.dialect.comments);; chunks = {joined(chunks)}) {
      try {
        sightings.assign(chunks.size(), {});
        entries = parse_chunks(chunks, 1, type, [&](std::size_t k, Sink& sink) {
          sightings[k] = ChunkParser(table, options, chunks[k], sink).parse();
        });
      } catch (const NeedsOneChunk&) {
        continue;
      } catch (const IdNeedsText&) {
        needs_text = true;
      } catch (const NeedsNextRank& need) {
        open_row = need.row;
      } catch (const ParseError&) {
        error = std::current_exception();
      }
      return;
    }
  }
};

/// Whether all ranks read their rows. If not, it throws or prepares the next attempt. Only the first rank that stopped
/// counts: a later one may have begun within quotes, or taken a name for a bad id.
bool stands(const Attempt& attempt, Table& table) {
  const Team team = table.team();
  const Offset first = team.least(attempt.needs_text || attempt.open_row || attempt.error ? team.rank() : team.size());
  if (first == team.size()) return true;
  const bool counts = first == team.rank();
  if (counts && attempt.error) std::rethrow_exception(attempt.error);
  if (team.any(counts && attempt.needs_text)) table.numeric = false;
  else pass_on(*table.body.text().portion, counts ? attempt.open_row : std::nullopt);
  return false;
}

}  // namespace

Entries parse_rows(Table& table, ReadOptions options, std::optional<TypeCode> type) {
  if (!table.columns.weight) type.reset();
  for (;;) {
    Attempt attempt(table, options, type);
    if (!stands(attempt, table)) continue;
    const std::vector<Sightings>& sightings = attempt.sightings;
    if (type && options.decimal == 0) {
      options.decimal = decimal_of_chunks(table, sightings);
      if (options.decimal != 0) continue;
    }
    const auto spanning = std::ranges::find_if(sightings, [](const Sightings& seen) { return seen.long_row != 0; });
    if (const Index line = first_line(spanning == sightings.end() ? 0 : spanning->long_row, table.team()); line != 0)
      table.notes.push_back(fmt::format("a quoted field spans lines, first from line {}", line));
    return std::move(attempt.entries);
  }
}

experimental::VertexNames name_vertices(const Table& table, Names kind, Entries& entries) {
  if (kind == Names::indices) return {0, bounds_of({&entries.rows, &entries.columns}, table.team()).second + 1};
  if (table.numeric) return number_ids(entries, table.team());
  std::vector<std::string> names = number_texts(table.body.text(), entries);
  if (kind == Names::automatic) refuse_respelled_ids(table, names);
  if (table.perhaps_header != 0) refuse_lone_first_edge(table, entries);
  return experimental::VertexNames(std::move(names));
}

void finish_table(Table& table, Parsed& parsed) {
  parsed.rows = parsed.columns = parsed.summary.names.size();
  parsed.summary.has_values = table.columns.weight.has_value();
  parsed.summary.columns = std::move(table.summary);
  parsed.summary.notes = std::move(table.notes);
}

Parsed parse_edge_list(const Sample& sample, const ReadOptions& options, std::optional<TypeCode> type) {
  Table table = find_table(sample, options);
  Parsed parsed;
  parsed.entries = parse_rows(table, options, type);
  if (table.team().any(parsed.entries.count > 0)) {
    note_counts(sample, table, parsed.entries);
    note_undirected(sample, table);
    parsed.summary.names = name_vertices(table, options.names, parsed.entries);
  } else if (options.vertices.empty()) {
    Lines at = table.body;
    const bool has_comments = at.next_row({});
    at.at_end().fail("the file has no edges{}", has_comments ? ", only comments or empty rows (see --comments)" : "");
  }
  finish_table(table, parsed);
  return parsed;
}

}  // namespace rig::detail::io
