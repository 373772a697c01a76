// Moves entries between layouts, and values between arrays.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail::layout {

/// out[k] = values[slots[k]], skipping kAbsent. Null `slots` means values[k].
inline void gather(Offset k, const Offset* slots, ValuesView values, ValuesView out) {
  const Offset slot = slots == nullptr ? k : slots[k];
  if (slot != kAbsent) copy_value(out, k, values, slot);
}

inline Offset differs_from_first(Offset k, ValuesView values) { return same_bytes(values, k, values, 0) ? 0 : 1; }

/// Moves a kept slot to its place in a sparse structure. Without `out.data` the values are left alone.
inline void compact_slot(Offset slot, StructureView from, RanksView kept, ValuesView values, Column* indices,
                         ValuesView out) {
  if (!kept.has(slot)) return;
  const Offset to = kept.rank(slot);
  indices[to] = static_cast<Column>(from.dense() ? from.stored_cell(slot).column : from.indices[slot]);
  if (out.data != nullptr) copy_value(out, to, values, slot);
}

/// Does that for slot k, if it is one of the first `slots`, and writes offset k if there is one.
inline void compact(Offset k, StructureView from, RanksView kept, Offset slots, ValuesView values, Offset* offsets,
                    Column* indices, ValuesView out) {
  if (k <= from.rows.extent) offsets[k] = kept.rank(from.begin(k));
  if (k < slots) compact_slot(k, from, kept, values, indices, out);
}

inline Offset dense_slot(const StructureView& sparse, Offset slot) {
  const Cell cell = sparse.stored_cell(slot);
  return cell.row * sparse.columns.extent + cell.column;
}

inline void list_dense_slot(Offset slot, StructureView sparse, Offset* slots) {
  slots[slot] = dense_slot(sparse, slot);
}

/// Puts an entry into a dense layout. `present` and `out.data` are each optional.
inline void deposit(Offset slot, StructureView from, ValuesView values, Word* present, ValuesView out) {
  if (!from.has(slot)) return;
  const Offset to = from.dense() ? slot : dense_slot(from, slot);
  if (present != nullptr) set_bit(present, to);
  if (out.data != nullptr) copy_value(out, to, values, slot);
}

/// Clears the position of a sparse entry in a dense layout.
inline void withdraw(Offset slot, StructureView sparse, Word* present) { clear_bit(present, dense_slot(sparse, slot)); }

inline bool is_true(Offset slot, const Word* present, ValuesView values) {
  return has_bit(present, slot) && load<bool>(values, slot);
}

}  // namespace rig::detail::layout
