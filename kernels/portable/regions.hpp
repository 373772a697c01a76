// The position passes of extract and assign.
#pragma once

#include "kernels/lists.hpp"

namespace rig::detail::regions {

inline bool inside(Offset slot, StructureView structure, const RegionView& region) {
  return structure.has(slot) && region.contains(structure.true_cell(slot));
}

inline void list_product(Offset k, ListView rows, ListView columns, Index* out_rows, Index* out_columns) {
  out_rows[k] = rows[k / columns.size];
  out_columns[k] = columns[k % columns.size];
}

/// Where a slot's entry goes if rows of `width` become rows of `new_width`.
inline void list_reshaped(Offset slot, StructureView matrix, Index width, Index new_width, Index* rows,
                          Index* columns) {
  const Cell cell = matrix.true_cell(slot);
  const Key position = static_cast<Key>(cell.row) * static_cast<Key>(width) + static_cast<Key>(cell.column);
  rows[slot] = static_cast<Index>(position / static_cast<Key>(new_width));
  columns[slot] = static_cast<Index>(position % static_cast<Key>(new_width));
}

// Assign.

inline bool is_last_mention(Index position, ListView list, const InverseView& inverse) {
  return list.items == nullptr || inverse.position(inverse.matches(list[position]).end - 1) == position;
}

/// Of an index that is listed more than once, only the last mention takes an entry.
inline bool lands(Offset slot, StructureView source, CellsView lists, const RegionView& region) {
  const Cell cell = source.true_cell(slot);
  return is_last_mention(cell.row, lists.rows, region.rows) &&
         is_last_mention(cell.column, lists.columns, region.columns);
}

inline void list_landing(Offset slot, StructureView source, CellsView lists, RanksView landing, Index* rows,
                         Index* columns, Offset* slots) {
  if (!landing.has(slot)) return;
  const Cell cell = source.true_cell(slot);
  const Offset to = landing.rank(slot);
  rows[to] = lists.rows[cell.row];
  columns[to] = lists.columns[cell.column];
  slots[to] = slot;
}

// Extract.

/// Fills a slot of the dense result, and returns whether it is present.
inline bool gather_dense(Offset slot, StructureView source, ValuesView values, CellsView lists, ValuesView out) {
  const Offset row = lists.rows.size == 1 ? 0 : slot / lists.columns.size;
  const Offset from = source.find_true({lists.rows[row], lists.columns[slot - row * lists.columns.size]});
  if (from != kAbsent && out.data != nullptr) copy_value(out, slot, values, from);
  return from != kAbsent;
}

/// A pick is a row of the source that goes to a row of the result. Its slots are the candidates.
struct PicksView {
  Offset count;
  Offset* starts;   // In the source.
  Offset* lengths;  // count + 1 of them; scanned, they are the offsets of the candidates.
  Index* rows;      // In the result.
};

/// The stored columns from `first` up to but without `last`.
struct ColumnRange {
  Column first;
  Column last;
};

/// With `by_source` there is a pick for each stored row, and `rows` is a progression; otherwise one for each listed
/// row.
inline void pick_row(Offset pick, StructureView source, ListView rows, bool by_source, ColumnRange range,
                     PicksView picks) {
  picks.lengths[pick] = 0;
  if (pick == picks.count) return;
  Offset stored = by_source ? pick : source.rows.stored_as(rows[pick]);
  picks.rows[pick] = pick;
  if (by_source) {
    const InverseView::Matches matches = InverseView{rows, nullptr}.matches(source.rows.index_of(pick));
    picks.rows[pick] = matches.begin;
    if (matches.size() == 0) stored = kAbsent;
  }
  if (stored == kAbsent) return;
  Offset begin = source.begin(stored);
  Offset end = source.end(stored);
  if (range.first > 0) begin = lower_bound(source.indices, begin, end, range.first);
  if (range.last < source.columns.extent) end = lower_bound(source.indices, begin, end, range.last);
  picks.starts[pick] = begin;
  picks.lengths[pick] = end - begin;
}

/// Where each column's matches begin in a sorted list, and so where the previous column's end.
inline void tabulate_matches(Offset column, InverseView columns, Offset* table) {
  table[column] = lower_bound(columns.sorted.items, 0, columns.sorted.size, column);
}

inline Offset source_slot(Offset candidate, Offset pick, const PicksView& picks) {
  return picks.starts[pick] + candidate - picks.lengths[pick];
}

/// Where the candidates are the result.
inline void take_candidate(Offset candidate, StructureView candidates, PicksView picks, const Column* from,
                           ValuesView values, Column first_column, Column* indices, ValuesView out) {
  const Offset slot = source_slot(candidate, candidates.row_of(candidate), picks);
  indices[candidate] = from[slot] - first_column;
  if (out.data != nullptr) copy_value(out, candidate, values, slot);
}

/// Counts the columns of the result that take a candidate, ready for a scan. `table` is optional.
inline void match_column(Offset candidate, Offset count, StructureView candidates, PicksView picks,
                         StructureView source, InverseView columns, const Offset* table, Offset* first_match,
                         Offset* copies) {
  copies[candidate] = 0;
  if (candidate == count) return;
  const Column column = source.indices[source_slot(candidate, candidates.row_of(candidate), picks)];
  const InverseView::Matches matches = table == nullptr ? columns.matches(source.columns.index_of(column))
                                                        : InverseView::Matches{table[column], table[column + 1]};
  first_match[candidate] = matches.begin;
  copies[candidate] = matches.size();
}

/// `slots` is optional.
inline void list_copies(Offset candidate, StructureView candidates, PicksView picks, InverseView columns,
                        const Offset* first_match, const Offset* before, Index* out_rows, Index* out_columns,
                        Offset* slots) {
  const Offset pick = candidates.row_of(candidate);
  for (Offset to = before[candidate]; to < before[candidate + 1]; ++to) {
    out_rows[to] = picks.rows[pick];
    out_columns[to] = columns.position(first_match[candidate] + to - before[candidate]);
    if (slots != nullptr) slots[to] = source_slot(candidate, pick, picks);
  }
}

inline bool on_diagonal(Offset slot, StructureView structure, Index k) {
  const Cell cell = structure.true_cell(slot);
  return structure.has(slot) && cell.column - cell.row == k;
}

}  // namespace rig::detail::regions
