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

  // CUDA: a group of lanes spans a slab of columns. The blocks go through the matrix once for each slab.
  int lane_bits;  // A group has 2^lane_bits lanes.
  unsigned blocks_per_slab;
  bool packed_output;  // Whether y can be stored kPackBytes at a time.
  int tile_bits;       // spmm::tiles: a tile has 2^tile_bits slots, at least a word's worth.
  void* carries;       // spmm::tiles: per tile, `width` sums of its part of a row that began in an earlier tile.
  Offset carry_step;   // spmm::carries: the distance between those of a row's carries that are still to be added...
  Offset carry_fan;    // ...and how many of them one group adds. Both are powers of two.

  template <class Semiring>
  [[nodiscard]] Position position(Offset row, Offset inner, Offset column) const {
    return position_of<Semiring>(matrix.structure.rows, matrix.structure.columns, {}, {row, inner, column});
  }
};

/// The smallest group of sddmm::groups.
inline constexpr int kSddmmFewestLanes = 8;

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
