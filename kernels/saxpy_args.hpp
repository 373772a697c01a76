// The arguments of SpGEMM by rows: C(i,:) = the sum over k of A(i,k) * B(k,:). A and B are sparse, without zombies.
// The symbolic phase finds C's pattern and needs no semiring; the numeric phase fills in the values of a given pattern.
#pragma once

#include <limits>

#include "kernels/product_args.hpp"

namespace rig::detail {

inline constexpr Column kNoColumn = std::numeric_limits<Column>::max();

/// The most rows of B that one thread merges in registers.
inline constexpr int kMergedRows = 8;

/// The most rows of B, and the most products, that one warp sorts.
inline constexpr int kSortedRows = 32;
inline constexpr int kMostSortedProducts = 512;
/// The most slots of a warp's hash table.
inline constexpr int kMostSmallTable = 1024;

/// How the symbolic phase collects a row's columns, by the number of its products. The rows in `sorted` are counted as
/// those in `small_hash` are, but get their columns when the numeric phase sorts them.
enum class Bin : std::uint8_t { registers, sorted, small_hash, large_hash, bitmap };
inline constexpr int kBinCount = 5;

/// What symbolic::classify counts: the rows of each bin, and then these.
inline constexpr int kMergedCount = kBinCount;          // Rows that are merged, and not just empty...
inline constexpr int kLongMergedCount = kBinCount + 1;  // ...and those of them that are longer than merged_slots.
inline constexpr int kCounts = kBinCount + 2;

struct SaxpyLimits {
  int register_products;  // The most products whose columns one thread counts...
  int merged_slots;       // ...and the most entries whose values it sums.
  int sorted_products;    // A power of two from register_products to the small table's capacity, or 0 for no sorting.
  int small_table;        // The slots of the two hash tables, which are filled to 3/4. Powers of two, up to...
  int large_table;        // ...kMostSmallTable and 2^15.
  int window_bits;        // The columns that the bitmap takes at a time. A multiple of the word size.
  int spanned_columns;    // With more columns than this, the bitmap covers only the span of its row.
  int part_slots;         // The result slots whose values one warp sums in shared memory. A power of two, 32 to 2^14.
  int long_run;           // Rows of B that are this long on average are read one at a time, and not laid end to end.
  int own_entries;   // The warps of a block share out the entries of a row if each gets this many, else the products.
  int narrow_slots;  // Kernels number the slots of B in 32 bits if it has no more than this.

  [[nodiscard]] static constexpr int capacity(int table) { return table / 4 * 3; }
};

struct SymbolicArgs {
  StructureView left;
  StructureView right;
  MaskView mask;
  SaxpyLimits limits;

  Offset first_row = 0;  // A batch of rows.
  Offset row_count = 0;
  Bin* bins = nullptr;                // By row of the batch, as are...
  std::uint16_t* products = nullptr;  // ...these, whose counting stops above the largest table's size.
  const Column* rows = nullptr;       // Those of one bin.
  int table = 0;                      // That bin's slots, or bits.
  int warp_rows = 0;                  // The rows of the list that one warp takes, up to 32.

  Offset* offsets = nullptr;  // The first pass writes each row's length here.
  Column* indices = nullptr;  // Null in the first pass.

  /// For a row that is not merged, with `length` entries in A and `count` products.
  [[nodiscard]] Bin bin_of(Offset length, int count) const {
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

  // The rest is for CUDA.
  SaxpyLimits limits = {};    // Nothing is merged or sorted unless every product has a slot.
  Column* columns = nullptr;  // The result's, if the short rows have yet to get theirs.
  const Bin* bins = nullptr;  // The symbolic phase's, if they are at hand.
  int part_slots = 0;
  int warp_rows = 0;  // Of by_sorting: a power of two, up to 32.
  /// The rows that have been merged or sorted. It is null if no rows are sorted: then all are merged that may be.
  Word* summed_rows = nullptr;

  [[nodiscard]] bool may_merge(Offset row) const {
    return result.offsets[row + 1] - result.offsets[row] <= limits.merged_slots &&
           left.structure.offsets[row + 1] - left.structure.offsets[row] <= kMergedRows;
  }
  [[nodiscard]] bool is_summed(Offset row) const {
    return summed_rows == nullptr ? may_merge(row) : has_bit(summed_rows, row);
  }
  template <class Semiring>
  [[nodiscard]] Position position(Offset row, Offset inner, Offset column) const {
    return position_of<Semiring>(result.rows, left.structure.columns, result.columns, {row, inner, column});
  }
};

/// The most rows, and columns, of the operands of a tiny product.
inline constexpr int kTinySide = 256;

struct TinyArgs {
  OperandView left;
  OperandView right;
  Offset* offsets;
  Column* columns;
  void* values;
  Offset capacity;  // Of the last two.
};

/// The shared memory of a bitmap of this many columns: whole squares of 32 words, and a spare one.
constexpr int bitmap_bytes(int columns) {
  constexpr int kSquareBits = kWordBits * kWordBits;
  return static_cast<int>(divide_up(columns, kSquareBits) + 1) * kSquareBits / 8;
}

/// The shared memory that each warp of symbolic::in_bitmap takes beside the bitmap: 16 bits for each bit of 32 words.
inline constexpr int kListingBytes = 2048;

/// The shared memory of a warp of by_sorting::rows: a term and a key for each product.
constexpr Offset sorting_bytes(Offset products, Offset value_size, Offset key_size) {
  return divide_up(products * (value_size + key_size), 16) * 16;
}

/// The shared memory of numeric::parts: for each slot a value, a flag, and 8 bytes to find it by.
constexpr Offset part_bytes(Offset slots, Offset value_size) { return slots * (value_size + 9); }

}  // namespace rig::detail
