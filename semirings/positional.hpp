// The built-in operators that read indices instead of values.
#pragma once

#include "semirings/binary.hpp"

namespace rig::detail {

template <class T>
struct FirstI : Builtin {
  constexpr T operator()(Ignored /*x*/, Ignored /*y*/, Place place) const { return cast<T>(place.row); }
};

template <class T>
struct FirstJ : Builtin {
  constexpr T operator()(Ignored /*x*/, Ignored /*y*/, Place place) const { return cast<T>(place.inner); }
};

template <class T>
struct SecondI : Builtin {
  constexpr T operator()(Ignored /*x*/, Ignored /*y*/, Place place) const { return cast<T>(place.second_row); }
};

template <class T>
struct SecondJ : Builtin {
  constexpr T operator()(Ignored /*x*/, Ignored /*y*/, Place place) const { return cast<T>(place.column); }
};

// Measures of a position. Indices are below 2^60, so none overflows.

struct RowNumber : Builtin {
  static constexpr Index of(Index row, Index /*column*/) { return row; }
};

struct ColumnNumber : Builtin {
  static constexpr Index of(Index /*row*/, Index column) { return column; }
};

struct DiagonalNumber : Builtin {
  static constexpr Index of(Index row, Index column) { return column - row; }
};

/// op(measure of the entry's position, k): tril is (column - row) <= k, row_index is row + k, and so on.
template <class Result, class Measure, class Op>
struct ByPosition : Builtin {
  Index k;
  constexpr Result operator()(Ignored /*x*/, Index row, Index column) const {
    return cast<Result>(Op{}(Measure::of(row, column), k));
  }
};

}  // namespace rig::detail
