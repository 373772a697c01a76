// The arguments of SpGEMM by rows: C(i,:) = the sum over k of A(i,k) * B(k,:). A and B are sparse, without zombies.
// The symbolic phase finds C's pattern and needs no semiring; the numeric phase fills in the values of a given pattern.
#pragma once

#include "kernels/product_args.hpp"

namespace rig::detail {

/// The most rows of B that one thread merges in registers.
inline constexpr int kMergedRows = 8;

/// The most rows of B, and the most products, that one warp sorts.
inline constexpr int kSortedRows = 32;
inline constexpr int kMostSortedProducts = 512;

/// How the symbolic phase collects a row's columns, by the number of its products. The rows in `sorted` are counted as
/// those in `small_hash` are, but get their columns when the numeric phase sorts them.
enum class Bin : std::uint8_t { registers, sorted, small_hash, large_hash, bitmap };
inline constexpr int kBinCount = 5;

struct SaxpyLimits {
  int register_products;  // The most products whose columns one thread counts...
  int merged_slots;       // ...and the most entries whose values it sums.
  int sorted_products;    // A power of two from register_products to the small table's capacity, or 0 for no sorting.
  int small_table;        // The slots of the two hash tables, which are filled to 3/4. Powers of two.
  int large_table;
  int window_bits;      // The columns that the bitmap takes at a time. A multiple of the word size.
  int spanned_columns;  // With more columns than this, the bitmap covers only the span of its row.
  int part_slots;       // The result slots whose values one warp sums in shared memory. A power of two, 32 to 2^14.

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
    const Offset length = left.end(row) - left.begin(row);
    if (count == 0 || (count <= limits.register_products && length <= kMergedRows)) return Bin::registers;
    if (count <= limits.sorted_products && length <= kSortedRows) return Bin::sorted;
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
  Column* columns;  // CUDA: the result's, if the short rows have yet to get theirs.

  // CUDA, by_sorting.
  int sorted_products = 0;
  int warp_rows = 0;            // A power of two, up to 32.
  Word* sorted_rows = nullptr;  // Clear on entry; takes the rows that were summed so.

  [[nodiscard]] bool in_registers(Offset row) const {
    return result.offsets[row + 1] - result.offsets[row] <= register_slots &&
           left.structure.offsets[row + 1] - left.structure.offsets[row] <= kMergedRows;
  }
  /// Whether the row has been summed in registers or by sorting.
  [[nodiscard]] bool is_short(Offset row) const {
    return in_registers(row) || (sorted_rows != nullptr && has_bit(sorted_rows, row));
  }
  template <class Semiring>
  [[nodiscard]] Position position(Offset row, Offset inner, Offset column) const {
    return position_of<Semiring>(result.rows, left.structure.columns, result.columns, {row, inner, column});
  }
};

/// The shared memory that each warp of symbolic::in_bitmap takes beside the bitmap: 16 bits for each bit of 32 words.
inline constexpr int kListingBytes = 2048;

/// The shared memory of a warp of by_sorting::rows: a term and a key for each product, and gaps among the keys.
constexpr Offset sorting_bytes(Offset products, Offset value_size, Offset key_size) {
  return divide_up(products * value_size + (products + products / kWordBits) * key_size, 16) * 16;
}

/// The shared memory of numeric::parts: for each slot a value, a flag, and 8 bytes to find it by.
constexpr Offset part_bytes(Offset slots, Offset value_size) { return slots * (value_size + 9); }

}  // namespace rig::detail
