#include "graphblas/io/matrix_market.hpp"

#include <algorithm>

#include "graphblas/io/words.hpp"

namespace rig::detail::io {
namespace {

constexpr std::string_view kComments = "%#";

void read_banner(MarketHeader& header) {
  const Lines& at = header.body;
  const std::string banner = lower_case(at.line());
  std::string_view rest = std::string_view(banner).substr(banner.find("matrixmarket"));
  take_word(rest);
  const auto choose = [&](std::initializer_list<std::string_view> choices, const char* listed) {
    const std::string_view word = take_word(rest);
    const auto* found = std::ranges::find(choices, word);
    if (found == choices.end())
      at.fail("the banner {} where {} should be", word.empty() ? "ends" : "has " + excerpt(word), listed);
    return found - choices.begin();
  };
  choose({"matrix"}, "'matrix'");
  header.array = choose({"coordinate", "array"}, "coordinate or array") == 1;
  constexpr Field kFields[] = {Field::pattern, Field::integer, Field::integer,
                               Field::real,    Field::real,    Field::complex};
  header.field = kFields[choose({"pattern", "integer", "unsigned-integer", "real", "double", "complex"},
                                "real, integer, complex or pattern")];
  header.symmetry = static_cast<Symmetry>(choose({"general", "symmetric", "skew-symmetric", "hermitian"},
                                                 "general, symmetric, skew-symmetric or hermitian"));
  require_end(at, rest, "the banner");
  if (header.field == Field::pattern && header.array) at.fail("an array cannot be a pattern");
  if (header.field == Field::pattern && header.symmetry == Symmetry::skew)
    at.fail("a pattern cannot be skew-symmetric");
}

void read_sizes(MarketHeader& header) {
  const Lines& at = header.body;
  std::string_view rest = at.line();
  const Index n = header.rows = take_count(at, rest, "rows");
  header.columns = take_count(at, rest, "columns");
  if (!header.array) header.listed = take_count(at, rest, "entries");
  require_end(at, rest, "the sizes");
  if (header.symmetry != Symmetry::general && n != header.columns)
    at.fail("a matrix with a symmetry must be square, but this is {}x{}", n, header.columns);
  if (!header.array) return;
  if (n > 0 && header.columns > kMaxSize / n) at.fail("an array of {}x{} has more than 2^60 values", n, header.columns);
  header.listed = header.symmetry == Symmetry::general ? n * header.columns
                  : header.symmetry == Symmetry::skew  ? n * (n - 1) / 2
                                                       : n * (n + 1) / 2;
}

/// The positions of an array's values: down each column, and with a symmetry only the lower triangle.
struct ArrayCursor {
  const MarketHeader& header;
  Index column = 0;
  Index row = top();

  [[nodiscard]] Index top() const {
    return header.symmetry == Symmetry::general ? 0 : column + (header.symmetry == Symmetry::skew ? 1 : 0);
  }

