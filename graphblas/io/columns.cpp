// Without names that say otherwise, the vertices are the first two columns. That guess is given up for a question where
// those hold times or labels of the rows, or where two others look more like the ends of edges.
#include "graphblas/io/columns.hpp"

#include "graphblas/io/attributes.hpp"
#include "graphblas/io/dates.hpp"
#include "graphblas/io/list_cells.hpp"
#include "graphblas/io/printouts.hpp"
#include "graphblas/io/weight_column.hpp"

namespace rig::detail::io {
namespace {

using experimental::ReadOptions;
using Notes = std::vector<std::string>;

constexpr ColumnPair kFirstTwo{0, 1};
constexpr std::size_t kMostCandidates = 24;

constexpr std::string_view kCounterWords = "id index idx row no nr edge link txn tx transaction record event trip";
constexpr std::string_view kPlaceWords = "lat lon lng latitude longitude x y pos position port";
constexpr std::string_view kPeriodWords = "valid active effective time t s ms us ns sec seconds minute hour day month";

bool share_values(const Sheet& sheet, ColumnPair pair) {
  const auto sources = sheet.values(pair.source);
  return std::ranges::any_of(sheet.edges, [&](const Row& row) {
    return row.cell(pair.source) != row.cell(pair.target) && sources.contains(row.cell(pair.target));
  });
}

/// As a vertex, a column is doubted even where it counts from the start of the data, and not from 1970.
bool may_be_vertices(const Sheet& sheet, std::size_t column) {
  const std::string_view heading = sheet.header.cell(column);
  const bool counts_time = sheet.width() > 2 && sheet.holds_numbers(column) && ends_with_word(heading, "time t");
  return !counts_time && !sheet.holds_times(column);
}

bool may_be_ends(const Sheet& sheet, ColumnPair pair) {
  return may_be_vertices(sheet, pair.source) && may_be_vertices(sheet, pair.target);
}

/// The pair that a message proposes.
ColumnPair likeliest_ends(const Sheet& sheet) {
  for (const ColumnPair pair : twin_pairs(sheet.header)) {
    if (may_be_ends(sheet, pair)) return pair;
  }
  std::vector<std::size_t> open;
  for (std::size_t k = 0; k < std::min(sheet.width(), kMostCandidates); ++k) {
    if (may_be_vertices(sheet, k)) open.push_back(k);
  }
  for (std::size_t k = 1; k < open.size(); ++k) {
    if (share_values(sheet, {open[k - 1], open[k]})) return {open[k - 1], open[k]};
  }
  return open.size() < 2 ? kFirstTwo : ColumnPair{open[0], open[1]};
}

[[noreturn]] void ask(const Sheet& sheet, std::string_view cause, ColumnPair likeliest) {
  sheet.ask(cause, with_likeliest_weight(sheet, likeliest));
}

std::string option_for(const Sheet& sheet, ColumnPair pair) { return as_option(with_likeliest_weight(sheet, pair)); }

/// Whether a pair such as start and end follows two possible vertices, and holds numbers that never run backwards.
bool may_be_range(const Sheet& sheet, ColumnPair pair) {
  const std::string_view heading = sheet.header.cell(pair.source);
  const auto runs_forwards = [&](const Row& row) {
    const Literal from = parse_literal(row.cell(pair.source));
    const Literal to = parse_literal(row.cell(pair.target));
    const bool open = to.kind == Literal::Kind::malformed || to.negative;
    return open || static_cast<double>(from.integer) + from.floating <= static_cast<double>(to.integer) + to.floating;
  };
  return std::min(pair.source, pair.target) > 1 && has_word(heading, "from start") &&
         !ends_with_word(heading, "id node vertex") && may_be_ends(sheet, kFirstTwo) &&
         sheet.holds_numbers(pair.source) && std::ranges::all_of(sheet.edges, runs_forwards);
}

/// Such a range, if it is one of years or of other times.
bool is_period(const Sheet& sheet, ColumnPair pair) {
  const auto has_time = [&](const Row& row) {
    const int year = parse_whole<int>(row.cell(pair.source)).value_or(0);
    return (year >= 1500 && year <= 2100) || may_be_timestamp(row.cell(pair.source));
  };
  return may_be_range(sheet, pair) &&
         (has_word(sheet.header.cell(pair.source), kPeriodWords) || most(sheet.edges, has_time));
}

bool begins_with_text(const Sheet& sheet) { return !sheet.holds_numbers(0) && !sheet.holds_numbers(1); }

/// Whether the first two columns have as good a claim as the pair that is called from and to, or the like.
bool first_two_rival(const Sheet& sheet, ColumnPair named, bool twins_first) {
  if (twins_first && is_called(sheet.header.cell(named.source), "start")) return true;
  const bool like_ends = twins_first || (begins_with_text(sheet) && share_values(sheet, kFirstTwo));
  return is_period(sheet, named) || (like_ends && may_be_range(sheet, named));
}

std::optional<ColumnPair> ends_by_headings(const Sheet& sheet) {
  const auto named = named_ends(sheet.header);
  const auto twins = twin_pairs(sheet.header);
  const bool twins_first = !twins.empty() && twins[0] == kFirstTwo;
  if (named && may_be_ends(sheet, *named)) {
    if (first_two_rival(sheet, *named, twins_first))
      ask(sheet, "several pairs of columns may hold the vertices", kFirstTwo);
    return named;
  }
  std::vector<ColumnPair> pairs = directed_pairs(sheet.header);
  std::erase_if(pairs, [&](ColumnPair pair) {
    const std::string_view heading = sheet.header.cell(pair.source);
    return !may_be_ends(sheet, pair) || has_word(heading, kPlaceWords) || is_period(sheet, pair);
  });
  if (pairs.empty()) return std::nullopt;
  if (std::max(pairs[0].source, pairs[0].target) == 1) return pairs[0];
  if (twins_first) return std::nullopt;
  if (may_be_ends(sheet, kFirstTwo) && share_values(sheet, kFirstTwo) && !share_values(sheet, pairs[0]))
    return std::nullopt;
  if (begins_with_text(sheet) && may_be_range(sheet, pairs[0]))
    ask(sheet, "several pairs of columns may hold the vertices", kFirstTwo);
  if (pairs.size() > 1) ask(sheet, "several pairs of columns may hold the vertices", pairs[0]);
  return pairs[0];
}

/// Whether the first column has a new value in each row, and the next two are of one kind.
bool may_be_labelled(const Sheet& sheet) {
  return sheet.values(0).size() == sheet.edges.size() && std::ranges::all_of(sheet.edges, [](const Row& row) {
           return !row.cell(2).empty() && row.has_number(1) == row.has_number(2) &&
                  row.has_integer(1) == row.has_integer(2);
         });
}

/// A key such as payment_id, which has nothing in common with the second column.
bool begins_with_key(const Sheet& sheet) {
  const auto is_key = [&](std::size_t k) { return ends_with_word(sheet.header.cell(k), "id no nr number"); };
  return is_key(0) && (!is_key(1) || is_key(2)) && !tells_of_amount(sheet.header.cell(2)) && sheet.edges.size() > 1 &&
         may_be_labelled(sheet) && may_be_ends(sheet, {1, 2}) && !share_values(sheet, kFirstTwo);
}

std::string advice_on_labels(const Sheet& sheet) {
  Sheet labelled = sheet;
  if (sheet.has_row_labels()) labelled.header.cells.insert(labelled.header.cells.begin(), Cell{});
  return fmt::format("the first column may label the rows: pass {} if so, and otherwise {}",
                     option_for(labelled, {1, 2}), option_for(sheet, kFirstTwo));
}

/// R and pandas put a label before each row. The header has no name for it, or one such as "id". A chain or a tree with
/// weights looks much the same, so unless the labels are marked as such, or are no vertices, it gets a note.
void check_row_labels(const Sheet& sheet, Notes& notes) {
  const std::string_view heading = sheet.header.cell(0);
  const bool by_pandas = lower_case(heading) == "unnamed: 0";
  const bool unnamed = sheet.header.cells.size() + 1 == sheet.edges[0].cells.size();
  const bool counter = (is_called(heading, kCounterWords) || lower_case(heading) == "id") &&
                       !names_both_ends(sheet.header) && !tells_of_amount(sheet.header.cell(2));
  if ((!unnamed && !counter && !by_pandas) || !may_be_labelled(sheet)) return;
  const bool apart = sheet.edges.size() > 1 && !share_values(sheet, kFirstTwo);
  const bool counts = sheet.edges[0].cell(0) == "0" || sheet.edges[0].cell(0) == "1";
  const std::string advice = advice_on_labels(sheet);
  if (by_pandas || (unnamed && sheet.has_row_labels()) || (counter && apart && (counts || share_values(sheet, {1, 2}))))
    sheet.header.at.fail("{}", advice);
  notes.push_back(advice);
}

/// `(1, 2)`, `0 1 1 0`, `1 -> 2`, and `e 1 2` or `a 1 2 5` as DIMACS has them.
void refuse_marks(const Sheet& sheet, experimental::Names names) {
  const auto in_brackets = [](const Row& row) { return row.cell(0).find_first_of("([") == 0 && row.cells.size() == 1; };
  if (most(sheet.edges, in_brackets))
    sheet.header.at.fail("each row is one Python tuple or list: take away the brackets around it");
  const auto is_bits = [](const Row& row) {
    const auto is_bit = [](const Cell& cell) { return cell.text == "0" || cell.text == "1"; };
    return row.cells.size() > 3 && std::ranges::all_of(row.cells, is_bit);
  };
  if (sheet.edges.size() > 2 && std::ranges::all_of(sheet.edges, is_bits))
    sheet.header.at.fail("the rows hold only 0 and 1, like a matrix's: pass --columns 1,2 if they are edges");
  const auto has_arrow = [](const Row& row) { return is_among(row.cell(1), "-> --> -- <-> =>"); };
  if (most(sheet.edges, has_arrow)) {
    std::ranges::find_if(sheet.edges, has_arrow)
        ->at.fail("the second column is an arrow: pass {}", option_for(sheet, {0, 2}));
  }
  const auto has_tag = [](const Row& row) {
    return is_among(row.cell(0), "a e") && row.has_integer(1) && row.has_integer(2);
  };
  const auto in_dimacs = [](const Row& row) { return is_among(row.cell(0), "a c e p"); };
  if (names == experimental::Names::text || !most(sheet.edges, has_tag) || !std::ranges::all_of(sheet.edges, in_dimacs))
    return;
  const auto first = std::ranges::find_if(sheet.edges, has_tag);
  first->at.fail("the first column may be a tag: pass --columns 2,3{}{} if so, and otherwise --names text",
                 first->has_number(3) ? ",4" : "",
                 first == sheet.edges.begin() ? "" : fmt::format(" --skip-lines {}", first->at.number() - 1));
}

std::string may_lie_in(ColumnPair pair) {
  return fmt::format("the vertices may be in columns {} and {}", pair.source + 1, pair.target + 1);
}

/// Where the first two columns have no value in common, two others may be the better guess. Throws if they are.
std::optional<ColumnPair> other_possible_ends(const Sheet& sheet) {
  const auto twins = twin_pairs(sheet.header);
  if (sheet.width() < 3 || (!twins.empty() && twins[0] == kFirstTwo)) return std::nullopt;
  const bool apart = !share_values(sheet, kFirstTwo);
  if (!twins.empty() && may_be_ends(sheet, twins[0]) && !has_word(sheet.header.cell(twins[0].source), kPlaceWords)) {
    // A first column that is left over beside the twins is no vertex.
    if (twins[0].source == 1 || (apart && share_values(sheet, twins[0]))) ask(sheet, may_lie_in(twins[0]), twins[0]);
    if (apart) return twins[0];
  }
  if (!apart) return std::nullopt;
  for (const ColumnPair pair : {ColumnPair{1, 2}, ColumnPair{0, 2}, ColumnPair{2, 3}}) {
    if (!may_be_ends(sheet, pair) || !share_values(sheet, pair) || tells_of_amount(sheet.header.cell(pair.target)))
      continue;
    if (!sheet.holds_numbers(pair.target) && pair.source < 2) ask(sheet, may_lie_in(pair), pair);
    // Numbers in two columns meet by chance, so something else must speak for it.
    const bool odd_one_out = sheet.holds_numbers(0) != sheet.holds_numbers(1);
    if (odd_one_out || !sheet.holds_numbers(pair.target) || (sheet.has_header() && may_be_labelled(sheet))) return pair;
  }
  return std::nullopt;
}

/// Times in digits may as well be ids, so it takes two other columns that share vertices to stop the reading.
void check_timestamps(const Sheet& sheet, Notes& notes) {
  const bool in_first = sheet.may_hold_timestamps(0);
  if (sheet.width() < 3 || in_first == sheet.may_hold_timestamps(1) || share_values(sheet, kFirstTwo)) return;
  const std::size_t column = in_first ? 0 : 1;
  if (ends_with_word(sheet.header.cell(column), "id node vertex")) return;
  const ColumnPair others{1 - column, 2};
  const std::string cause = fmt::format("{} may hold times", sheet.describe(column));
  if (share_values(sheet, others)) ask(sheet, cause, others);
  notes.push_back(fmt::format("{}: pass {} if so", cause, option_for(sheet, others)));
}

/// Where a file has no other vertices to offer, times are read with a note if the header calls them source and target,
/// or if they may be names, as 3:16 and 2001-05 may.
void check_times(const Sheet& sheet, Notes& notes) {
  if (may_be_ends(sheet, kFirstTwo)) return;
  const auto may_be_names = [&](std::size_t k) {
    const bool alike = most(sheet.edges, [&](const Row& row) { return is_clock_or_month(row.cell(k)); });
    return may_be_vertices(sheet, k) || (alike && !has_word(sheet.header.cell(k), "time timestamp date month"));
  };
  const std::string column = sheet.describe(may_be_vertices(sheet, 0) ? 1 : 0);
  const bool named = named_ends(sheet.header) == kFirstTwo;
  const bool readable = sheet.width() == 2 ? named || (may_be_names(0) && may_be_names(1))
                                           : named && sheet.width() == 3 && sheet.holds_numbers(2);
  if (!readable) {
    ask(sheet, fmt::format("{} holds dates or times, which are not taken for vertices unasked", column),
        likeliest_ends(sheet));
  }
  notes.push_back(fmt::format("{} was read as vertices, but may hold dates or times", column));
}

/// An arc runs from its tail to its head, but a knowledge graph's triple from its head to its tail.
ColumnPair orient_head_and_tail(const Sheet& sheet, ColumnPair arc, Notes& notes) {
  if (arc.source < arc.target || !has_word(sheet.header.cell(arc.source), "tail")) return arc;
  const auto is_relation = [](const Cell& cell) {
    return has_word(cell.text, "relation relationship predicate") || is_called(cell.text, "rel reltype");
  };
  const std::size_t next = arc.target + 1;
  const bool text_between =
      next < arc.source && !sheet.holds_numbers(next) && !has_word(sheet.header.cell(next), "head");
  const bool triple = text_between || std::ranges::any_of(sheet.header.cells, is_relation);
  const ColumnPair reverse{arc.target, arc.source};
  notes.push_back(fmt::format("the edges were read from {}: pass {} for the other direction",
                              triple ? "head to tail, as triples" : "tail to head, as arcs",
                              option_for(sheet, triple ? arc : reverse)));
  return triple ? reverse : arc;
}

ColumnPair choose_ends(const Sheet& sheet, const ReadOptions& options, Notes& notes) {
  if (sheet.has_default_index() && sheet.width() <= 4 && may_be_ends(sheet, {1, 2})) return {1, 2};
  const auto named = ends_by_headings(sheet);
  if (!named && sheet.has_header() && sheet.header.cell(0).empty())
    ask(sheet, "the first column has no name and may number the rows", {1, 2});
  const std::size_t noted = notes.size();
  if (sheet.has_header()) check_row_labels(sheet, notes);
  if (named) return orient_head_and_tail(sheet, *named, notes);
  refuse_marks(sheet, options.names);
  check_printouts(sheet, notes);
  check_times(sheet, notes);
  if (begins_with_key(sheet)) sheet.header.at.fail("{}", advice_on_labels(sheet));
  if (notes.size() == noted) check_timestamps(sheet, notes);
  if (const auto other = notes.size() == noted ? other_possible_ends(sheet) : std::nullopt)
    notes.push_back(fmt::format("{}: pass {} if so", may_lie_in(*other), option_for(sheet, *other)));
  return kFirstTwo;
}

/// What the user may not expect of a table that is read as it stands.
void note_meanings(const Sheet& sheet, const Columns& columns, Notes& notes) {
  const auto is_item = [&](std::size_t k) {
    return has_word(sheet.header.cell(k), "item itemid movie movieid product book song artist paper business");
  };
  if (!is_item(columns.source) && is_item(columns.target) && sheet.holds_numbers(columns.source) &&
      sheet.holds_numbers(columns.target)) {
    notes.push_back(fmt::format("an id in {} and the same id in {} are one vertex; if they differ, give one a prefix",
                                sheet.describe(columns.source), sheet.describe(columns.target)));
  }
  const auto has_list = [&](const Row& row) {
    return row.cell(columns.target).find_first_of(",; ") != std::string::npos;
  };
  if ((tells_of_list(sheet.header.cell(columns.target)) && std::ranges::any_of(sheet.edges, has_list)) ||
      likeness_to_lists(sheet.edges, columns.source, columns.target) > Likelihood::none)
    notes.push_back(
        fmt::format("{} may list several vertices, but each cell is one name", sheet.describe(columns.target)));
  const auto type = column_called(sheet.header, "type");
  if (type && most(sheet.edges, [&](const Row& row) { return lower_case(row.cell(*type)) == "undirected"; }))
    notes.emplace_back(kUndirectedNote);
}

/// Of several with that name, the first that is not taken yet.
std::size_t column_named(const Sheet& sheet, const std::string& name, const std::vector<std::size_t>& taken) {
  const std::vector<std::size_t> found = columns_named(sheet.header, name);
  for (const std::size_t heading : found) {
    const std::size_t column = heading + (sheet.has_row_labels() ? 1 : 0);
    if (heading == found.back() || std::ranges::count(taken, column) == 0) return column;
  }
  if (const auto number = parse_whole<int>(name); number && *number >= 1) return *number - 1;
  ask(sheet, fmt::format("no column is named {}", excerpt(name)),
      named_ends(sheet.header).value_or(likeliest_ends(sheet)));
}

}  // namespace

Columns given_columns(const Sheet& sheet, const ReadOptions& options) {
  std::vector<std::size_t> given;
  given.reserve(3);
  for (const int number : options.columns) given.push_back(number - 1);
  const std::vector<std::string>& names = options.column_names;
  const std::size_t last = sheet.width() - 1;
  const bool by_key = names.size() == 3 && is_dictionary(sheet.edges[0].cell(last)) && !sheet.has_header();
  for (std::size_t k = 0; k < names.size(); ++k)
    given.push_back(k == 2 && by_key ? last : column_named(sheet, names[k], given));
  Columns columns{given[0], given[1]};
  if (given.size() > 2) columns.weight = given[2];
  if (columns.source == columns.target || columns.weight == columns.source || columns.weight == columns.target)
    ask(sheet, "a column is given twice", likeliest_ends(sheet));
  for (const std::string& name : names) {
    if (columns_named(sheet.header, name).size() > 1)
      sheet.ask(fmt::format("several columns are named {}", excerpt(name)), columns);
  }
  if (!columns.weight || !is_dictionary(sheet.edges[0].cell(*columns.weight))) return columns;
  columns.weight_key = by_key ? names[2] : "weight";
  if (!has_attribute(sheet.header.at.text(), columns.weight_key)) {
    sheet.edges[0].at.fail("no edge has the attribute {}: name another, or pass {} to read no weights",
                           excerpt(columns.weight_key), as_option({columns.source, columns.target}));
  }
  return columns;
}

Columns guess_columns(const Sheet& sheet, const ReadOptions& options, Notes& notes) {
  const Columns columns = guess_weight(sheet, choose_ends(sheet, options, notes), options.pattern, notes);
  note_meanings(sheet, columns, notes);
  return columns;
}

}  // namespace rig::detail::io
