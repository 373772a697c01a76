#include "graphblas/io/adjacency_matrix.hpp"

#include <unordered_map>

#include "graphblas/io/headings.hpp"

namespace rig::detail::io {
namespace {

using experimental::ReadOptions;
using Labels = std::vector<std::string>;

/// Where the numbers lie in the table.
struct Frame {
  std::size_t size = 0;
  std::size_t top = 0;     // 1 if the first row has labels.
  std::size_t left = 0;    // 1 if the first column has.
  std::size_t corner = 0;  // 1 if the first row has a cell above that column.
};

std::size_t count_rows(const Sample& sample) {
  if (sample.complete) return sample.rows.size();
  return sample.body.text().team().sum(rows_in(cut_into_chunks(sample.body, sample.dialect.comments)));
}

/// Whether the first column repeats the first row, from its cell `corner` on.
bool labels_agree(Rows rows, std::size_t corner) {
  for (std::size_t k = 1; k < rows.size(); ++k) {
    if (rows[k].cell(0).empty() || rows[k].cell(0) != rows[0].cell(k - 1 + corner)) return false;
  }
  return rows.size() > 2;
}

std::optional<Frame> frame_of(const Sample& sample) {
  const Rows rows = sample.rows;
  const Row& first = rows[0];
  const std::size_t width = std::ranges::max(rows, {}, [](const Row& row) { return row.cells.size(); }).cells.size();
  if (width + 1 < rows.size()) return std::nullopt;
  const std::size_t height = count_rows(sample);
  const bool text_above = !first.has_number(1) && !first.cell(1).empty();
  const bool text_before = !rows.back().has_number(0) && !rows.back().cell(0).empty();
  const bool no_corner = first.cells.size() + 1 == height && width == height;
  if (no_corner && (text_above || labels_agree(rows, 0))) return Frame{height - 1, 1, 1, 0};
  const bool empty_corner = first.cell(0).empty() && !rows.back().cell(0).empty() && labels_agree(rows, 1);
  if (first.cells.size() == height && (text_above || empty_corner || (!first.has_number(0) && labels_agree(rows, 1))))
    return Frame{height - 1, 1, 1, 1};
  if (width == height) return Frame{height};
  if (width + 1 == height && first.cells.size() == width) return Frame{width, 1};
  if (width == height + 1 && (text_before || first.cell(0) == "0" || first.cell(0) == "1")) return Frame{height, 0, 1};
  return std::nullopt;
}

/// What the sampled cells within the frame are like.
struct Traits {
  bool numbers = true;
  bool binary = true;
  bool hollow = true;  // The diagonal is 0.
  bool symmetric = true;

