#include "graphblas/io/dimacs.hpp"

#include "graphblas/io/words.hpp"

namespace rig::detail::io {
namespace {

struct Problem {
  std::string_view names;
  std::string_view tag;  // Of its edges, if they have one.
  int passed_over;       // Numbers between an edge's ends and its weight.
  const char* note;
};

constexpr Problem kProblems[] = {
    {"sp", "a", 0, nullptr},
    {"edge edges col clq", "e", 0, nullptr},
    {"tw td cep ds", "", 0, nullptr},  // As the PACE challenges write them.
    {"max", "a", 0, "the weights are the arcs' capacities; the source and the sink were passed over"},
    {"min", "a", 2, "the weights are the arcs' costs; bounds, capacities and supplies were passed over"},
    {"asn", "a", 0, "the weights are the arcs' costs"}};

struct DimacsHeader {
  const Problem& problem;
  Index vertices;
  bool weighted;
};

/// Moves to the next line that is no comment, and takes its first word off `rest`. Empty at the end.
std::string_view next_tag(Lines& at, std::string_view& rest) {
  while (at.next_row("%#")) {
    rest = at.line();
    const std::string_view tag = take_word(rest);
    if (tag[0] != 'c' || (tag.size() > 1 && tag[1] >= 'a')) return tag;
  }
  return {};
}

/// Arcs have weights. Edges have them if the first one does.
bool has_weights(const Problem& problem, Lines at) {
  std::string_view rest;
  std::string_view tag = next_tag(at, rest);
  while (tag == "n") tag = next_tag(at, rest);
  if (tag.empty() || problem.tag.empty()) return problem.tag == "a";
  take_word(rest);
  take_word(rest);
  return !trimmed(rest).empty();
}

void parse_dimacs_lines(const DimacsHeader& header, Lines at, Sink& sink) {
  std::string_view rest;
  for (std::string_view tag = next_tag(at, rest); !tag.empty(); tag = next_tag(at, rest)) {
    if (tag == "n") continue;
    if (header.problem.tag.empty()) rest = at.line();
    else if (tag != header.problem.tag)
      at.fail("this DIMACS file's lines begin with c, n or {}, but this one with {}", header.problem.tag, excerpt(tag));
    const Index source = take_index(at, rest, "source", header.vertices);
    const Index target = take_index(at, rest, "target", header.vertices);
    for (int k = 0; k < header.problem.passed_over; ++k) take_value(at, rest, "bound", false);
    if (!header.weighted) sink.add(source, target);
    else if (!sink.add(source, target, take_value(at, rest, "weight", sink.single())))
      at.fail("the weight in {} does not fit the type {}", excerpt(at.line()), sink.type_name());
    require_end(at, rest, "the edge");
  }
}

}  // namespace

bool is_dimacs(const Lines& start) {
  // Every row of an edge list may look like a comment, as `c1 p7` does.
  Lines at = start.over(start.rest().substr(0, kMaxLineBytes), start.number());
  std::string_view rest;
  if (next_tag(at, rest) != "p") return false;
  const std::string_view name = take_word(rest);
  const auto has_name = [&](const Problem& problem) { return is_among(name, problem.names); };
  return (std::ranges::any_of(kProblems, has_name) || is_among(name, "cnf aux")) && !take_word(rest).empty() &&
         !take_word(rest).empty();
}

Parsed parse_dimacs(Lines at, std::optional<TypeCode> type) {
  std::string_view rest;
  if (next_tag(at, rest) != "p") at.fail("a DIMACS file begins with a line such as 'p sp VERTICES ARCS'");
  const std::string_view name = take_word(rest);
  const Problem* problem =
      std::ranges::find_if(kProblems, [&](const Problem& each) { return is_among(name, each.names); });
  if (problem == std::end(kProblems))
    at.fail("the DIMACS problem {} is not read: only sp, edge, col, tw, max, min and asn are", excerpt(name));
  const DimacsHeader header{*problem, take_count(at, rest, "vertices"), has_weights(*problem, at)};
  const Offset declared = take_count(at, rest, "edges");
  require_end(at, rest, "the sizes");

  const std::vector<Chunk> chunks = cut_into_chunks(at, "%#");
  Parsed parsed;
  parsed.entries = parse_chunks(chunks, 1, header.weighted ? type : std::nullopt,
                                [&](std::size_t k, Sink& sink) { parse_dimacs_lines(header, chunks[k].lines, sink); });
  const bool undirected = problem->tag != "a";
  const Offset found = at.text().team().sum(parsed.entries.count);
  if (found != declared) {
    const std::string cause =
        fmt::format("the DIMACS problem line promises {} edges, but {} are listed", declared, found);
    // Published files of undirected graphs count an edge twice, or list it twice.
    if (!undirected || (2 * found != declared && found != 2 * declared)) at.at_end().fail("{}", cause);
    parsed.summary.notes.push_back(cause);
  }
  parsed.symmetric = undirected && mirror(parsed.entries, at.text().team());
  parsed.rows = parsed.columns = header.vertices;
  parsed.summary.has_values = header.weighted;
  parsed.summary.names = {1, header.vertices};
  if (problem->note != nullptr) parsed.summary.notes.emplace_back(problem->note);
  return parsed;
}

}  // namespace rig::detail::io
