// Builds what kernels/tiles.hpp describes. Rows may be unsorted.
#pragma once

#include <algorithm>

#include "kernels/tiles.hpp"

namespace rig::detail::tiling {

/// For each tile and one more. The last tile owns the empty rows at the end.
inline void find_first_row(Offset tile, Offset tiles, int shift, const Offset* offsets, Offset rows,
                           Column* first_rows) {
  first_rows[tile] = static_cast<Column>(tile == tiles ? rows : lower_bound(offsets, 0, rows, tile << shift));
}

/// Centres a tile's near columns on the largest cluster in a sample of its entries.
inline void place_window(Offset tile, int shift, const Column* indices, Offset slots, TileWindow* windows) {
  constexpr int kSamples = 16;
  const Offset first = tile << shift;
  const Offset size = std::min(slots - first, Offset{1} << shift);
  Column samples[kSamples];
  for (int k = 0; k < kSamples; ++k) samples[k] = indices[first + (size - 1) * k / (kSamples - 1)];
  int most = 0;
  for (const Column low : samples) {
    int count = 0;
    Column span = 0;
    for (const Column other : samples) {
      if (other < low || other - low >= kNearColumns) continue;
      ++count;
      span = std::max(span, other - low);
    }
    if (count > most) windows[tile].base = std::max(low - (kNearColumns - 1 - span) / 2, 0);
    most = std::max(most, count);
  }
}

inline bool is_far(Offset slot, int shift, const Column* indices, const TileWindow* windows) {
  return static_cast<Word>(indices[slot] - windows[slot >> shift].base) >= kNearColumns;
}

/// For each place of each tile, even beyond the last slot.
inline void encode_column(Offset place, int shift, const Column* indices, Offset slots, RanksView far,
                          NarrowView narrow) {
  const Offset tile = place >> shift;
  const Offset slot = std::min(place, slots - 1);
  const Offset first_far = far.rank(tile << shift);
  if (place == tile << shift) narrow.windows[tile].far = narrow.far + first_far;
  if (far.has(slot)) {
    if (place == slot) narrow.far[far.rank(slot)] = indices[slot];
    narrow.codes[place] = static_cast<ColumnCode>(far.rank(slot) - first_far);
  } else {
    narrow.codes[place] = static_cast<ColumnCode>(indices[slot] - narrow.windows[tile].base + kMostTileSlots);
  }
}

/// From codes by slot. A lane that takes every 32nd of its warp's slots finds theirs side by side.
inline void stripe_code(Offset place, const ColumnCode* by_slot, ColumnCode* striped) {
  const Offset within = place % (Offset{kWordBits} * kTileItems);
  striped[place] = by_slot[place - within + within % kTileItems * kWordBits + within / kTileItems];
}

inline void encode_start(Offset row, int shift, const Offset* offsets, Offset slots, std::uint16_t* starts) {
  const Offset owner = std::min(offsets[row], slots - 1) >> shift;
  starts[row] = static_cast<std::uint16_t>(offsets[row] - (owner << shift));
}

}  // namespace rig::detail::tiling