  Traits(Rows rows, const Frame& frame) {
    const auto at = [&](std::size_t i, std::size_t j) { return rows[i].cell(frame.left + j); };
    for (std::size_t i = 0; i < rows.size() && numbers; ++i) {
      for (std::size_t j = 0; j < frame.size; ++j) {
        const Literal value = at(i, j).empty() ? Literal{} : parse_literal(at(i, j));
        numbers &= at(i, j).empty() || is_local_number(at(i, j));
        const bool zero = value.kind != Literal::Kind::malformed && value.is_zero();
        binary &= zero || value.integer == 1 || value.floating == 1;
        hollow &= i != j || zero;
        symmetric &= j >= rows.size() || at(i, j) == at(j, i);
      }
    }
  }
};

/// pandas numbers the columns from 0, and R calls them V1 or X1 and so on.
bool counts_up(const Labels& labels) {
  for (const std::size_t first : {0, 1}) {
    std::size_t k = first;
    if (std::ranges::all_of(labels, [&](const std::string& label) { return label.ends_with(std::to_string(k++)); }))
      return true;
  }
  return false;
}

Labels labels_above(const Row& first, const Frame& frame) {
  Labels labels;
  for (std::size_t k = frame.corner; frame.top > 0 && k < first.cells.size(); ++k)
    labels.push_back(plain_text(first.cells[k]));
  return labels;
}

/// Names the vertices in the order of the rows, and puts the columns in that order too.
experimental::VertexNames name_by_labels(const Lines& first, Labels before, const Labels& above, Entries& entries) {
  if (before.empty()) before = above;
  std::unordered_map<std::string_view, Index> rows;
  for (const std::string& label : before) {
    if (label.empty() || !rows.emplace(label, std::ssize(rows)).second)
      first.fail("the matrix's label {} is empty or is used twice", excerpt(label));
  }
  const auto stranger = std::ranges::find_if(above, [&](const std::string& label) { return !rows.contains(label); });
  if (stranger == above.end() && !above.empty()) {
    std::vector<Index> places;
    places.reserve(above.size());
    for (const std::string& label : above) places.push_back(std::exchange(rows[label], -1));
    if (std::ranges::count(places, -1) > 0) first.fail("a label of the matrix's columns is used twice");
    for (Offset k = 0; k < entries.count; ++k) entries.columns.set(k, places[entries.columns[k]]);
  } else if (!counts_up(above)) {
    first.fail("the matrix has a column {} but no such row: rows and columns must be the same vertices",
               excerpt(*stranger));
  }
  return experimental::VertexNames(std::move(before));
}

/// Each number is judged alone, so one such as 1,234 needs the option.
Literal number_in(const Lines& at, std::string_view text, char delimiter, char decimal, bool single) {
  const Mark mark = decimal == 0 ? decimal_mark(text) : Mark::none;
  if (mark == Mark::perhaps_comma || (mark == Mark::perhaps_point && delimiter == ';'))
    at.fail("the mark in {} may be decimal or group thousands: pass --decimal point or comma", excerpt(text));
  const Literal value = parse_local(text, decimal != 0 ? decimal : mark == Mark::comma ? ',' : '.', single);
  if (value.kind == Literal::Kind::malformed)
    at.fail("the matrix's cell {} is not a number; write 0 or nothing where there is no edge", excerpt(text));
  return value;
}

/// Calls take(at, row, cells) for each row of numbers.
template <class Take>
void for_each_row(const Sample& sample, const Frame& frame, const Take& take) {
  std::vector<Cell> cells;
  std::size_t row = 0;
  Lines at = frame.top > 0 ? sample.rows[0].at : sample.body;
  while (at.next_row(sample.dialect.comments)) {
    split_soundly(at, sample.dialect, cells);
    if (cells.empty()) continue;
    // Only a delimiter that is written can show that the last cells are empty.
    const char delimiter = sample.dialect.delimiter;
    const std::size_t written = delimiter == ' ' ? cells.size() : std::ranges::count(at.line(), delimiter) + 1;
    if (cells.size() > frame.left + frame.size || written < frame.left + frame.size || row == frame.size)
      at.fail("the row {} does not fit a matrix of {}x{}", excerpt(at.line()), frame.size, frame.size);
    take(at, static_cast<Index>(row++), cells);
  }
  if (row < frame.size) at.fail("the matrix has {} columns but {} rows", frame.size, row);
}

}  // namespace

Likelihood likeness_to_adjacency_matrix(const Sample& sample) {
  // Two or three rows of an edge list are square by chance, and more hardly ever.
  constexpr std::size_t kWiderThanEdges = 10;
  const Rows rows = sample.rows;
  if (rows.size() < 3) return Likelihood::none;
  const std::optional<Frame> frame = frame_of(sample);
  if (!frame) return Likelihood::none;
  const Traits traits(rows.subspan(frame->top), *frame);
  const bool labelled = frame->top > 0 && frame->left > 0 && labels_agree(rows, frame->corner);
  if (labelled && (traits.numbers || rows[0].cell(0).empty())) return Likelihood::sure;
  if (!traits.numbers) return Likelihood::none;
  if (frame->size < 3 || names_both_ends(rows[0])) return Likelihood::none;
  const bool telling = traits.hollow || traits.binary;
  const bool unnamed = frame->top == 0 || counts_up(labels_above(rows[0], *frame));
  if ((frame->size >= kWiderThanEdges && (unnamed || telling)) ||
      (frame->size > 3 && telling && (traits.symmetric || traits.binary)))
    return Likelihood::sure;
  if (traits.hollow && (traits.symmetric || traits.binary || frame->size > 3)) return Likelihood::likely;
  const bool wide = frame->size > 4 && frame->top == 0;
  return telling || wide || (frame->size > 3 && traits.symmetric) ? Likelihood::possible : Likelihood::none;
}

Parsed parse_adjacency_matrix(const Sample& sample, const ReadOptions& options, std::optional<TypeCode> type) {
  if (sample.rows.empty()) sample.body.at_end().fail("the file has no rows");
  const Row& first = sample.rows[0];
  const std::optional<Frame> found = frame_of(sample);
  if (!found)
    first.at.fail("an adjacency matrix must be square, but this has {} rows and begins with {} columns",
                  count_rows(sample), first.cells.size());
  const Frame& frame = *found;
  const auto is_absent = [](const Cell& cell) { return cell.text.empty() || cell.text == "0"; };
  Offset room = 0;
  Labels before;
  for_each_row(sample, frame, [&](const Lines& /*at*/, Index /*row*/, const std::vector<Cell>& cells) {
    room += std::ssize(cells) - std::ranges::count_if(cells, is_absent);
    if (frame.left > 0) before.push_back(plain_text(cells[0]));
  });
  Parsed parsed;
  parsed.entries = parse_chunks({{sample.body, 0, room}}, 1, type, [&](std::size_t /*chunk*/, Sink& sink) {
    for_each_row(sample, frame, [&](const Lines& at, Index row, const std::vector<Cell>& cells) {
      for (std::size_t k = frame.left; k < cells.size(); ++k) {
        if (is_absent(cells[k])) continue;
        const Literal value = number_in(at, cells[k].text, sample.dialect.delimiter, options.decimal, sink.single());
        if (!value.is_zero() && !sink.add(row, static_cast<Index>(k - frame.left), value))
          at.fail("the weight {} does not fit the type {}", excerpt(cells[k].text), sink.type_name());
      }
    });
  });
  parsed.rows = parsed.columns = static_cast<Index>(frame.size);
  parsed.summary.has_values = true;
  if (frame.top + frame.left == 0) parsed.summary.names = {0, parsed.rows};
  else parsed.summary.names = name_by_labels(first.at, std::move(before), labels_above(first, frame), parsed.entries);
  return parsed;
}

}  // namespace rig::detail::io
