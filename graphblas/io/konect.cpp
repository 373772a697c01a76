#include "graphblas/io/konect.hpp"

#include "graphblas/io/edge_list.hpp"
#include "graphblas/io/numbering.hpp"
#include "graphblas/io/words.hpp"

namespace rig::detail::io {
namespace {

using experimental::Names;
using experimental::ReadOptions;

struct Sizes {
  Offset edges = 0;
  Index left = 0;
  Index right = 0;
};

struct KonectHeader {
  std::string_view kind;
  std::string_view weights;
  std::optional<Sizes> sizes = {};
};

/// What follows the % of the next line, if that is a comment.
std::string_view next_comment(Lines& at) {
  return at.next_row({}) && trimmed(at.line()).starts_with('%') ? trimmed(at.line()).substr(1) : "";
}

std::optional<KonectHeader> konect_header(Lines at) {
  std::string_view rest = next_comment(at);
  KonectHeader header{take_word(rest), take_word(rest)};
  if (!is_among(header.kind, "sym asym bip") || !trimmed(rest).empty()) return std::nullopt;
  rest = next_comment(at);
  const auto take = [&] { return parse_whole<Index>(take_word(rest)).value_or(-1); };
  const Sizes sizes{take(), take(), take()};
  if (std::min({sizes.edges, sizes.left, sizes.right}) >= 0 && std::max(sizes.left, sizes.right) <= kMaxSize / 2)
    header.sizes = sizes;
  return header;
}

/// Unless the options say otherwise, nothing is guessed: the columns are those of the format.
Table table_of(const Text& text, ReadOptions options) {
  const Sample sample = take_sample(text, options);
  const std::size_t width = sample.rows.empty() ? 2 : sample.rows[0].cells.size();
  const bool fixed = options.columns.empty() && options.column_names.empty();
  if (fixed) {
    options.columns = width > 2 ? std::vector{1, 2, 3} : std::vector{1, 2};
    options.header = options.header.value_or(false);
  }
  Table table = find_table(sample, options);
  if (fixed) table.most_cells = width > 2 ? std::max<std::size_t>(width, 4) : 2;
  if (fixed && width > 3) table.notes.emplace_back("the times in column 4 were passed over");
  return table;
}

bool lies_within(Ends& list, Index size, const Team& team) {
  const auto [least, most] = bounds_of({&list}, team);
  return least >= 1 && most <= size;
}

/// Those of the size line, or 0 if there is none or the ids lie outside it.
Sizes sound_sizes(const KonectHeader& header, Table& table, Entries& entries) {
  if (!header.sizes || !table.numeric) return {};
  Sizes sizes = *header.sizes;
  const Team team = table.team();
  if (const Offset listed = team.sum(entries.count); sizes.edges != listed)
    table.notes.push_back(fmt::format("the size line promises {} edges, but {} are listed", sizes.edges, listed));
  if (header.kind != "bip") sizes.left = sizes.right = std::max(sizes.left, sizes.right);
  if (lies_within(entries.rows, sizes.left, team) && lies_within(entries.columns, sizes.right, team)) return sizes;
  table.notes.emplace_back("some ids lie outside the range of the size line, so only those that appear are vertices");
  return {};
}

/// Both sides count from 1, so the second's ids are put after the first's.
void separate_sides(Index declared_left, Table& table, Entries& entries) {
  const Team team = table.team();
  if (!table.numeric || !lies_within(entries.rows, kMaxSize / 2, team) ||
      !lies_within(entries.columns, kMaxSize / 2, team))
    table.body.fail("the ids of a bipartite KONECT file must be numbers from 1; --format edge-list takes any");
  const Index left = std::max(declared_left, bounds_of({&entries.rows}, team).second);
  if (!Ends::fits_narrow(left + bounds_of({&entries.columns}, team).second)) entries.widen();
  add_to_each({&entries.columns}, left);
  table.notes.push_back(fmt::format("the graph is bipartite: id k of the second side is vertex {} + k", left));
}

}  // namespace

bool is_konect(Lines at) { return konect_header(at).has_value(); }

Parsed parse_konect(const Text& text, const ReadOptions& options, std::optional<TypeCode> type) {
  const Lines start = after_lines(text, options.skip_lines);
  const std::optional<KonectHeader> header = konect_header(start);
  if (!header) fail_at(text.file, start.number() + 1, "a KONECT file begins with '% sym', '% asym' or '% bip'");
  Table table = table_of(text, options);
  Parsed parsed;
  Entries& entries = parsed.entries = parse_rows(table, options, type);
  if (!table.team().any(entries.count > 0)) start.at_end().fail("the file has no edges");

  const bool bipartite = header->kind == "bip";
  const Sizes sizes = sound_sizes(*header, table, entries);
  if (header->weights == "dynamic")
    table.notes.emplace_back("the rows add (1) and remove (-1) edges, but each was read as an edge of that weight");

  if (bipartite) separate_sides(sizes.left, table, entries);
  if (sizes.left > 0 && options.names != Names::indices) {
    add_to_each({&entries.rows, &entries.columns}, -1);
    parsed.summary.names = {1, sizes.left + (bipartite ? sizes.right : 0)};
  } else {
    parsed.summary.names = name_vertices(table, options.names, entries);
  }
  parsed.symmetric = header->kind != "asym" && mirror(entries, table.team());
  finish_table(table, parsed);
  return parsed;
}

}  // namespace rig::detail::io
