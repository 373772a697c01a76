// Lists of true indices on a device.
#pragma once

#include <bit>

#include "graphblas/runtime/device.hpp"
#include "kernels/lists.hpp"

namespace rig::detail {

/// An array, or a progression that takes no memory.
struct Indices {
  Array<Index> items = {};
  Index first = 0;
  Index step = 0;
  Offset size = 0;

  static Indices of(const Array<Index>& items) { return {items, 0, 0, items.size()}; }
  static Indices progression(Index first, Index step, Offset size) { return {{}, first, step, size}; }

  [[nodiscard]] Indices plus(Index distance) const { return {items, first + distance, step, size}; }
  [[nodiscard]] bool rising() const { return !listed() && step > 0; }
  [[nodiscard]] bool listed() const { return items != nullptr; }
  /// Whether these are 0, 1, ..., dimension - 1.
  [[nodiscard]] bool covers(Index dimension) const { return !listed() && first == 0 && step == 1 && size == dimension; }
  [[nodiscard]] ListView view() const { return {items, first, step, size}; }
  operator ListView() const { return view(); }
};

/// Positions: a row and a column for each.
struct Cells {
  Indices rows;
  Indices columns;

  [[nodiscard]] Offset size() const { return columns.size; }
  [[nodiscard]] CellsView view() const { return {rows, columns}; }
  operator CellsView() const { return view(); }
};

/// The bits that hold any number below `bound`.
inline int bits_below(Index bound) {
  return bound < 2 ? 0 : static_cast<int>(std::bit_width(static_cast<Key>(bound - 1)));
}

}  // namespace rig::detail
