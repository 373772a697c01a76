#include "graphblas/io/metis.hpp"

#include <array>
#include <numeric>
#include <set>

#include "graphblas/io/delivery.hpp"
#include "graphblas/io/words.hpp"

namespace rig::detail::io {
namespace {

struct MetisHeader {
  Index vertices = 0;
  Offset edges = 0;
  Index leading = 0;  // The words before a line's neighbours: the vertex's size and weights.
  bool weighted = false;
};

/// A blank line is no comment, but a vertex without neighbours.
bool is_comment(std::string_view line) { return trimmed(line).starts_with('%'); }

Offset count_words(std::string_view line) {
  Offset words = 0;
  while (!take_word(line).empty()) ++words;
  return words;
}

/// Moves the cursor to the header. None if that line is not one.
std::optional<MetisHeader> metis_header(Lines& at) {
  constexpr Index kMostWeights = 1 << 20;
  if (!at.next_row("%")) return std::nullopt;
  at.allow_lines_of(kMaxMetisLineBytes);
  std::string_view rest = at.line().substr(0, at.line().find('%'));
  const Index vertices = parse_whole<Index>(take_word(rest)).value_or(-1);
  const Offset edges = parse_whole<Index>(take_word(rest)).value_or(-1);
  const std::string_view flags = take_word(rest);
  const std::string_view ncon = take_word(rest);
  const Index weights = ncon.empty() ? 1 : parse_whole<Index>(ncon).value_or(-1);
  if (std::min({vertices, edges, weights}) < 0 || std::max(vertices, edges) > kMaxSize || weights > kMostWeights ||
      flags.size() > 3 || flags.find_first_not_of("01") != std::string_view::npos || !trimmed(rest).empty())
    return std::nullopt;
  const auto flag = [&](std::size_t from_end) {
    return flags.size() >= from_end && flags[flags.size() - from_end] == '1';
  };
  return MetisHeader{vertices, edges, (flag(3) ? 1 : 0) + (flag(2) ? std::max<Index>(weights, 1) : 0), flag(1)};
}

/// Stands for an entry in a sum that does not depend on their order.
std::uint64_t fingerprint(Index row, Index column) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15U;
  std::uint64_t mixed = (static_cast<std::uint64_t>(row) * kOdd + static_cast<std::uint64_t>(column)) * kOdd;
  mixed = (mixed ^ mixed >> 32) * kOdd;
  return mixed ^ mixed >> 29;
}

struct Tally {
  std::uint64_t imbalance = 0;  // Zero over the whole file, if each edge is listed at both ends.
  Offset loops = 0;
};

Tally parse_metis_lines(const MetisHeader& header, Lines at, Index vertex, Sink& sink) {
  Tally tally;
  while (at.next()) {
    if (is_comment(at.line())) continue;
    const Index row = vertex++;
    std::string_view rest = trimmed(at.line());
    if (row >= header.vertices) {
      if (rest.empty()) continue;
      at.fail("more lines than declared: the METIS header promises {} vertices", header.vertices);
    }
    for (Index k = 0; k < header.leading; ++k) take_value(at, rest, "vertex's size or weight", false);
    while (!rest.empty()) {
      const Index column = take_index(at, rest, "neighbour", header.vertices);
      tally.imbalance += fingerprint(row, column) - fingerprint(column, row);
      tally.loops += row == column ? 1 : 0;
      if (!header.weighted) sink.add(row, column);
      else if (!sink.add(row, column, take_value(at, rest, "weight", sink.single())))
        at.fail("the weight of neighbour {} does not fit the type {}", column + 1, sink.type_name());
    }
  }
  return tally;
}

/// This rank's lines begin with that of vertex `first`.
[[noreturn]] void fail_one_sided(const Lines& header, Index first, Entries& entries) {
  const Team team = header.text().team();
  pair_up(entries, team);
  using Entry = std::array<Index, 2>;
  std::vector<Entry> listed(entries.count);
  for (Offset k = 0; k < entries.count; ++k) listed[k] = {entries.rows[k], entries.columns[k]};
  std::ranges::sort(listed);
  const auto times = [&](Entry entry) { return std::ranges::equal_range(listed, entry).size(); };
  const auto lone =
      std::ranges::find_if(listed, [&](Entry entry) { return times(entry) > times({entry[1], entry[0]}); });
  const auto [row, column] = std::ranges::min(team.join(std::vector(lone, lone == listed.end() ? lone : lone + 1)));
  Lines at = header.own_rest();
  Index vertex = first;
  while (vertex <= row && at.next()) vertex += is_comment(at.line()) ? 0 : 1;
  fail_at(header.text(), team.most(first <= row && vertex > row ? at.number() : 0),
          fmt::format("METIS lists each edge at both ends, but vertex {} lists {} and not the other way round", row + 1,
                      column + 1));
}

}  // namespace

