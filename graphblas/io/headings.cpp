#include "graphblas/io/headings.hpp"

#include <numeric>

namespace rig::detail::io {
namespace {

/// No header of an edge list has its vertices beyond these, and pairs of columns take quadratic time.
constexpr std::size_t kMostHeadings = 200;

struct EndWords {
  std::string_view source;
  std::string_view target;
};

// Start and end are as often times or places along an edge, so they count only where no others do.
constexpr EndWords kStartAndEnd{"start", "end"};
constexpr EndWords kEndWords[] = {{"source src", "target tgt dst dest destination"},
                                  {"from", "to"},
                                  {"origin orig", "destination dest"},
                                  {"tail", "head"},
                                  {"init", "term"},
                                  {"sender", "receiver recipient"},
                                  {"payer", "payee"},
                                  {"caller", "callee"}};
constexpr EndWords kMixedWords{"source src from start origin tail", "target dst dest destination to end head tgt"};

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// Without `(km)` or `[s]`, and without the type of Neo4j's `since:date`. Of its `person:START_ID`, the role counts.
std::string_view without_annotations(std::string_view heading) {
  heading = heading.substr(0, heading.find_first_of("([", 1));
  const std::size_t colon = heading.rfind(':');
  if (colon == std::string_view::npos || colon == 0) return heading;
  return is_among(lower_case(heading.substr(colon + 1)), "start_id end_id") ? heading.substr(colon)
                                                                            : heading.substr(0, colon);
}

std::string run_together(const std::vector<std::string>& words) {
  return std::accumulate(words.begin(), words.end(), std::string());
}

std::optional<ColumnPair> pair_called(const Row& header, const EndWords& words) {
  const auto source = column_called(header, words.source);
  const auto target = source ? column_called(header, words.target) : std::nullopt;
  return source && target ? std::optional(ColumnPair{*source, *target}) : std::nullopt;
}

/// Whether two headings have the same words but for one, which is among `first` in one and `second` in the other.
bool differ_by(const std::vector<std::string>& one, const std::vector<std::string>& other, const EndWords& words) {
  if (one.size() != other.size()) return false;
  const auto [first, second] = std::ranges::mismatch(one, other);
  return first != one.end() && std::equal(first + 1, one.end(), second + 1) && is_among(*first, words.source) &&
         is_among(*second, words.target);
}

std::vector<std::vector<std::string>> words_of_each(const Row& header) {
  std::vector<std::vector<std::string>> all(std::min(header.cells.size(), kMostHeadings));
  for (std::size_t k = 0; k < all.size(); ++k) all[k] = words_of(header.cell(k));
  return all;
}

}  // namespace

std::vector<std::string> words_of(std::string_view heading) {
  std::vector<std::string> words;
  char before = ' ';
  const auto is_mark = [](char c) { return std::string_view(" _-.:#%~").find(c) != std::string_view::npos; };
  for (const char c : without_annotations(heading)) {
    if (!is_mark(c)) {
      if (is_mark(before) || (is_lower(before) && is_upper(c)) || is_digit(before) != is_digit(c)) words.emplace_back();
      words.back() += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
    before = c;
  }
  return words;
}

bool has_word(std::string_view heading, std::string_view words) {
  return std::ranges::any_of(words_of(heading), [&](const std::string& word) { return is_among(word, words); });
}

bool ends_with_word(std::string_view heading, std::string_view words) {
  const std::vector<std::string> own = words_of(heading);
  return !own.empty() && is_among(own.back(), words);
}

bool is_called(std::string_view heading, std::string_view words) {
  std::string name = run_together(words_of(heading));
  for (const std::string_view suffix : {"id", "node", "vertex"}) {
    if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
  }
  return is_among(name, words);
}

std::optional<std::size_t> column_called(const Row& header, std::string_view words) {
  for (std::size_t k = 0; k < std::min(header.cells.size(), kMostHeadings); ++k) {
    if (is_called(header.cell(k), words)) return k;
  }
  return std::nullopt;
}

std::vector<std::size_t> columns_named(const Row& header, std::string_view name) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> loose;
  const std::string letters = run_together(words_of(name));
  for (std::size_t k = 0; k < header.cells.size(); ++k) {
    if (plain_text(header.cells[k]) == name) exact.push_back(k);
    if (!letters.empty() && run_together(words_of(header.cell(k))) == letters) loose.push_back(k);
  }
  return exact.empty() ? loose : exact;
}

std::optional<ColumnPair> named_ends(const Row& header) {
  std::optional<ColumnPair> first;
  for (const EndWords& words : kEndWords) {
    const auto pair = pair_called(header, words);
    if (pair && (!first || pair->source < first->source)) first = pair;
  }
  if (!first) first = pair_called(header, kStartAndEnd);
  return first ? first : pair_called(header, kMixedWords);
}

bool is_numbered(const Row& header) {
  const std::size_t first = header.cell(0).empty() ? 1 : 0;
  for (std::size_t k = first; k < header.cells.size(); ++k) {
    if (header.cell(k) != std::to_string(k - first)) return false;
  }
  return header.cells.size() >= first + 2;
}

bool is_header_by_r(const Row& row, const Row& edge) {
  return (row.at.line()[0] == '"' || row.cell(0) == "V1") && row.cells.size() > 1 &&
         row.cells.size() + 1 == edge.cells.size();
}

std::vector<ColumnPair> directed_pairs(const Row& header) {
  const auto words = words_of_each(header);
  std::vector<ColumnPair> pairs;
  for (std::size_t source = 0; source < words.size(); ++source) {
    for (std::size_t target = 0; target < words.size(); ++target) {
      const auto differ = [&](const EndWords& by) { return differ_by(words[source], words[target], by); };
      if (std::ranges::any_of(kEndWords, differ) || differ(kStartAndEnd)) pairs.push_back({source, target});
    }
  }
  return pairs;
}

std::vector<ColumnPair> twin_pairs(const Row& header) {
  constexpr EndWords kTwins[] = {{"1", "2"}, {"a", "b"}, {"u", "v"}, {"i", "j"}};
  const auto words = words_of_each(header);
  std::vector<ColumnPair> pairs;
  for (std::size_t k = 0; k + 1 < words.size(); ++k) {
    const auto differ = [&](const EndWords& by) { return differ_by(words[k], words[k + 1], by); };
    if ((!words[k].empty() && words[k] == words[k + 1]) || std::ranges::any_of(kTwins, differ))
      pairs.push_back({k, k + 1});
  }
  return pairs;
}

}  // namespace rig::detail::io
