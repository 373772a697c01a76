// Lazy updates: marking zombies, and merging a batch into the sorted list of pending entries.
#pragma once

#include "kernels/lists.hpp"

namespace rig::detail::updates {

/// The pending entries, followed by a batch.
struct SourcesView {
  CellsView pending;
  ValuesView pending_values;
  CellsView batch;
  ValuesView batch_values;  // Null data if the batch only erases.
  const bool* erases;       // By item of the batch, or null.

  [[nodiscard]] Offset pending_count() const { return pending.columns.size; }
  [[nodiscard]] Cell cell(Offset source) const {
    return source < pending_count() ? pending[source] : batch[source - pending_count()];
  }
  [[nodiscard]] bool sets(Offset source) const {
    return source < pending_count() ||
           (batch_values.data != nullptr && (erases == nullptr || !erases[source - pending_count()]));
  }
};

/// A stable merge: each item finds its place by bisecting the other list. `order` sorts the batch.
inline void interleave(Offset k, const SourcesView& sources, const Offset* order, Offset* merged) {
  const Offset old = sources.pending_count();
  if (k < old) {
    const Cell cell = sources.pending[k];
    merged[k + partition_point(0, sources.batch.columns.size,
                               [&](Offset m) { return sources.batch[order[m]] < cell; })] = k;
  } else {
    const Cell cell = sources.batch[order[k - old]];
    merged[k - old + partition_point(0, old, [&](Offset m) { return !(cell < sources.pending[m]); })] =
        old + order[k - old];
  }
}

/// Whether this is the last word on its cell, and sets it.
inline bool stays(Offset k, Offset count, const SourcesView& sources, const Offset* merged) {
  return sources.sets(merged[k]) && (k + 1 == count || !(sources.cell(merged[k]) == sources.cell(merged[k + 1])));
}

inline void keep(Offset k, const SourcesView& sources, const Offset* merged, RanksView staying, Index* rows,
                 Index* columns, ValuesView values) {
  if (!staying.has(k)) return;
  const Offset to = staying.rank(k);
  const Offset source = merged[k];
  rows[to] = sources.cell(source).row;
  columns[to] = sources.cell(source).column;
  if (source < sources.pending_count()) copy_value(values, to, sources.pending_values, source);
  else copy_value(values, to, sources.batch_values, source - sources.pending_count());
}

/// Makes the entry at a listed cell a zombie, here and in the transpose if `transpose_alive` is given.
/// Returns 1 if it was alive. Neither view has presence flags.
inline Offset kill(Offset k, CellsView cells, StructureView base, Word* alive, StructureView transpose,
                   Word* transpose_alive) {
  const Cell cell = cells[k];
  const Offset slot = base.find_true(cell);
  if (slot == kAbsent || !clear_bit(alive, slot)) return 0;
  if (transpose_alive != nullptr) clear_bit(transpose_alive, transpose.find_true({cell.column, cell.row}));
  return 1;
}

inline void store_dense(Offset k, CellsView cells, ValuesView values, StructureView base, Word* present,
                        ValuesView out) {
  const Offset slot = base.begin(cells[k].row) + cells[k].column;
  if (present != nullptr) set_bit(present, slot);
  copy_value(out, slot, values, k);
}

/// Writes the value at a cell, and whether there is one. A lone cell comes as `only`, which spares it an upload.
inline void look_up(Offset k, const Cell* cells, Cell only, StructureView base, ValuesView base_values,
                    CellsView pending, ValuesView pending_values, ValuesView out, bool* found) {
  const Cell cell = cells == nullptr ? only : cells[k];
  const Offset count = pending.columns.size;
  const Offset p = partition_point(0, count, [&](Offset m) { return pending[m] < cell; });
  const bool is_pending = p < count && pending[p] == cell;
  const Offset slot = is_pending ? p : base.find_true(cell);
  if (slot != kAbsent) copy_value(out, k, is_pending ? pending_values : base_values, slot);
  found[k] = slot != kAbsent;
}

/// Where a row lies among the slots of a sparse storage, and among the pending entries.
struct RowSpan {
  Offset first_slot;
  Offset slots;
  Offset first_pending;
  Offset pending;
};

/// One item.
inline void find_row(Offset /*item*/, Index row, StructureView base, CellsView pending, RowSpan* span) {
  const Offset stored = base.rows.stored_as(row);
  const Offset first = stored == kAbsent ? 0 : base.begin(stored);
  const Offset before = partition_point(0, pending.columns.size, [&](Offset m) { return pending.rows[m] < row; });
  const Offset through =
      partition_point(before, pending.columns.size, [&](Offset m) { return pending.rows[m] == row; });
  *span = {first, stored == kAbsent ? 0 : base.end(stored) - first, before, through - before};
}

/// The true columns of such a row, with kAbsent for a zombie.
inline void list_row(Offset k, RowSpan span, StructureView base, CellsView pending, Index* columns) {
  const Offset slot = span.first_slot + k;
  if (k >= span.slots) columns[k] = pending.columns[span.first_pending + k - span.slots];
  else columns[k] = base.has(slot) ? base.columns.index_of(base.indices[slot]) : kAbsent;
}

inline void arrange(Offset k, CellsView cells, const Offset* order, AxisView axis, Index* majors, Column* minors) {
  const Cell cell = cells[order == nullptr ? k : order[k]];
  majors[k] = cell.row;
  minors[k] = static_cast<Column>(axis.stored_as(cell.column));
}

}  // namespace rig::detail::updates
