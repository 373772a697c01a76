// Builds the panels of kernels/panels.hpp.
#pragma once

#include "kernels/panels.hpp"

namespace rig::detail::panelling {

/// A sort key holds, from the top: panel, column, bin, and the entry's turn in that bin.
inline constexpr int kColumnShift = kBinBits + kTurnBits;

struct KeyFormat {
  int column_bits;
  Column unsorted;  // The low bits of a column, which the sort leaves out.

  [[nodiscard]] Column column(Key key) const {
    return static_cast<Column>(key >> kColumnShift & ((Key{1} << column_bits) - 1));
  }
  [[nodiscard]] Offset panel(Key key) const { return static_cast<Offset>(key >> (kColumnShift + column_bits)); }
  static Word bin(Key key) { return static_cast<Word>(key >> kTurnBits) & kBinMask; }
  static Offset turn(Key key) { return static_cast<Offset>(key & ((Key{1} << kTurnBits) - 1)); }
};

/// The slots whose terms go to one bin.
struct alignas(16) BinSource {
  Offset first;
  Offset stride;
};

/// For each row and one more, whose count a scan ignores.
inline void count_bins(Offset row, Offset rows, const Offset* offsets, Offset bin_entries, Offset* bins) {
  bins[row] = row < rows ? divide_up(offsets[row + 1] - offsets[row], bin_entries) : 0;
}

inline Offset panel_with(Offset row, const Panel* panels, Offset count) {
  return partition_point(1, count, [&](Offset k) { return panels[k].row <= row; }) - 1;
}

inline void count_bins_by_panel(Offset row, Offset rows, const Offset* offsets, const Panel* panels, Offset count,
                                const Offset* bin_entries, Offset* bins) {
  count_bins(row, rows, offsets, bin_entries[panel_with(row, panels, count)], bins);
}

/// The start of the row at which `totals`, which is `offsets` or `bins`, comes nearest to a target.
inline void cut(Offset k, const Offset* targets, const Offset* totals, Offset rows, const Offset* offsets,
                const Offset* bins, Panel* cuts) {
  Offset row = lower_bound(totals, 0, rows, targets[k]);
  if (row > 0 && targets[k] - totals[row - 1] < totals[row] - targets[k]) --row;
  cuts[k] = {row, bins[row], offsets[row], 0};
}

/// `sources` is optional.
inline void place_row(Offset row, const Panel* panels, Offset count, const Offset* offsets, const Offset* bins,
                      Column* panel_of, std::uint16_t* bin_ends, BinSource* sources) {
  const Offset panel = panel_with(row, panels, count);
  panel_of[row] = static_cast<Column>(panel);
  bin_ends[row] = static_cast<std::uint16_t>(bins[row + 1] - panels[panel].bin);
  if (sources == nullptr) return;
  const Offset stride = bins[row + 1] - bins[row];
  for (Offset k = 0; k < stride; ++k) sources[bins[row] + k] = {offsets[row] + k, stride};
}

inline void make_key(Offset k, Offset first_slot, Column first_panel, StructureView matrix, const Offset* bins,
                     const Column* panel_of, const std::uint16_t* bin_ends, KeyFormat format, Key* keys) {
  const Offset slot = first_slot + k;
  const Offset row = matrix.row_of(slot);
  const auto entry = static_cast<Word>(slot - matrix.offsets[row]);
  const auto stride = static_cast<Word>(bins[row + 1] - bins[row]);
  const Word bin = bin_ends[row] - stride + entry % stride;
  const Key place = static_cast<Key>(panel_of[row] - first_panel) << format.column_bits | matrix.indices[slot];
  keys[k] = place << kColumnShift | bin << kTurnBits | entry / stride;
}

/// Finds a chunk's first key and its base, and returns whether it is wide. The chunk after the last gets a start too.
inline bool open_chunk(Offset chunk, PanelsView batch, const Key* keys, KeyFormat format, Offset* starts) {
  const Offset number = batch.panels[0].chunk + chunk;
  const Panel* panel =
      batch.panels + partition_point(1, batch.count, [&](Offset k) { return batch.panels[k].chunk <= number; }) - 1;
  const Offset end = panel[1].slot - batch.panels[0].slot;
  const Offset first = panel->slot - batch.panels[0].slot + (number - panel->chunk) * kChunkEntries;
  const Offset last = (first + kChunkEntries < end ? first + kChunkEntries : end) - 1;
  starts[chunk] = first;
  if (number + 1 == batch.panels[batch.count].chunk) starts[chunk + 1] = end;
  batch.bases[chunk] = format.column(keys[first]) & ~format.unsorted;
  return (format.column(keys[last]) - batch.bases[chunk]) >> (kWordBits - kBinBits) != 0;
}

/// `sources` is null if no values are to be moved.
inline void pack(Offset place, PanelsView batch, const Key* keys, KeyFormat format, const Offset* starts,
                 RanksView wide, const BinSource* sources, ValuesView values) {
  const Offset chunk = place / kChunkEntries;
  const Offset within = place % kChunkEntries;
  const Offset number = starts[chunk] + within % kChunkItems * (kChunkEntries / kChunkItems) + within / kChunkItems;
  const bool pads = number >= starts[chunk + 1];
  const Key key = keys[pads ? starts[chunk] : number];
  Word entry = pads ? kNoBin : KeyFormat::bin(key);
  if (wide.has(chunk)) {
    batch.wide[wide.rank(chunk) * kChunkEntries + within] = format.column(key);
    if (within == 0) batch.bases[chunk] = ~static_cast<Column>(wide.rank(chunk));
  } else {
    entry |= static_cast<Word>(format.column(key) - batch.bases[chunk]) << kBinBits;
  }
  batch.entries[place] = entry;
  if (sources == nullptr) return;
  const BinSource source = sources[batch.panels[format.panel(key)].bin + KeyFormat::bin(key)];
  copy_value(batch.values, place, values, source.first + KeyFormat::turn(key) * source.stride);
}

}  // namespace rig::detail::panelling
