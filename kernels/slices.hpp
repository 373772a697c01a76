// A sparse matrix as slices of 32 rows, stored so that a warp reads one item of each row at a time.
//
// An item is 16 bits. Below kJump it is an entry, whose column lies that far after the row's column so far. From kJump
// on it is no entry, and moves the column on by a multiple of kJump. The multiple 0 pads rows to their slice's width.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail {

using Step = std::uint16_t;

inline constexpr int kSliceRows = kWordBits;
inline constexpr Column kJump = 0xc000;
inline constexpr Column kMostJumps = 0xffff - kJump;

constexpr Column distance_of(Column step) { return step < kJump ? step : (step - kJump) * kJump; }

struct SlicesView {
  const Offset* starts;  // Item k of a slice's row r is number starts[slice] + kSliceRows k + r.
  const Column* bases;   // By slice, the column that its rows start from.
  Step* steps;
  ValuesView values;  // In the order of `steps`. A jump has zero bytes.
};

}  // namespace rig::detail
