// Transposes.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail::transposes {

/// Copies a dense slot of the transpose from the original, and returns whether it is present.
inline bool dense_slot(Offset slot, StructureView original, ValuesView values, ValuesView out) {
  const Offset from = original.find({slot % original.rows.extent, slot / original.rows.extent});
  if (from != kAbsent && out.data != nullptr) copy_value(out, slot, values, from);
  return from != kAbsent;
}

/// Compares a square matrix with its transpose. `differs` has a flag for the pattern and one for the values.
inline void compare(Offset k, Offset slots, StructureView x, ValuesView x_values, StructureView y, ValuesView y_values,
                    Word* differs) {
  const auto raise = [&](int flag) {
    const std::atomic_ref<Word> raised(differs[flag]);
    if (raised.load(std::memory_order_relaxed) == 0) raised.store(1, std::memory_order_relaxed);
  };
  if ((k < x.rows.extent && x.offsets[k] != y.offsets[k]) || (k < slots && x.indices[k] != y.indices[k])) raise(0);
  if (k < slots && x_values.slot_mask != 0 && !same_bytes(x_values, k, y_values, k)) raise(1);
}

/// Marks the zombies of one word of a matrix in its transpose.
inline void copy_zombies(Offset word, Offset slots, StructureView original, StructureView transpose, Word* alive) {
  for (Word dead = ~original.present[word]; dead != 0; dead &= dead - 1) {
    const Offset slot = word * kWordBits + std::countr_zero(dead);
    if (slot >= slots) return;
    const Cell cell = original.stored_cell(slot);
    clear_bit(alive, transpose.find({cell.column, cell.row}));
  }
}

}  // namespace rig::detail::transposes
