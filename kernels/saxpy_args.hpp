// The arguments of SpGEMM by rows: C(i,:) = the sum over k of A(i,k) * B(k,:). A and B are sparse, without zombies.
// The symbolic phase finds C's pattern and needs no semiring; the numeric phase fills in the values of a given pattern.
#pragma once

#include "kernels/product_args.hpp"

namespace rig::detail {

/// The most rows of B that one thread merges in registers.
inline constexpr int kMergedRows = 8;

/// How the symbolic phase collects a row's columns, by the number of its products.
enum class Bin : std::uint8_t { registers, small_hash, large_hash, bitmap };
inline constexpr int kBinCount = 4;

struct SaxpyLimits {
  int register_products;  // Also the most entries of a result row whose values are summed in registers.
  int small_table;        // The slots of the two hash tables, which are filled to 3/4. Powers of two.
  int large_table;
  int window_bits;  // The columns that the bitmap takes at a time. A multiple of the word size.
  int part_slots;   // The result slots whose values one warp sums in shared memory. A power of two, 32 to 2^14.

  [[nodiscard]] static constexpr int capacity(int table) { return table / 4 * 3; }
};

struct SymbolicArgs {
  StructureView left;
  StructureView right;
  MaskView mask;
  SaxpyLimits limits;

  Offset first_row = 0;  // A batch of rows.
  Offset row_count = 0;
  int* products = nullptr;       // By row of the batch. Counting stops above the largest table's size.
  const Column* rows = nullptr;  // Those of one bin.
  int table = 0;                 // That bin's slots, or bits.

  Offset* offsets = nullptr;  // The first pass writes each row's length here.
  Column* indices = nullptr;  // Null in the first pass.

  [[nodiscard]] Bin bin_of(Offset row) const {
    const int count = products[row - first_row];
    if (count == 0 || (count <= limits.register_products && left.end(row) - left.begin(row) <= kMergedRows))
      return Bin::registers;
    if (count <= SaxpyLimits::capacity(limits.small_table)) return Bin::small_hash;
    // Reading a bitmap off beats sorting as long as it has few words for each product.
    const bool bitmap_is_sparse =
        right.columns.extent > 2 * Offset{kWordBits} * count || right.columns.extent > limits.window_bits;
    return count <= SaxpyLimits::capacity(limits.large_table) && bitmap_is_sparse ? Bin::large_hash : Bin::bitmap;
  }
};

struct NumericArgs {
  OperandView left;
  OperandView right;
  StructureView result;
  Offset slots;
  void* values;
  /// Clear on entry; takes the slots that get a term. It may be null if every slot will.
  Word* alive;
  /// CUDA: rows of the result up to this long are summed in registers. Zero unless every product has a slot.
  int register_slots;
  int part_slots = 0;
  Column* columns;  // CUDA: the result's, if the rows that are summed in registers have yet to get theirs.

  [[nodiscard]] bool in_registers(Offset row) const {
    return result.offsets[row + 1] - result.offsets[row] <= register_slots &&
           left.structure.offsets[row + 1] - left.structure.offsets[row] <= kMergedRows;
  }
  template <class Semiring>
  [[nodiscard]] Position position(Offset row, Offset inner, Offset column) const {
    return position_of<Semiring>(result.rows, left.structure.columns, result.columns, {row, inner, column});
  }
};

/// The shared memory that each warp of symbolic::in_bitmap takes beside the bitmap: 16 bits for each bit of 32 words.
inline constexpr int kListingBytes = 2048;

/// The shared memory of numeric::parts: for each slot a value, a flag, and 8 bytes to find it by.
constexpr Offset part_bytes(Offset slots, Offset value_size) { return slots * (value_size + 9); }

}  // namespace rig::detail
