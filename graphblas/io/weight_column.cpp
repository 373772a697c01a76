#include "graphblas/io/weight_column.hpp"

#include <set>

#include "graphblas/io/attributes.hpp"

namespace rig::detail::io {
namespace {

using Notes = std::vector<std::string>;

constexpr std::size_t kMostColumns = 200;
constexpr std::string_view kLengthWords = "value cost distance length";
constexpr std::string_view kAmountWords = "w amount rating score count strength sign similarity probability duration";
constexpr std::string_view kSpanWords = "time duration delay latency hours minutes seconds dist len km miles price";
constexpr std::string_view kKeyWords = "id key idx index";

/// How strongly a column is marked as the weight, the weakest first.
enum class Claim : std::uint8_t {
  none,
  possible,  // It holds numbers, but is not taken unasked.
  capacity,
  likely,  // It follows the vertices, or has a name such as length_km.
  amount,  // It follows the vertices, and has a name such as rating.
  length,
  weight
};

Claim claim_by_name(std::string_view heading) {
  if (is_called(heading, "weight weights")) return Claim::weight;
  if (is_called(heading, kLengthWords)) return Claim::length;
  return is_called(heading, "capacity") ? Claim::capacity : Claim::none;
}

Claim claim_of(const Sheet& sheet, std::size_t column, ColumnPair ends) {
  if (column == ends.source || column == ends.target) return Claim::none;
  const std::string_view heading = sheet.header.cell(column);
  const bool next = column == std::max(ends.source, ends.target) + 1;
  if (const Claim named = claim_by_name(heading); named != Claim::none) return named;
  if ((heading.empty() && !next) || !sheet.holds_numbers(column) || ends_with_word(heading, kKeyWords) ||
      sheet.holds_times(column))
    return Claim::none;
  if (next && has_word(heading, "capacity cap bandwidth")) return Claim::capacity;
  if (next && has_word(heading, kAmountWords)) return Claim::amount;
  if (next || has_word(heading, "weight cost distance length")) return Claim::likely;
  return tells_of_amount(heading) || column > ends.target ? Claim::possible : Claim::none;
}

struct Candidate {
  std::size_t column;
  Claim claim;
};

/// The strongest first.
std::vector<Candidate> candidates(const Sheet& sheet, ColumnPair ends) {
  std::vector<Candidate> found;
  for (std::size_t k = 0; k < std::min(sheet.width(), kMostColumns); ++k) {
    if (const Claim claim = claim_of(sheet, k, ends); claim != Claim::none) found.push_back({k, claim});
  }
  // A column that is named as a weight but holds none is taken, and then refused, only if no other is so named.
  const auto is_hollow = [&](const Candidate& each) { return !sheet.holds_numbers(each.column); };
  const auto is_sound = [&](const Candidate& each) {
    return !is_hollow(each) && claim_by_name(sheet.header.cell(each.column)) != Claim::none;
  };
  if (std::ranges::any_of(found, is_sound)) std::erase_if(found, is_hollow);
  std::ranges::sort(found, [](const Candidate& one, const Candidate& other) {
    return one.claim != other.claim ? one.claim > other.claim : one.column < other.column;
  });
  return found;
}

Columns with_weight(ColumnPair ends, const std::vector<Candidate>& found) {
  if (found.empty() || found[0].claim == Claim::possible) return {ends.source, ends.target};
  return {ends.source, ends.target, found[0].column};
}

bool has_gaps(const Sheet& sheet, std::size_t column) {
  return std::ranges::any_of(
      sheet.edges, [&](const Row& row) { return !row.has_number(column) && row.at.line() != sheet.header.at.line(); });
}

/// Before its attributes, an edge of a multigraph has a key, which counts from 0 and is no weight.
bool ends_in_attributes(const Sheet& sheet) {
  if (sheet.width() < 3 || !is_dictionary(sheet.edges[0].cell(sheet.width() - 1))) return false;
  if (sheet.width() == 3 || (!sheet.has_header() && sheet.edges[0].cell(2) == "0")) return true;
  return (!sheet.has_header() || candidates(sheet, {0, 1}).empty()) && has_attribute(sheet.header.at.text(), "weight");
}

/// NetworkX takes the attribute "weight", and 1 for an edge without it. The first to have it may lie anywhere.
Columns with_attribute(const Sheet& sheet, Notes& notes) {
  const std::size_t last = sheet.width() - 1;
  if (has_attribute(sheet.header.at.text(), "weight")) return {0, 1, last, "weight"};
  std::set<std::string_view> keys;
  for (const Row& row : sheet.edges) {
    std::string_view rest = row.cell(last);
    while (const auto attribute = take_attribute(rest)) {
      if (is_local_number(attribute->value)) keys.insert(attribute->key);
    }
  }
  for (const std::string_view key : keys) {
    notes.push_back(fmt::format("no edge has a 'weight', but the attribute {} may be one: pass --columns 1,2,{} if so",
                                excerpt(key), experimental::printable(key)));
  }
  return {};
}

}  // namespace

bool tells_of_amount(std::string_view heading) {
  return has_word(heading, "weight weights capacity") || has_word(heading, kLengthWords) ||
         has_word(heading, kAmountWords);
}

Columns with_likeliest_weight(const Sheet& sheet, ColumnPair ends) {
  return with_weight(ends, candidates(sheet, ends));
}

Columns guess_weight(const Sheet& sheet, ColumnPair ends, bool pattern, Notes& notes) {
  if (ends == ColumnPair{0, 1} && ends_in_attributes(sheet)) return pattern ? Columns{} : with_attribute(sheet, notes);
  const std::vector<Candidate> found = candidates(sheet, ends);
  Columns columns = with_weight(ends, found);
  // A gap in a column that was only guessed to hold weights must not stop the reading.
  const std::size_t next = std::max(ends.source, ends.target) + 1;
  const bool far_guess = columns.weight && found[0].claim == Claim::likely && columns.weight != next;
  if (pattern) return far_guess ? Columns{ends.source, ends.target} : columns;
  if (far_guess && has_gaps(sheet, found[0].column)) {
    notes.push_back(
        fmt::format("{} is not taken for the weight, as some rows have no number", sheet.describe(found[0].column)));
    return {ends.source, ends.target};
  }
  const auto rivals_first = [&](const Candidate& other) {
    return other.claim == found[0].claim ||
           (found[0].claim == Claim::capacity && has_word(sheet.header.cell(other.column), kSpanWords));
  };
  if (columns.weight) {
    const auto rival = std::find_if(found.begin() + 1, found.end(), rivals_first);
    if (rival != found.end()) {
      sheet.ask(
          fmt::format("{} or {} may be the weight", sheet.describe(found[0].column), sheet.describe(rival->column)),
          {ends.source, ends.target, rival->column});
    }
  }
  const auto note = [&](std::string_view cause, std::optional<std::size_t> weight) {
    notes.push_back(fmt::format("{}: pass {} if so", cause, as_option({ends.source, ends.target, weight})));
  };
  const std::size_t other = columns.weight ? 1 : 0;
  if (found.size() > other && found[0].claim != Claim::weight)
    note(fmt::format("the weight may be {}", sheet.describe(found[other].column)), found[other].column);
  if (columns.weight && found[0].claim == Claim::likely && sheet.may_hold_timestamps(*columns.weight))
    note(fmt::format("the weights in {} may be times", sheet.describe(*columns.weight)), std::nullopt);
  if (found.empty() && sheet.holds_numbers(next))
    note(fmt::format("{} is not taken for the weight, but may be meant as one", sheet.describe(next)), next);
  else if (found.empty() && tells_of_amount(sheet.header.cell(next)))
    notes.push_back(fmt::format("{} is not taken for the weight, as it holds more than numbers", sheet.describe(next)));
  return columns;
}

}  // namespace rig::detail::io
