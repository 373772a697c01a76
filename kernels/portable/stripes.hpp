// A matrix of few rows in stripes of kWordBits rows. One word tells which rows of a stripe have an entry in a column,
// so one operation on words serves them all.
#pragma once

#include <algorithm>

#include "kernels/product_args.hpp"

namespace rig::detail::stripes {

/// The number of a position's bit. The words of one stripe lie together, by column.
inline Offset bit_at(Cell cell, Offset columns) {
  return (word_of(cell.row) * columns + cell.column) * kWordBits + (cell.row & (kWordBits - 1));
}

/// `words` starts out as zeros.
inline void set_entry(Offset slot, StructureView matrix, Word* words) {
  if (matrix.has(slot)) set_bit(words, bit_at(matrix.stored_cell(slot), matrix.columns.extent));
}

/// Lists the values in the order of their bits.
inline void list_value(Offset slot, StructureView matrix, ValuesView values, RanksView bits, ValuesView out) {
  if (matrix.has(slot))
    copy_value(out, bits.rank(bit_at(matrix.stored_cell(slot), matrix.columns.extent)), values, slot);
}

/// Whether there is an entry at a slot of the dense layout.
inline bool has_entry(Offset slot, StructureView dense, const Word* words) {
  return has_bit(words, bit_at(dense.stored_cell(slot), dense.columns.extent));
}

/// The slots of B that one item of `reach` takes: their indices fill a sector of the cache.
inline constexpr Offset kRun = 8;

/// The structure of one stripe of A B, from that stripe of A and the columns of B. `reached` starts out as zeros.
inline void reach(Offset run, Offset slots, const Word* left, StructureView right, Word* reached) {
  const Offset last = std::min((run + 1) * kRun, slots);
  for (Offset slot = run * kRun; slot < last;) {
    const Offset column = right.row_of(slot);
    Word rows = 0;
    for (const Offset end = std::min(last, right.end(column)); slot < end; ++slot) rows |= left[right.indices[slot]];
    if (rows != 0) std::atomic_ref<Word>(reached[column]).fetch_or(rows, std::memory_order_relaxed);
  }
}

/// The values of one stripe of C = A B, at the entries that C is known to have.
struct SumArgs {
  AxisView rows;
  Offset first_row;
  RanksView left;          // The stripe of A, ranked among all of A's stripes...
  ValuesView left_values;  // ...and the values in that order.
  OperandView right;       // B by columns, so a row of this is a column of C.
  Offset slots;            // Of B.
  const Word* wanted;      // The stripe of C. Each of its entries has a term.
  RanksView places;        // The positions of C by rows, which rank as its slots.
  void* values;
  Offset tile_slots;
  void* carries;  // For each tile, kCarries times kWordBits of Sum<Result>.
};

/// A tile may share its first column, and its last, with other tiles.
inline constexpr int kCarries = 2;

}  // namespace rig::detail::stripes
