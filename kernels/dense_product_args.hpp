// The arguments of the products with full operands, SpMM and SDDMM, which the host fills in and both back ends read.
#pragma once

#include "kernels/product_args.hpp"

namespace rig::detail {

/// A full matrix whose value (i,j) is at slot i * row_stride + j * column_stride. Iso values have strides of 0.
struct StridedView {
  ValuesView values;
  Offset row_stride;
  Offset column_stride;
  std::uint32_t row_bytes = 0;  // The row stride again, for PackedRows.

  [[nodiscard]] Offset slot(Offset row, Offset column) const { return row * row_stride + column * column_stride; }
};

/// What a kernel may assume of its full operands. Packed rows are contiguous, aligned and a whole number of packs
/// long, so a lane loads kPackBytes at once. Of strided rows it loads single values.
struct PackedRows : Builtin {};
struct StridedRows : Builtin {};
inline constexpr int kPackBytes = 16;

/// The most bytes of sums that a lane of SpMM keeps, since they must fit its registers.
inline constexpr int kMostSumBytes = 128;

/// The values of strided rows that a lane takes at a time: as many as fill kPackBytes, if each fills whole registers.
constexpr int strided_items(int value_size) { return value_size == 4 || value_size == 8 ? kPackBytes / value_size : 1; }

/// Of those, the columns that a lane of SpMM has.
constexpr int summed_columns(int items, int sum_size) { return items * sum_size <= kMostSumBytes ? items : 1; }

/// The rows of a full matrix that a group takes at once, if a lane's sums for one take this many bytes.
constexpr int blocked_rows(int sum_bytes) { return sum_bytes <= kPackBytes ? 8 : sum_bytes <= 2 * kPackBytes ? 4 : 1; }

/// SpMM by tiles: the most threads of a block, and the shared memory in which a group stages its entries.
inline constexpr int kSpmmTileThreads = 128;
inline constexpr int kMostStagedBytes = 8;
constexpr int chunk_bytes(int value_size) {
  return kWordBits * (static_cast<int>(sizeof(Column)) + (value_size <= kMostStagedBytes ? value_size : 1)) +
         kPackBytes;
}

/// Y(i,:) = A(i,:) X for each row of A that has entries.
struct SpmmArgs {
  OperandView matrix;
  StridedView x;
  StridedView y;
  Offset width;
  Offset slots;  // Of the matrix.

  // CUDA: bytes from one slot of the matrix to the next, or 0 where there is no array to step through.
  std::uint32_t index_bytes;
  std::uint32_t value_bytes;
  std::uint32_t row_bytes;  // From one row of a full matrix to the next.

  // CUDA: a group of lanes spans a slab of columns. The blocks go through the matrix once for each slab.
  int lane_bits;  // A group has 2^lane_bits lanes.
  unsigned blocks_per_slab;
  bool packed_output;  // Whether y can be stored kPackBytes at a time.

  // CUDA, by tiles.
  int tile_bits;      // A group's tile has 2^tile_bits slots, at least a word's worth...
  int strip_bits;     // ...and a block's strip 2^strip_bits.
  void* carries;      // For each strip, `width` sums of its part of a row that began in an earlier strip...
  void* beginnings;   // ...and of a row that begins in it and goes on in the next.
  Offset carry_step;  // The distance between those of a row's carries that are still to be added...
  Offset carry_fan;   // ...and how many of them one group adds. Both are powers of two.

  template <class Semiring>
  [[nodiscard]] Position position(Offset row, Offset inner, Offset column) const {
    return position_of<Semiring>(matrix.structure.rows, matrix.structure.columns, {}, {row, inner, column});
  }
};

/// The dot products that a group of sddmm::groups works on at once, and so the fewest lanes that it has.
inline constexpr int kSddmmBatch = 8;

/// values[slot] = U(i,:) . V(j,:) for the cell (i,j) of each slot.
struct SddmmArgs {
  StructureView pattern;
  Offset slots;
  StridedView left;
  StridedView right;
  Offset inner;
  void* values;
  int lane_bits = 0;  // sddmm::groups: 2^lane_bits lanes share a dot product.

  template <class Semiring>
  [[nodiscard]] Position position(Cell cell, Offset k) const {
    return position_of<Semiring>(pattern.rows, {}, pattern.columns, {cell.row, k, cell.column});
  }
};

}  // namespace rig::detail
