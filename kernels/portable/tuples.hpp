// Between lists of cells and sparse patterns. A cell is sorted as a key: its stored row above its stored column.
#pragma once

#include "kernels/lists.hpp"

namespace rig::detail::tuples {

/// `rows` may be null.
inline void list_cell(Offset slot, StructureView structure, Index* rows, Index* columns) {
  const Cell cell = structure.true_cell(slot);
  if (rows != nullptr) rows[slot] = cell.row;
  columns[slot] = cell.column;
}

inline void list_column(Offset slot, StructureView sparse, Index* columns) {
  columns[slot] = sparse.columns.index_of(sparse.indices[slot]);
}

/// It looks first, since an index may be listed very often.
inline void mark_index(Offset k, ListView list, Word* set) {
  const Word seen = std::atomic_ref<Word>(set[word_of(list[k])]).load(std::memory_order_relaxed);
  if ((seen & bit_of(list[k])) == 0) set_bit(set, list[k]);
}

/// For each listed column and one more.
inline void row_of_one(Offset row, ListView columns, Offset* offsets, Column* indices) {
  offsets[row] = row;
  if (row < columns.size) indices[row] = static_cast<Column>(columns[row]);
}

inline Offset outside(Offset k, ListView list, Index size) { return list[k] < 0 || list[k] >= size ? 1 : 0; }

/// Raises a zeroed `from_end` to how far from the end the first index that is out of bounds lies.
inline void find_outside(Offset k, ListView list, Index size, Offset* from_end) {
  if (outside(k, list, size) != 0) raise_to(*from_end, list.size - k);
}

/// `order` is optional here and below.
inline void store_key(Offset k, Key key, Key* keys, Offset* order) {
  keys[k] = key;
  if (order != nullptr) order[k] = k;
}

inline Key pack(Offset major, Offset minor, int shift) {
  return static_cast<Key>(major) << shift | static_cast<Key>(minor);
}

inline void key_of_index(Offset k, ListView list, Key* keys, Offset* order) {
  store_key(k, static_cast<Key>(list[k]), keys, order);
}

inline void key_of_cell(Offset k, CellsView cells, AxisView rows, AxisView columns, int shift, Key* keys,
                        Offset* order) {
  store_key(k, pack(rows.stored_as(cells[k].row), columns.stored_as(cells[k].column), shift), keys, order);
}

inline void key_of_slot(Offset slot, StructureView structure, bool transposed, int shift, Key* keys, Offset* order) {
  const Cell cell = structure.stored_cell(slot);
  store_key(slot, transposed ? pack(cell.column, cell.row, shift) : pack(cell.row, cell.column, shift), keys, order);
}

/// Whether a sorted key differs from the one before it in the bits from `shift` up.
inline bool starts_group(Offset k, const Key* keys, int shift) {
  return k == 0 || keys[k] >> shift != keys[k - 1] >> shift;
}

/// For k up to and including the number of keys. `group_keys` (the bits from `shift` up) and `starts` are optional.
inline void list_group(Offset k, Offset count, const Key* keys, int shift, RanksView firsts, Index* group_keys,
                       Offset* starts) {
  if (k < count && !firsts.has(k)) return;
  if (starts != nullptr) starts[firsts.rank(k)] = k;
  if (group_keys != nullptr && k < count) group_keys[firsts.rank(k)] = static_cast<Index>(keys[k] >> shift);
}

inline void column_of_key(Offset k, const Key* keys, int shift, RanksView firsts, Column* indices) {
  if (firsts.has(k)) indices[firsts.rank(k)] = static_cast<Column>(keys[k] & ((Key{1} << shift) - 1));
}

inline void offset_of_row(Offset row, const Key* keys, Offset count, int shift, RanksView firsts, Offset* offsets) {
  offsets[row] = firsts.rank(lower_bound(keys, 0, count, pack(row, 0, shift)));
}

/// Raises a zeroed `found` to the last position whose key repeats the one before it.
inline void find_repeat(Offset k, const Key* keys, const Offset* order, Offset* found) {
  if (!starts_group(k, keys, 0)) raise_to(*found, order[k]);
}

}  // namespace rig::detail::tuples
