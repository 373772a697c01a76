// The columns that a rank's rows use, and what their owners send for them.
#pragma once

#include "kernels/lists.hpp"
#include "kernels/partition.hpp"

namespace rig::detail::halos {

/// It looks first, since a column may be used very often.
inline void mark_column(Offset slot, const Column* indices, Word* used) {
  const Column column = indices[slot];
  const Word seen = std::atomic_ref<Word>(used[word_of(column)]).load(std::memory_order_relaxed);
  if ((seen & bit_of(column)) == 0) set_bit(used, column);
}

inline bool is_used_outside(Offset stored, const Word* used, AxisView columns, Range own) {
  return has_bit(used, stored) && !own.contains(columns.index_of(stored));
}

/// A halo has the columns outside `own` that are used, and between them all of `own`.
struct Renumbering {
  AxisView columns;
  RanksView outside;
  Range own;

  /// The used columns that come before `own`.
  [[nodiscard]] Offset below() const {
    return outside.rank(columns.keys == nullptr ? own.first : lower_bound(columns.keys, 0, columns.extent, own.first));
  }
  [[nodiscard]] Offset of_outside(Offset stored) const {
    return outside.rank(stored) + (columns.index_of(stored) < own.first ? 0 : own.size);
  }
};

inline void count_below(Offset /*item*/, const Renumbering& halo, Offset* count) { *count = halo.below(); }

/// For each stored column, and then each of `own`.
inline void list_key(Offset k, const Renumbering& halo, const Offset* below, Index* keys) {
  if (k >= halo.columns.extent) keys[*below + k - halo.columns.extent] = halo.own.first + k - halo.columns.extent;
  else if (halo.outside.has(k)) keys[halo.of_outside(k)] = halo.columns.index_of(k);
}

inline void renumber(Offset slot, const Column* from, const Renumbering& halo, const Offset* below, Column* to) {
  const Index column = halo.columns.index_of(from[slot]);
  to[slot] =
      static_cast<Column>(halo.own.contains(column) ? *below + column - halo.own.first : halo.of_outside(from[slot]));
}

/// The parts of an array of items, each of which begins a word of the bits that are sent for them.
struct PartsView {
  Offset count;
  const Range* items;
  const Range* words;
};

inline bool pack_bit(Offset bit, PartsView parts, const Word* present) {
  const Offset part = partition_point(0, parts.count, [&](Offset k) { return parts.words[k].end() <= word_of(bit); });
  const Offset item = bit - parts.words[part].first * kWordBits;
  return item < parts.items[part].size && has_bit(present, parts.items[part].first + item);
}

/// The items of `own` were not sent, and have their bits in `own_present`.
inline bool unpack_bit(Offset item, PartsView parts, const Word* packed, Range own, const Word* own_present) {
  if (own.contains(item)) return has_bit(own_present, item - own.first);
  const Offset part = partition_point(0, parts.count, [&](Offset k) { return parts.items[k].end() <= item; });
  return has_bit(packed + parts.words[part].first, item - parts.items[part].first);
}

/// For each listed row and one more, ready for a scan.
inline void row_length(Offset k, StructureView matrix, ListView rows, Offset* lengths) {
  const Offset row = k < rows.size ? matrix.rows.stored_as(rows[k]) : kAbsent;
  lengths[k] = row == kAbsent ? 0 : matrix.end(row) - matrix.begin(row);
}

/// Lays the listed rows end to end. `out.data` is optional.
inline void take_entry(Offset k, const Offset* starts, StructureView matrix, ListView rows, ValuesView values,
                       Index first_column, Index* columns, ValuesView out) {
  const Offset pick = segment_of(starts, rows.size, k);
  const Offset slot = matrix.begin(matrix.rows.stored_as(rows[pick])) + k - starts[pick];
  columns[k] = matrix.columns.index_of(matrix.indices[slot]) - first_column;
  if (out.data != nullptr) copy_value(out, k, values, slot);
}

inline void store_column(Offset k, const Index* columns, AxisView axis, Column* indices) {
  indices[k] = static_cast<Column>(axis.stored_as(columns[k]));
}

}  // namespace rig::detail::halos
