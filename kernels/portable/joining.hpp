// Puts tiles together. Tiles side by side make a band, and every band has equally many.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail::joining {

struct Tile {
  StructureView structure;
  ValuesView values;
  Cell origin;
};

/// A run is the part of one of the result's rows that lies in one tile. Runs are numbered row by row.
struct Bands {
  const Tile* tiles;
  const Index* first_rows;  // By band, and one more.
  Offset count;
  Offset width;  // The tiles of a band.

  [[nodiscard]] const Tile* at_row(Index row) const { return tiles + segment_of(first_rows, count, row) * width; }
  [[nodiscard]] Index row_of(Offset run) const { return width == 1 ? run : run / width; }
};

/// For each run and one more, ready for a scan. The tiles are sparse.
inline void count_run(Offset run, Offset runs, Bands bands, Offset* lengths) {
  lengths[run] = 0;
  if (run == runs) return;
  const Index row = bands.row_of(run);
  const Tile& tile = bands.at_row(row)[run - row * bands.width];
  lengths[run] = tile.structure.end(row - tile.origin.row) - tile.structure.begin(row - tile.origin.row);
}

inline void start_row(Offset row, Offset width, const Offset* starts, Offset* offsets) {
  offsets[row] = starts[row * width];
}

/// `runs` has the result's slots, with a row for each run.
inline void take_entry(Offset slot, StructureView runs, Bands bands, Column* indices, ValuesView out) {
  const Offset run = runs.row_of(slot);
  const Index row = bands.row_of(run);
  const Tile& tile = bands.at_row(row)[run - row * bands.width];
  const Offset from = tile.structure.begin(row - tile.origin.row) + slot - runs.begin(run);
  indices[slot] = static_cast<Column>(tile.origin.column + tile.structure.indices[from]);
  copy_value(out, slot, tile.values, from);
}

/// For dense tiles that fill the result. Returns whether the slot has an entry.
inline bool take_cell(Offset slot, Index columns, Bands bands, ValuesView out) {
  const Cell cell{slot / columns, slot % columns};
  const Tile* band = bands.at_row(cell.row);
  const Tile& tile =
      band[partition_point(1, bands.width, [&](Offset k) { return band[k].origin.column <= cell.column; }) - 1];
  const Offset from = tile.structure.find({cell.row - tile.origin.row, cell.column - tile.origin.column});
  if (from != kAbsent) copy_value(out, slot, tile.values, from);
  return from != kAbsent;
}

/// For a slot of one sparse tile, whose first goes to `first` in the lists.
inline void list_entry(Offset slot, const Tile& tile, Offset first, Index* rows, Index* columns, ValuesView out) {
  const Cell cell = tile.structure.true_cell(slot);
  rows[first + slot] = tile.origin.row + cell.row;
  columns[first + slot] = tile.origin.column + cell.column;
  copy_value(out, first + slot, tile.values, slot);
}

}  // namespace rig::detail::joining
