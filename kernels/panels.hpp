// A sparse matrix as row panels whose entries are sorted by column, so that neighbouring lanes read neighbouring x.
//
// A panel's sums lie in bins in shared memory. A row has one bin for every 32 to 512 entries, and deals its entries
// to them in turn, or a hub's atomic updates would queue up. The entries are stored in chunks, one word each.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail {

/// An entry's word holds its bin in the low bits, and above them its column less the chunk's base.
inline constexpr int kBinBits = 16;
inline constexpr Word kBinMask = (Word{1} << kBinBits) - 1;
/// The bin of the words that pad a panel's last chunk.
inline constexpr Word kNoBin = kBinMask;
/// A bin takes at most 2^kTurnBits entries.
inline constexpr int kTurnBits = 9;

/// A warp takes a chunk at a time. Item k of lane l is number 32 k + l in the order of the columns.
inline constexpr int kChunkItems = 4;
inline constexpr int kChunkEntries = 32 * kChunkItems;

/// Where a panel begins. It ends where the next one begins.
struct Panel {
  Offset row;
  Offset bin;
  Offset slot;
  Offset chunk;
};

/// Consecutive panels. Their chunks are numbered from that of the first.
struct PanelsView {
  const Panel* panels;
  Offset count;
  const std::uint16_t* bin_ends;  // By row of the matrix, counted within its panel.
  Word* entries;
  Column* bases;  // By chunk. Where the columns lie too far apart to pack: ~k, and they are chunk k of `wide`.
  Column* wide;
  ValuesView values;  // In the order of `entries`.
};

}  // namespace rig::detail