MetisSigns signs_of_metis(Lines at) {
  constexpr Index kSampleLines = 200;
  const std::optional<MetisHeader> header = metis_header(at);
  if (!header) return {};
  const Offset stride = header->weighted ? 2 : 1;
  std::set<Offset> degrees;
  std::set<std::pair<Index, Index>> near;
  Index lines = 0;
  while (lines < std::min(header->vertices, kSampleLines) && at.next()) {
    if (is_comment(at.line())) continue;
    ++lines;
    std::string_view rest = trimmed(at.line());
    degrees.insert((count_words(rest) - header->leading) / stride);
    for (Offset k = -header->leading; !rest.empty(); ++k) {
      const Index neighbour = parse_whole<Index>(take_word(rest)).value_or(0);
      if (k >= 0 && k % stride == 0 && neighbour != lines && neighbour >= 1 && neighbour <= kSampleLines)
        near.emplace(lines, neighbour);
    }
  }
  std::erase_if(near, [&](const auto& entry) { return entry.second > lines; });
  const auto returned =
      std::ranges::count_if(near, [&](const auto& entry) { return near.contains({entry.second, entry.first}); });
  const auto fits = [&](Offset degree) {
    return 2 * header->edges % header->vertices == 0 && 2 * header->edges / header->vertices == degree;
  };
  const bool goes_on = lines == header->vertices && at.next_row("%");
  return {.header = true,
          .counts_fit = header->edges > 0 && !goes_on && (degrees.size() > 1 || std::ranges::any_of(degrees, fits)),
          .mutual = 2 * returned > std::ssize(near)};
}

Parsed parse_metis(Lines at, std::optional<TypeCode> type) {
  const std::optional<MetisHeader> found = metis_header(at);
  if (!found) at.fail("a METIS file begins with its numbers of vertices and edges, and perhaps fmt and ncon");
  const MetisHeader& header = *found;
  const std::vector<Chunk> by_vertices =
      recounted(cut_into_chunks(at, "%"), [](std::string_view line) { return is_comment(line) ? 0 : 1; });
  const std::vector<Chunk> by_words = recounted(by_vertices, [&](std::string_view line) {
    return is_comment(line) ? 0 : (count_words(line) + (header.weighted ? 1 : 0)) / (header.weighted ? 2 : 1);
  });
  const Team team = at.text().team();
  const Index first = team.before(rows_in(by_vertices));
  std::vector<Tally> tallies(by_words.size());
  Parsed parsed;
  parsed.entries = parse_chunks(by_words, 1, header.weighted ? type : std::nullopt, [&](std::size_t k, Sink& sink) {
    tallies[k] = parse_metis_lines(header, by_words[k].lines, first + by_vertices[k].first_row, sink);
  });
  tallies = team.join(tallies);
  const Tally total = std::accumulate(tallies.begin(), tallies.end(), Tally{}, [](Tally one, Tally other) {
    return Tally{one.imbalance + other.imbalance, one.loops + other.loops};
  });

  // Editors strip the blank lines of the last vertices, and the edges show whether those were all that is missing.
  const Offset count = team.sum(parsed.entries.count);
  const bool all_edges = count == 2 * header.edges || count + total.loops == 2 * header.edges;
  const Index lines = team.sum(rows_in(by_vertices));
  if (lines < header.vertices && (!all_edges || count == 0))
    at.at_end().fail("fewer lines than declared: the METIS file ends after {} of {} vertices", lines, header.vertices);
  if (total.imbalance != 0) fail_one_sided(at, first, parsed.entries);
  if (!all_edges)
    at.fail("the METIS header promises {} edges, but {} are listed", header.edges, (count + total.loops) / 2);

  parsed.rows = parsed.columns = header.vertices;
  parsed.summary.has_values = header.weighted;
  parsed.summary.names = {1, header.vertices};
  if (header.leading > 0) parsed.summary.notes.emplace_back("the vertices' sizes and weights were passed over");
  return parsed;
}

}  // namespace rig::detail::io
