// A sparse matrix cut into tiles of equally many slots, and the narrow copy of its pattern that a plan may add.
//
// A tile owns the rows that begin in it. The slots before the first of those are its lead: they continue a row that an
// earlier tile owns.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail {

/// The consecutive slots that a thread takes.
inline constexpr int kTileItems = 8;
inline constexpr int kMostTileThreads = 256;
inline constexpr int kMostTileSlots = kMostTileThreads * kTileItems;

/// In bytes. Small sums pass through a block's shared memory all at once, and larger ones in turns.
inline constexpr int kSmallTiledSum = 16;
inline constexpr int kLargestTiledSum = 2048;

struct TilesView {
  int shift;                 // A tile has 2^shift slots.
  const Column* first_rows;  // By tile, and one more.
  Column crowded_rows;       // With more rows than this, nearly all empty, a tile finds the others by bisection.
  void* carries;             // By tile, the sum of its lead.
  bool* has_carry;
};

/// A column in 16 bits. A code below kMostTileSlots numbers the tile's far columns. The others count from its base.
using ColumnCode = std::uint16_t;
inline constexpr Column kNearColumns = 0x10000 - kMostTileSlots;

struct alignas(16) TileWindow {
  const Column* far;  // Its far columns, in the order of their slots.
  Column base;
};

struct NarrowView {
  TileWindow* windows;  // By tile.
  ColumnCode* codes;    // In the order of the threads that load them. The last is repeated to the end of its tile.
  Column* far;
  std::uint16_t* starts;  // By row, its first slot as counted in the tile that owns it.
};

}  // namespace rig::detail
