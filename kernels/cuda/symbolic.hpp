// SpGEMM, symbolic phase: the columns of each row of A * B that the mask allows. It is compiled once for all semirings.
//
// Mapping   Rows are binned by their number of products. A thread or a block takes one row.
// Writes    Without `indices`, each row's length to `offsets`; with them, its columns in rising order.
// Cost      O(products), plus a sort of a hashed row, or a pass over the bitmap. No memory is taken per product.
#pragma once

#include <algorithm>

#include "kernels/cuda/row_products.hpp"

namespace rig::detail::symbolic {

/// Counts the products of each row, and adds the size of each bin to `sizes`.
inline void classify(const SymbolicArgs& args, Offset* sizes) {
  Census census;
  for (Offset k = thread_in_grid(); k - lane() < args.row_count; k += grid_size()) {
    int bin = kBinCount;
    if (k < args.row_count) {
      const Offset row = args.first_row + k;
      Offset products = 0;
      for (Offset slot = args.left.offsets[row];
           slot < args.left.offsets[row + 1] && products <= args.limits.large_table; ++slot) {
        products += args.right.offsets[args.left.indices[slot] + 1] - args.right.offsets[args.left.indices[slot]];
      }
      args.products[k] = static_cast<int>(std::min<Offset>(products, args.limits.large_table + 1));
      bin = static_cast<int>(args.bin_of(row));
    }
    census.count(bin, kBinCount);
  }
  census.add_to(sizes);
}

/// Lists the rows of every bin but the first. `cursors` starts at each bin's place in the list.
inline void list_bins(const SymbolicArgs& args, Offset* cursors, Column* rows) {
  const Offset row = args.first_row + thread_in_grid();
  const Bin own = thread_in_grid() < args.row_count ? args.bin_of(row) : Bin::registers;
  for (int bin = 1; bin < kBinCount; ++bin) {
    const Offset place = reserve_place(own == static_cast<Bin>(bin), cursors + bin);
    if (own == static_cast<Bin>(bin)) rows[place] = static_cast<Column>(row);
  }
}

/// A thread for each row of the batch.
inline void in_registers(const SymbolicArgs& args) {
  const Offset row = args.first_row + thread_in_grid();
  if (thread_in_grid() >= args.row_count || args.bin_of(row) != Bin::registers) return;
  Offset count = 0;
  if (args.products[thread_in_grid()] > 0) {
    RowMerge merge(args.left, args.right, row);
    Column* out = args.indices == nullptr ? nullptr : args.indices + args.offsets[row];
    for (Column column = 0; (column = merge.next([](int, Offset) {})) != kNoColumn;) {
      if (!args.mask.allows({row, column})) continue;
      if (out != nullptr) out[count] = column;
      ++count;
    }
  }
  if (args.indices == nullptr) args.offsets[row] = count;
}

template <class Visit>
void for_each_column(const SymbolicArgs& args, Offset row, ColumnRange range, const Visit& visit) {
  const auto nothing = [](Offset) { return Ignored{}; };
  for_each_stretch(args.left, args.right, row, range, nothing, nothing,
                   [&](const auto& stretch) { visit(stretch.column); });
}

/// A bitonic network whose comparators all point the same way, so that those past the end can be left out.
inline void sort_in_block(Column* items, int count) {
  for (int size = 2; size < 2 * count; size *= 2) {
    for (int distance = size / 2; distance > 0; distance /= 2) {
      const int flip = distance == size / 2 ? size - 1 : distance;
      for (int k = thread_index();; k += block_size()) {
        const int low = 2 * k - (k & (distance - 1));
        if (low >= count) break;
        const int high = low ^ flip;
        if (high >= count) continue;
        const Column x = items[low];
        const Column y = items[high];
        items[low] = std::min(x, y);
        items[high] = std::max(x, y);
      }
      block_sync();
    }
  }
}

/// Returns whether the column is new to a table of 2^bits slots.
inline bool insert(Column* table, int bits, Column column) {
  for (Word slot = static_cast<Word>(column) * 0x9e3779b1U >> (kWordBits - bits);;
       slot = (slot + 1) & (bit_of(bits) - 1)) {
    const Column held = atomic_compare_and_swap(table + slot, kNoColumn, column);
    if (held == kNoColumn || held == column) return held == kNoColumn;
  }
}

/// A block for each listed row. Shared memory: the table and, in the second pass, a list as long as its capacity.
inline void in_hash_table(const SymbolicArgs& args) {
  const Offset row = args.rows[block_index()];
  auto* table = reinterpret_cast<Column*>(shared_memory());
  Column* list = table + args.table;
  auto& count = block_storage<int>();
  const int products = args.products[row - args.first_row];
  const int bits = kWordBits - std::countl_zero(static_cast<Word>(std::min(2 * products, args.table) - 1));
  for (int slot = thread_index(); slot < 1 << bits; slot += block_size()) table[slot] = kNoColumn;
  if (thread_index() == 0) count = 0;
  block_sync();

  for_each_column(args, row, {}, [&](Column column) {
    const bool fresh = column != kNoColumn && insert(table, bits, column) && args.mask.allows({row, column});
    const int place = reserve_place(fresh, &count);
    if (fresh && args.indices != nullptr) list[place] = column;
  });
  block_sync();
  if (args.indices == nullptr) {
    if (thread_index() == 0) args.offsets[row] = count;
    return;
  }
  sort_in_block(list, count);
  Column* out = args.indices + args.offsets[row];
  for (int k = thread_index(); k < count; k += block_size()) out[k] = list[k];
}

/// The columns of a word of the bitmap that the mask allows.
inline Word allowed_columns(const MaskView& mask, Offset row, Offset first, Word word) {
  for (Word rest = mask.exists ? word : 0; rest != 0; rest &= rest - 1) {
    if (!mask.allows({row, first + std::countr_zero(rest)})) word &= ~bit_of(std::countr_zero(rest));
  }
  return word;
}

/// A block for each listed row. Shared memory: a bitmap of `table` columns, which slides along a row that is wider.
inline void in_bitmap(const SymbolicArgs& args) {
  const Offset row = args.rows[block_index()];
  auto* bitmap = reinterpret_cast<Word*>(shared_memory());
  const int words = args.table / kWordBits;
  const Offset columns = args.right.columns.extent;
  Offset count = 0;
  for (Offset low = 0; low < columns; low += args.table) {
    for (int k = thread_index(); k < words; k += block_size()) bitmap[k] = 0;
    block_sync();
    const ColumnRange range{static_cast<Column>(low),
                            low + args.table < columns ? static_cast<Column>(low + args.table - 1) : kNoColumn};
    for_each_column(args, row, range, [&](Column column) {
      if (column != kNoColumn) set_bit(bitmap, column - range.low);
    });
    block_sync();

    for (int k = thread_index(); k - thread_index() < words; k += block_size()) {
      const Offset first = low + Offset{k} * kWordBits;
      const Word word = k < words ? allowed_columns(args.mask, row, first, bitmap[k]) : 0;
      const Prefix<int> prefix = block_prefix(std::popcount(word));
      if (args.indices != nullptr) {
        Column* out = args.indices + args.offsets[row] + count;
        for_each_voter(word != 0, [&](int owner) {
          const Word bits = shuffle(word, owner);
          const int place = shuffle(prefix.before, owner) + std::popcount(bits & lanes_below());
          if ((bits & bit_of(lane())) != 0)
            out[place] = static_cast<Column>(first) + (owner - lane()) * kWordBits + lane();
        });
      }
      count += prefix.total;
    }
  }
  if (args.indices == nullptr && thread_index() == 0) args.offsets[row] = count;
}

}  // namespace rig::detail::symbolic
