// The list may have a header and further columns. Its layout is the first under which it has all the graph's vertices.
#include "graphblas/io/vertex_list.hpp"

#include <unordered_map>

#include "graphblas/io/headings.hpp"
#include "graphblas/io/numbering.hpp"

namespace rig::detail::io {
namespace {

using experimental::Format;
using experimental::Names;
using experimental::ReadOptions;
using experimental::VertexNames;

constexpr std::string_view kHeadingWords = "id ids vertex vertices node nodes name names label key";

/// The listed vertices, and where the graph's lie among them; or why the list does not fit.
struct Match {
  VertexNames names = {};
  std::vector<Index> places = {};
  std::string misfit = {};
  Index line = 1;
};

struct Listed {
  Index line;
  Cell cell;
};

class Matcher {
 public:
  Matcher(const VertexNames& known, Names kind) : known_(known), kind_(kind) {}

  [[nodiscard]] Match match(std::span<const Listed> listed, bool headed) const {
    if (!listed.empty()) {
      const std::string_view first = listed[0].cell.text;
      const bool above_ids = !is_integer_text(first) && listed.size() > 1 && has_ids(listed.subspan(1));
      if ((headed || above_ids) && !known_.find(plain_text(listed[0].cell))) listed = listed.subspan(1);
    }
    if (kind_ == Names::text || !known_.numeric()) return match_texts(listed);
    if (has_ids(listed)) return match_ids(listed);
    const Listed& word = *std::ranges::find_if(listed, [](const Listed& each) { return !id_in(each.cell.text); });
    if (known_.size() == 0 || is_integer_text(word.cell.text)) return match_texts(listed);
    return {.misfit =
                fmt::format("the vertex {} is not a whole number, as the edges' are: pass --names text if it is a name",
                            excerpt(word.cell.text)),
            .line = word.line};
  }

 private:
  static std::optional<Index> id_in(std::string_view text) {
    const auto id = parse_whole<Index>(text);
    return id ? id : parse_whole_float(text);
  }

  static bool has_ids(std::span<const Listed> listed) {
    return std::ranges::all_of(listed, [](const Listed& each) { return id_in(each.cell.text).has_value(); });
  }

  static Match lacking(std::string_view name) {
    return {.misfit = fmt::format("the list of vertices lacks {}, which an edge has", excerpt(name))};
  }

  [[nodiscard]] Match match_ids(std::span<const Listed> listed) const {
    std::vector<Index> ids;
    ids.reserve(listed.size());
    for (const Listed& each : listed) ids.push_back(id_in(each.cell.text).value_or(0));
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    if (kind_ == Names::indices) {
      if (!ids.empty() && (ids.front() < 0 || ids.back() >= Index{1} << 60))
        return {.misfit = "an index must be from 0 to 2^60 - 1"};
      return {VertexNames(0, std::max(known_.size(), ids.empty() ? 0 : ids.back() + 1))};
    }
    Match found{VertexNames(std::move(ids))};
    for (Index k = 0; k < known_.size(); ++k) {
      const auto place = found.names.find(known_.name(k));
      if (!place) return lacking(known_.name(k));
      found.places.push_back(*place);
    }
    return found;
  }

  [[nodiscard]] Match match_texts(std::span<const Listed> listed) const {
    std::vector<std::string> names;
    std::unordered_map<std::string, Index> numbers;
    for (const Listed& each : listed) {
      if (numbers.emplace(plain_text(each.cell), std::ssize(names)).second) names.push_back(plain_text(each.cell));
    }
    Match found{VertexNames(std::move(names))};
    for (Index k = 0; k < known_.size(); ++k) {
      const auto place = numbers.find(known_.name(k));
      if (place == numbers.end()) return lacking(known_.name(k));
      found.places.push_back(place->second);
    }
    return found;
  }

  const VertexNames& known_;
  Names kind_;
};

struct ListLayout {
  char delimiter;
  std::size_t column;
  bool headed;
};

/// The likeliest first: by each delimiter that the first row has, by whole lines, and by blanks.
std::vector<ListLayout> layouts_of(const Lines& first) {
  std::vector<ListLayout> layouts;
  for (const char delimiter : {'\t', ',', ';', '|', '\n', ' '}) {
    Row row{first};
    if (split(row.at, {delimiter}, row.cells) != Split::sound || (row.cells.size() < 2 && delimiter != '\n')) continue;
    const std::size_t before = layouts.size();
    for (std::size_t k = 0; k < std::min<std::size_t>(row.cells.size(), 8); ++k) {
      if (ends_with_word(row.cell(k), kHeadingWords) || row.cell(k).find(":ID") != std::string_view::npos)
        layouts.push_back({delimiter, k, true});
    }
    if (row.cell(0).empty()) layouts.push_back({delimiter, 1, true});
    else if (layouts.size() == before || layouts[before].column != 0) layouts.push_back({delimiter, 0, false});
  }
  return layouts;
}

std::vector<Listed> read_column(const Text& list, const ListLayout& layout, const std::string& comments) {
  const Dialect dialect{layout.delimiter};
  std::vector<Listed> listed;
  std::vector<Cell> cells;
  for (Lines at(list); at.next_row(comments);) {
    split_soundly(at, dialect, cells);
    if (layout.column < cells.size() && !cells[layout.column].text.empty())
      listed.push_back({at.number(), cells[layout.column]});
  }
  return listed;
}

}  // namespace

void take_vertices(const Text& list, const ReadOptions& options, Parsed& parsed) {
  const Format format = parsed.summary.format;
  if (format != Format::edge_list && format != Format::adjacency_list) {
    parsed.summary.notes.push_back(fmt::format("the format has its own vertices, so {} was not used", list.file));
    return;
  }
  const std::string comments = options.comments.value_or("#%");
  Lines first(list);
  if (!first.next_row(comments)) first.fail("the file lists no vertices");
  const Matcher matcher(parsed.summary.names, options.names);
  std::optional<Match> likeliest;
  for (const ListLayout& layout : layouts_of(first)) {
    Match match = matcher.match(read_column(list, layout, comments), layout.headed);
    if (match.misfit.empty()) {
      if (!match.places.empty()) renumber(parsed.entries, match.places);
      parsed.summary.names = std::move(match.names);
      parsed.rows = parsed.columns = parsed.summary.names.size();
      return;
    }
    if (!likeliest) likeliest = std::move(match);
  }
  if (!likeliest) fail_quote(first, Split::text_after_quote);
  fail_at(list.file, likeliest->line, likeliest->misfit);
}

}  // namespace rig::detail::io
