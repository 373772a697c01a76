// SpGEMM, symbolic phase: the columns of each row of A * B that the mask allows. It is compiled once for all semirings.
//
// Mapping   Rows are binned by their number of products. A thread, a warp or a block takes one row.
// Writes    Without `indices`, each row's length to `offsets`; with them, its columns in rising order.
// Cost      O(products), plus a sort of a hashed row, or a pass over the bitmap. No memory is taken per product.
#pragma once

#include <algorithm>

#include "kernels/cuda/spgemm/row_products.hpp"
#include "kernels/cuda/spgemm/sort.hpp"

namespace rig::detail::spgemm::symbolic {

/// Returns how many columns the row has, and writes them unless `out` is null.
template <class Merge>
int merge_columns(const MaskView& mask, Offset row, Merge& merge, Column* out) {
  int count = 0;
  for (Column column = 0; (column = merge.next([](int, Offset) {})) != kNoColumn;) {
    if (!mask.allows({row, column})) continue;
    if (out != nullptr) out[count] = column;
    ++count;
  }
  return count;
}

/// Counts the products of each row, and adds the size of each bin to `sizes`, and after those the number of merged rows
/// that are longer than merged_slots. Given `offsets`, it is also the first pass over the rows that are merged in
/// registers, whose operands it has at hand.
inline void classify(const SymbolicArgs& args, Offset* sizes) {
  Census census;
  for (Offset k = thread_in_grid(); k - lane() < args.row_count; k += grid_size()) {
    const Offset row = args.first_row + std::min(k, args.row_count);
    const Column* inner = args.left.indices + args.left.offsets[row];
    const Offset length = k < args.row_count ? args.left.offsets[row + 1] - args.left.offsets[row] : 0;
    Offset products = 0;
    int count = 0;
    merge_rows(length <= kMergedRows, inner, length, args.right, [&](auto merge) {
      products = merge.products_left();
      if (products <= args.limits.register_products) count = merge_columns(args.mask, row, merge, nullptr);
    });
    for (Offset j = 0; length > kMergedRows && j < length && products <= args.limits.large_table; ++j)
      products += args.right.offsets[inner[j] + 1] - args.right.offsets[inner[j]];

    int bin = kBinCount;
    if (k < args.row_count) {
      args.products[k] = static_cast<int>(std::min<Offset>(products, args.limits.large_table + 1));
      bin = static_cast<int>(args.bin_of(row));
      if (args.offsets != nullptr) args.offsets[row] = count;
    }
    census.count(bin, kBinCount);
    census.count_in(kBinCount, count > args.limits.merged_slots);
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

/// The second pass, with a thread for each row of the batch.
inline void in_registers(const SymbolicArgs& args) {
  const Offset row = args.first_row + std::min(thread_in_grid(), args.row_count - 1);
  const bool wanted =
      thread_in_grid() < args.row_count && args.bin_of(row) == Bin::registers && args.products[thread_in_grid()] > 0;
  const Offset first = args.left.offsets[row];
  merge_rows(wanted, args.left.indices + first, args.left.offsets[row + 1] - first, args.right,
             [&](auto merge) { merge_columns(args.mask, row, merge, args.indices + args.offsets[row]); });
}

struct NoFactors {
  static Ignored left(Offset /*slot*/) { return {}; }
  static Ignored right(Offset /*slot*/) { return {}; }
};

template <class Visit>
void for_each_column(const SymbolicArgs& args, Offset row, ColumnRange range, Team team, const Visit& visit) {
  for_each_stretch(args.left, args.right, row, range, team, NoFactors{}, [&](const auto& stretches) {
    RIG_UNROLL
    for (const auto& stretch : stretches) visit(stretch.column);
  });
}

/// The columns of one row, in as much of a table in shared memory as keeps it sparse.
class ColumnSet {
 public:
  /// The caller puts a barrier after it.
  ColumnSet(const SymbolicArgs& args, Offset row, Column* table, Team team) : table_(table) {
    const bool counted = args.indices != nullptr && !args.mask.exists;
    const int most =
        counted ? static_cast<int>(args.offsets[row + 1] - args.offsets[row]) : args.products[row - args.first_row];
    bits_ = kWordBits - std::countl_zero(static_cast<Word>(std::min(4 * most, args.table) - 1));
    constexpr Word kFree = kNoColumn;
    for (int k = team.member * kWarpSize + lane(); 4 * k < 1 << bits_; k += team.size * kWarpSize)
      reinterpret_cast<Quad*>(table)[k] = {{kFree, kFree, kFree, kFree}};
  }

  /// For the whole warp, which stays together while any lane probes. Returns whether the column is new.
  [[nodiscard]] bool insert(Column column) const {
    Word slot = static_cast<Word>(column) * 0x9e3779b1U >> (kWordBits - bits_);
    const auto claim = [&] { return atomic_compare_and_swap(table_ + slot, kNoColumn, column); };
    Column held = column == kNoColumn ? column : claim();
    const auto occupied = [&] { return held != kNoColumn && held != column; };
    RIG_ROLLED
    for (Word step = 1; ballot(occupied()) != 0; ++step) {  // Growing steps reach every slot, and form no clusters.
      slot = (slot + step) & (bit_of(bits_) - 1);
      if (occupied()) held = claim();
    }
    return held != column;
  }

 private:
  Column* table_;
  int bits_;
};

/// A warp for each of the `count` listed rows. Shared memory: a table for each warp.
template <bool kWriting>
void hash_in_warp(const SymbolicArgs& args, Offset count) {
  if (thread_in_grid() / kWarpSize >= count) return;
  const Offset row = args.rows[thread_in_grid() / kWarpSize];
  Column* table = reinterpret_cast<Column*>(shared_memory()) + Offset{Team::of_block().member} * args.table;
  Column* out = kWriting ? args.indices + args.offsets[row] : nullptr;
  const ColumnSet set(args, row, table, {});
  warp_sync();

  int length = 0;
  for_each_column(args, row, {}, {}, [&](Column column) {
    const bool fresh = set.insert(column) && args.mask.allows({row, column});
    const Word finders = ballot(fresh);
    if (kWriting && fresh) out[length + std::popcount(finders & lanes_below())] = column;
    length += std::popcount(finders);
  });
  if constexpr (kWriting) sort_in_warp(out, length, table);
  else if (lane() == 0) args.offsets[row] = length;
}

/// The two passes are two kernels because the sort takes many registers.
inline void count_in_warp(const SymbolicArgs& args, Offset count) { hash_in_warp<false>(args, count); }
inline void list_in_warp(const SymbolicArgs& args, Offset count) { hash_in_warp<true>(args, count); }

/// A block for each listed row. Shared memory: the table.
inline void hash_in_block(const SymbolicArgs& args) {
  const Offset row = args.rows[block_index()];
  auto* table = reinterpret_cast<Column*>(shared_memory());
  Column* out = args.indices == nullptr ? nullptr : args.indices + args.offsets[row];
  auto& length = block_storage<int>();
  const ColumnSet set(args, row, table, Team::of_block());
  if (thread_index() == 0) length = 0;
  block_sync();

  for_each_column(args, row, {}, Team::of_block(), [&](Column column) {
    const bool fresh = set.insert(column) && args.mask.allows({row, column});
    const int place = reserve_place(fresh, &length);
    if (fresh && out != nullptr) out[place] = column;
  });
  block_sync();
  if (out != nullptr) sort_in_block(out, length, table);
  else if (thread_index() == 0) args.offsets[row] = length;
}

/// The columns of a word of the bitmap that the mask allows.
inline Word allowed_columns(const MaskView& mask, Offset row, Offset first, Word word) {
  for (Word rest = word; rest != 0; rest &= rest - 1) {
    if (!mask.allows({row, first + std::countr_zero(rest)})) word &= ~bit_of(std::countr_zero(rest));
  }
  return word;
}

/// The warp writes the columns of a word from each lane, the first of which is `first`, and returns their number.
/// They pass through shared memory so that neighbouring lanes store to neighbouring slots.
inline int list_words(Word word, Column first, std::uint16_t* listing, Column* out) {
  if (ballot(word != 0) == 0) return 0;
  auto [place, total] = warp_prefix(std::popcount(word));
  for (; word != 0; word &= word - 1)
    listing[place++] = static_cast<std::uint16_t>(lane() * kWordBits + std::countr_zero(word));
  warp_sync();
  for (int k = lane(); k < total; k += kWarpSize) out[k] = first + listing[k];
  warp_sync();
  return total;
}

/// For the whole block: the lowest and the highest column among the products of a row, which has some.
inline ColumnRange span_of(const SymbolicArgs& args, Offset row) {
  ColumnRange own{.low = kNoColumn, .high = 0};
  for (Offset k = args.left.offsets[row] + thread_index(); k < args.left.offsets[row + 1]; k += block_size()) {
    const Run run = Run::of(args.right, args.left.indices[k], {});
    if (run.length == 0) continue;
    own.low = std::min(own.low, args.right.indices[run.begin]);
    own.high = std::max(own.high, args.right.indices[run.begin + run.length - 1]);
  }
  auto& span = block_storage<ColumnRange>();
  if (thread_index() == 0) span = own;
  block_sync();
  if (own.low < kNoColumn) {
    atomic_min(&span.low, own.low);
    atomic_max(&span.high, own.high);
  }
  block_sync();
  return span;
}

/// A block for each listed row. Shared memory: a bitmap of `table` columns, which slides along a row that is wider,
/// and in the second pass kListingBytes for each warp.
inline void in_bitmap(const SymbolicArgs& args) {
  const Offset row = args.rows[block_index()];
  const Team team = Team::of_block();
  auto* bitmap = reinterpret_cast<Word*>(shared_memory());
  auto* listing =
      reinterpret_cast<std::uint16_t*>(bitmap + args.table / kWordBits) + Offset{team.member} * (kListingBytes / 2);
  const auto last_column = static_cast<Column>(args.right.columns.extent - 1);
  const ColumnRange span = last_column < args.limits.spanned_columns ? ColumnRange{0, last_column} : span_of(args, row);
  const int words = std::min(args.table - 1, span.high - span.low) / kWordBits + 1;
  // Each warp reads off its own part of the bitmap.
  const int begin = team.member * static_cast<int>(divide_up(words, block_size())) * kWarpSize;
  const int end = std::min(words, begin + static_cast<int>(divide_up(words, block_size())) * kWarpSize);
  Offset count = 0;
  for (Offset low = span.low; low <= span.high; low += args.table) {
    for (int k = begin + lane(); k < end; k += kWarpSize) bitmap[k] = 0;
    block_sync();
    const ColumnRange range{low > span.low ? static_cast<Column>(low) : 0,
                            low + args.table <= span.high ? static_cast<Column>(low + args.table - 1) : kNoColumn};
    for_each_column(args, row, range, team, [&](Column column) {
      if (column != kNoColumn) set_bit(bitmap, static_cast<Word>(column - low));
    });
    block_sync();

    int found = 0;
    for (int k = begin + lane(); k < end; k += kWarpSize) {
      if (args.mask.exists) bitmap[k] = allowed_columns(args.mask, row, low + Offset{k} * kWordBits, bitmap[k]);
      found += std::popcount(bitmap[k]);
    }
    const Prefix<int> prefix = block_prefix(found);
    if (args.indices != nullptr) {
      Column* out = args.indices + args.offsets[row] + count + shuffle(prefix.before, 0);
      for (int k = begin; k < end; k += kWarpSize) {
        const Word word = k + lane() < end ? bitmap[k + lane()] : 0;
        out += list_words(word, static_cast<Column>(low + Offset{k} * kWordBits), listing, out);
      }
    }
    count += prefix.total;
  }
  if (args.indices == nullptr && thread_index() == 0) args.offsets[row] = count;
}

}  // namespace rig::detail::spgemm::symbolic
