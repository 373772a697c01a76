// Builds the slices of kernels/slices.hpp, from sorted rows.
#pragma once

#include <algorithm>

#include "kernels/slices.hpp"

namespace rig::detail::slicing {

inline void find_base(Offset slice, StructureView matrix, Column* bases) {
  Column base = -1;
  for (Offset row = slice * kSliceRows; row < std::min((slice + 1) * kSliceRows, matrix.rows.extent); ++row) {
    if (matrix.offsets[row] == matrix.offsets[row + 1]) continue;
    const Column first = matrix.indices[matrix.offsets[row]];
    base = base < 0 ? first : std::min(base, first);
  }
  bases[slice] = std::max(base, 0);
}

/// Calls item(step, slot) for each of a row's items, with kAbsent for a jump.
template <class Item>
void for_each_item(Offset row, const StructureView& matrix, Column column, const Item& item) {
  for (Offset slot = matrix.offsets[row], end = matrix.offsets[row + 1]; slot < end; ++slot) {
    const Column target = matrix.indices[slot];
    while (target - column >= kJump) {
      const Column jump = kJump + std::min((target - column) / kJump, Column{kMostJumps});
      item(jump, kAbsent);
      column += distance_of(jump);
    }
    item(target - column, slot);
    column = target;
  }
}

/// Raises the size of the row's slice to what the row needs.
inline void widen(Offset row, StructureView matrix, const Column* bases, Offset* sizes) {
  Offset size = 0;
  for_each_item(row, matrix, bases[row / kSliceRows], [&](Column /*step*/, Offset /*slot*/) { size += kSliceRows; });
  raise_to(sizes[row / kSliceRows], size);
}

/// For each row of each slice, even beyond the matrix's last.
inline void pack(Offset row, StructureView matrix, ValuesView values, SlicesView slices) {
  const Offset slice = row / kSliceRows;
  Offset place = slices.starts[slice] + row % kSliceRows;
  const auto put = [&](Column step, Offset slot) {
    slices.steps[place] = static_cast<Step>(step);
    if (slot != kAbsent && slices.values.data != nullptr) copy_value(slices.values, place, values, slot);
    place += kSliceRows;
  };
  if (row < matrix.rows.extent) for_each_item(row, matrix, slices.bases[slice], put);
  while (place < slices.starts[slice + 1]) put(kJump, kAbsent);
}

}  // namespace rig::detail::slicing
