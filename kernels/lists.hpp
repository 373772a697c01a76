// How kernels see index lists.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail {

/// An array of indices, each plus `first`; or, where that is null, the progression first, first + step, ...
struct ListView {
  const Index* items;
  Index first;
  Index step;
  Offset size;

  Index operator[](Offset k) const { return first + (items == nullptr ? k * step : items[k]); }
};

struct CellsView {
  ListView rows;
  ListView columns;

  Cell operator[](Offset k) const { return {rows[k], columns[k]}; }
};

/// Answers where in a list an index occurs.
struct InverseView {
  ListView sorted;      // The list in rising order, or the progression as it was given.
  const Offset* order;  // Where each item of `sorted` stood in the list; null for a progression.

  /// The items [begin, end) of `sorted` that equal one index.
  struct Matches {
    Offset begin;
    Offset end;
    [[nodiscard]] Offset size() const { return end - begin; }
  };

  [[nodiscard]] Matches matches(Index index) const {
    if (sorted.items == nullptr) {
      const Index distance = index - sorted.first;
      const Offset k = sorted.step == 1 ? distance : distance / sorted.step;
      return k >= 0 && k < sorted.size && sorted[k] == index ? Matches{k, k + 1} : Matches{0, 0};
    }
    const Offset begin = lower_bound(sorted.items, 0, sorted.size, index);
    if (begin == sorted.size || sorted[begin] != index) return {begin, begin};
    if (begin + 1 == sorted.size || sorted[begin + 1] != index) return {begin, begin + 1};
    return {begin, lower_bound(sorted.items, begin, sorted.size, index + 1)};
  }
  [[nodiscard]] Offset position(Offset match) const { return order == nullptr ? match : order[match]; }
  [[nodiscard]] bool contains(Index index) const { return matches(index).size() > 0; }
};

/// The cells in some rows and some columns. The zero-initialised view is the whole object.
struct RegionView {
  InverseView rows;
  InverseView columns;
  bool bounded;

  [[nodiscard]] bool contains(Cell cell) const {
    return !bounded || (rows.contains(cell.row) && columns.contains(cell.column));
  }
};

}  // namespace rig::detail
