// The passes around a product with a full operand.
#pragma once

#include <algorithm>

#include "kernels/dense_product_args.hpp"

namespace rig::detail::full_rows {

/// Copies a strided matrix into rows of `width` values. Those beyond its columns repeat the last, so that an operator
/// sees only values that it may be given.
inline void repack(Offset slot, StridedView from, Offset columns, Offset width, ValuesView to) {
  const Offset row = slot / width;
  copy_value(to, slot, from.values, from.slot(row, std::min(slot - row * width, columns - 1)));
}

/// One word of the presence of a matrix that has every entry of the rows in `occupied`, and no others.
inline void fill_rows(Offset word, const Word* occupied, Offset columns, Offset slots, Word* present) {
  const Offset first = word * kWordBits;
  const Offset end = std::min(first + kWordBits, slots);
  const auto bits_before = [&](Offset slot) { return (Key{1} << (std::clamp(slot, first, end) - first)) - 1; };
  Key bits = 0;
  for (Offset row = first / columns; row * columns < end; ++row) {
    if (has_bit(occupied, row)) bits |= bits_before((row + 1) * columns) ^ bits_before(row * columns);
  }
  present[word] = static_cast<Word>(bits);
}

/// The same for the columns in `occupied`.
inline void fill_columns(Offset word, const Word* occupied, Offset columns, Offset slots, Word* present) {
  const Offset first = word * kWordBits;
  Word bits = 0;
  Offset column = first % columns;
  for (Offset slot = first; slot < std::min(first + kWordBits, slots); ++slot) {
    if (has_bit(occupied, column)) bits |= bit_of(slot);
    column = column + 1 == columns ? 0 : column + 1;
  }
  present[word] = bits;
}

/// Lists the true index and the offset of each row in `occupied`. One more item closes the offsets.
inline void list_occupied(Offset row, StructureView structure, RanksView occupied, Index* keys, Offset* offsets) {
  if (occupied.has(row)) keys[occupied.rank(row)] = structure.rows.index_of(row);
  if (occupied.has(row) || row == structure.rows.extent) offsets[occupied.rank(row)] = structure.offsets[row];
}

}  // namespace rig::detail::full_rows