  /// The place reached must exist.
  void advance(Offset steps) {
    row += steps;
    if (row < header.rows) return;
    if (header.symmetry == Symmetry::general) {
      column += row / header.rows;
      row %= header.rows;
    }
    while (row >= header.rows) {
      ++column;
      row += top() - header.rows;
    }
  }
};

void add_entry(const MarketHeader& header, const Lines& at, std::string_view rest, Index row, Index column,
               Sink& sink) {
  const std::string_view written = rest;
  Literal real{.integer = 1};
  Literal imaginary;
  if (header.field != Field::pattern) real = take_value(at, rest, "value", sink.single());
  if (header.field == Field::complex) imaginary = take_value(at, rest, "imaginary part", sink.single());
  if (!rest.empty()) require_end(at, rest, header.field == Field::pattern ? "an entry of a pattern" : "the value");
  if (!sink.add(row, column, real, imaginary))
    at.fail("the value {} does not fit the type {}", excerpt(trimmed(written)), sink.type_name());
  if (header.symmetry == Symmetry::general) return;

  const bool skew = header.symmetry == Symmetry::skew;
  if (row == column) {
    if (skew && !(real.is_zero() && imaginary.is_zero())) at.fail("a skew-symmetric matrix has only 0 on its diagonal");
    return;
  }
  if (skew) real = real.negated();
  if (header.field == Field::complex && header.symmetry != Symmetry::symmetric) imaginary = imaginary.negated();
  if (!sink.add(column, row, real, imaginary)) {
    at.fail("the negative of {}, which skew symmetry implies, does not fit the type {}", excerpt(trimmed(written)),
            sink.type_name());
  }
}

/// The lines begin with entry number `first`.
void parse_chunk(const MarketHeader& header, Lines at, Offset first, Sink& sink) {
  ArrayCursor place{header};
  for (Offset k = first; at.next_row(kComments); ++k) {
    if (k >= header.listed) at.fail("more entries than declared: the size line promises {}", header.listed);
    std::string_view rest = at.line();
    if (header.array) {
      place.advance(k == first ? k : 1);
    } else {
      place.row = take_index(at, rest, "row", header.rows);
      place.column = take_index(at, rest, "column", header.columns);
    }
    add_entry(header, at, rest, place.row, place.column, sink);
  }
}

}  // namespace

bool is_banner(std::string_view line) {
  line = trimmed(line);
  const std::size_t word = line.find_first_not_of("% ");
  if (!line.starts_with('%') || word == std::string_view::npos) return false;
  const std::string start = lower_case(line.substr(word, 20));
  return start.starts_with(line[word - 1] == '%' ? "matrixmarket" : "matrixmarket matrix");
}

std::optional<MarketHeader> read_market_header(const Text& text) {
  MarketHeader header{Lines(text)};
  Lines& at = header.body;
  const auto content = [&] { return trimmed(at.line()); };
  const auto in_comments = [&] { return content().empty() || kComments.find(content()[0]) != std::string_view::npos; };
  do {
    if (!at.next() || !in_comments()) return std::nullopt;
  } while (!is_banner(at.line()));
  read_banner(header);

  constexpr std::string_view kTypeComment = "%%graphblas type ";
  do {
    if (!at.next()) at.fail("the file ends before its size line");
    if (lower_case(content().substr(0, kTypeComment.size())) == kTypeComment)
      header.declared_type = trimmed(content().substr(kTypeComment.size()));
  } while (in_comments());
  read_sizes(header);
  return header;
}

Parsed parse_matrix_market(const MarketHeader& header, std::optional<TypeCode> type) {
  const std::vector<Chunk> chunks = cut_into_chunks(header.body, kComments);
  const Team team = header.body.text().team();
  const Offset before = team.before(rows_in(chunks));
  Parsed parsed;
  parsed.rows = header.rows;
  parsed.columns = header.columns;
  parsed.counts_repeats = header.field == Field::pattern && type;
  if (header.field == Field::pattern) type.reset();
  parsed.entries = parse_chunks(
      chunks, header.symmetry == Symmetry::general ? 1 : 2, type,
      [&](std::size_t k, Sink& sink) { parse_chunk(header, chunks[k].lines, before + chunks[k].first_row, sink); });
  const Offset found = team.sum(rows_in(chunks));
  if (found < header.listed) {
    header.body.at_end().fail("fewer entries than declared: the file ends after {} of {}", found, header.listed);
  }
  parsed.symmetric = header.symmetry == Symmetry::symmetric;
  parsed.summary.matrix_market = true;
  parsed.summary.format = experimental::Format::matrix_market;
  parsed.summary.has_values = header.field != Field::pattern;
  parsed.summary.declared_type = header.declared_type;
  parsed.summary.names = {1, std::max(header.rows, header.columns)};
  return parsed;
}

}  // namespace rig::detail::io
