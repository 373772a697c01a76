// SpGEMM, symbolic phase: the columns of each row of A * B that the mask allows. It is compiled once for all semirings.
// Slot is as in row_products.hpp.
//
// Mapping   Rows are binned by their number of products. A thread, a warp or a block takes one row.
// Writes    Without `indices`, each row's length to `offsets`; with them, its columns in rising order.
// Cost      O(products), plus a sort of a hashed row, or a pass over the bitmap. No memory is taken per product.
#pragma once

#include <algorithm>

#include "kernels/cuda/spgemm/column_set.hpp"
#include "kernels/cuda/spgemm/row_merge.hpp"
#include "kernels/cuda/spgemm/row_products.hpp"
#include "kernels/cuda/spgemm/sort.hpp"

namespace rig::detail::spgemm::symbolic {

/// Returns how many columns the row has, and writes them unless `out` is null.
template <class Merge>
int merge_columns(const MaskView& mask, Offset row, Merge& merge, Column* out) {
  int count = 0;
  const auto nothing = [](int, auto) {};
  merge.start(nothing);
  for (Column column = 0; (column = merge.next(nothing, nothing)) != kNoColumn;) {
    if (!mask.allows({row, column})) continue;
    if (out != nullptr) out[count] = column;
    ++count;
  }
  return count;
}

/// Counts the products of each row, chooses its bin, and adds to the kCounts `sizes`. Given `offsets`, it is also the
/// first pass over the rows that are merged in registers, whose operands it has at hand.
inline void classify(const SymbolicArgs& args, Offset* sizes) {
  Census census;
  for (Offset k = thread_in_grid(); k - lane() < args.row_count; k += grid_size()) {
    const Offset row = args.first_row + std::min(k, args.row_count);
    const Column* inner = args.left.indices + args.left.offsets[row];
    const Offset length = k < args.row_count ? args.left.offsets[row + 1] - args.left.offsets[row] : 0;
    Offset products = 0;
    int count = 0;
    bool merged = false;
    merge_rows(length <= kMergedRows, inner, length, args.right, [&](auto merge) {
      products = merge.products();
      const bool may_merge = length <= kMergedRows && products <= args.limits.register_products;
      merged = args.limits.sorted_products > 0 ? chooses_merging(may_merge, products) : may_merge && products > 0;
      if (merged) count = merge_columns(args.mask, row, merge, nullptr);
    });
    for (Offset j = 0; length > kMergedRows && j < length && products <= args.limits.large_table; ++j)
      products += args.right.offsets[inner[j] + 1] - args.right.offsets[inner[j]];

    int bin = kBinCount;
    if (k < args.row_count) {
      args.products[k] = static_cast<std::uint16_t>(std::min<Offset>(products, args.limits.large_table + 1));
      args.bins[k] = merged || products == 0 ? Bin::registers : args.bin_of(length, args.products[k]);
      bin = static_cast<int>(args.bins[k]);
      if (args.offsets != nullptr) args.offsets[row] = count;
    }
    census.count(bin, kBinCount);
    census.count_in(kMergedCount, merged);
    census.count_in(kLongMergedCount, count > args.limits.merged_slots);
  }
  census.add_to(sizes);
}

/// Lists the rows of every bin but the first. `cursors` starts at each bin's place in the list.
inline void list_bins(const SymbolicArgs& args, Offset* cursors, Column* rows) {
  const Offset row = args.first_row + thread_in_grid();
  const Bin own = thread_in_grid() < args.row_count ? args.bins[thread_in_grid()] : Bin::registers;
  for (int bin = 1; bin < kBinCount; ++bin) {
    const Offset place = reserve_place(own == static_cast<Bin>(bin), cursors + bin);
    if (own == static_cast<Bin>(bin)) rows[place] = static_cast<Column>(row);
  }
}

/// The second pass, with a thread for each row of the batch.
inline void in_registers(const SymbolicArgs& args) {
  const Offset row = args.first_row + std::min(thread_in_grid(), args.row_count - 1);
  const bool wanted = thread_in_grid() < args.row_count && args.bins[thread_in_grid()] == Bin::registers &&
                      args.products[thread_in_grid()] > 0;
  const Offset first = args.left.offsets[row];
  merge_rows(wanted, args.left.indices + first, args.left.offsets[row + 1] - first, args.right,
             [&](auto merge) { merge_columns(args.mask, row, merge, args.indices + args.offsets[row]); });
}

struct NoFactors {
  using Left = Ignored;
  using Right = Ignored;
  static Ignored left(Offset /*slot*/) { return {}; }
  static Ignored right(Key /*slot*/) { return {}; }
};

template <class Slot, class Visit>
void for_each_column(const SymbolicArgs& args, Entries entries, ColumnRange range, Team team, const Visit& visit) {
  const RowProducts products{args.left, args.right, entries, range, args.limits};
  for_each_stretch<Slot>(products, team, NoFactors{}, [&](const auto& stretches) {
    RIG_UNROLL
    for (const auto& stretch : stretches) visit(stretch.column);
  });
}

inline Column* table_of_warp(const SymbolicArgs& args) {
  return reinterpret_cast<Column*>(shared_memory()) + Offset{Team::of_block().member} * args.table;
}

/// For the whole warp. Returns the number of the row's columns, which it leaves at the front of the table if kGathers.
template <class Slot, bool kGathers>
int hash_row(const SymbolicArgs& args, Offset row, Entries entries, Column* table, int bits) {
  const ColumnSet set(table, bits, {});
  warp_sync();
  int length = 0;
  for_each_column<Slot>(args, entries, {}, {}, [&](Column column) {
    const bool fresh = set.insert(column);
    if constexpr (!kGathers) length += std::popcount(ballot(fresh));
  });
  warp_sync();
  if (args.mask.exists) {
    set.erase_forbidden(args.mask, row);
    warp_sync();
  }
  return kGathers || args.mask.exists ? set.gather() : length;
}

/// The first pass: a warp for each warp_rows of the `count` listed rows. Shared memory: a table for each warp.
template <class Slot>
void count_in_warp(const SymbolicArgs& args, Offset count) {
  Column* table = table_of_warp(args);
  const Offset place = warp_in_grid() * args.warp_rows + lane();
  const bool has_row = lane() < args.warp_rows && place < count;
  const Column row = args.rows[has_row ? place : 0];
  const Entries entries = Entries::of(args.left, row);
  const int bits = ColumnSet::bits_for(args, row);
  int length = 0;
  for_each_voter(has_row, [&](int owner) {
    const int found =
        hash_row<Slot, false>(args, shuffle(row, owner), shuffle(entries, owner), table, shuffle(bits, owner));
    if (lane() == owner) length = found;
    warp_sync();
  });
  if (has_row) args.offsets[row] = length;
}

/// The second pass, likewise but with a warp for each row.
template <class Slot>
void list_in_warp(const SymbolicArgs& args, Offset count) {
  if (warp_in_grid() >= count) return;
  Column* table = table_of_warp(args);
  const Offset row = args.rows[warp_in_grid()];
  const int length =
      hash_row<Slot, true>(args, row, Entries::of(args.left, row), table, ColumnSet::bits_for(args, row));
  sort_in_warp<SaxpyLimits::capacity(kMostSmallTable) / kWarpSize>(table, length);
  Column* out = args.indices + args.offsets[row];
  RIG_ROLLED
  for (int k = lane(); k < length; k += kWarpSize) out[k] = table[k];
}

/// A block for each listed row. Shared memory: the table.
template <class Slot>
void hash_in_block(const SymbolicArgs& args) {
  const Offset row = args.rows[block_index()];
  auto* table = reinterpret_cast<Column*>(shared_memory());
  Column* out = args.indices == nullptr ? nullptr : args.indices + args.offsets[row];
  auto& length = block_storage<int>();
  const ColumnSet set(table, ColumnSet::bits_for(args, row), Team::of_block());
  if (thread_index() == 0) length = 0;
  block_sync();

  for_each_column<Slot>(args, Entries::of(args.left, row), {}, Team::of_block(), [&](Column column) {
    const bool fresh = set.insert(column) && args.mask.allows({row, column});
    const int place = reserve_place(fresh, &length);
    if (fresh && out != nullptr) out[place] = column;
  });
  block_sync();
  if (out != nullptr) sort_in_block(out, length, table);
  else if (thread_index() == 0) args.offsets[row] = length;
}

/// A bitmap consists of squares of 32 words, and lanes that change one word take turns. So while it is filled each
/// square is transposed, which puts neighbouring columns in different words. Idle lanes use the spare square before it.
inline void mark(Word* bitmap, Column low, Column column) {
  const int place = column == kNoColumn ? lane() - kWordBits * kWordBits : column - low;
  const int bit = place >> 5;
  atomic_or(bitmap + ((bit & -kWordBits) | (place & (kWordBits - 1))), bit_of(bit));
}

/// Of the square that has a word in each lane.
inline Word transpose_square(Word word) {
  Word kept = ~Word{0};
  RIG_UNROLL
  for (int side = kWordBits / 2; side > 0; side /= 2) {
    kept ^= kept << side;
    const Word other = shuffle(word, lane() ^ side);
    word = (lane() & side) == 0 ? (word & kept) | (other << side & ~kept) : (word & ~kept) | (other >> side & kept);
  }
  return word;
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
  RIG_ROLLED
  for (int k = lane(); k < total; k += kWarpSize) out[k] = first + listing[k];
  warp_sync();
  return total;
}

/// For the whole block: the lowest and the highest column among the products of a row, which has some.
inline ColumnRange span_of(const SymbolicArgs& args, Offset row) {
  ColumnRange own{.low = kNoColumn, .high = 0};
  RIG_ROLLED
  for (Offset k = args.left.offsets[row] + thread_index(); k < args.left.offsets[row + 1]; k += block_size()) {
    const auto run = Run<Key>::of(args.right, args.left.indices[k], {});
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
template <class Slot>
void in_bitmap(const SymbolicArgs& args) {
  const Offset row = args.rows[block_index()];
  const Team team = Team::of_block();
  auto* bitmap = reinterpret_cast<Word*>(shared_memory()) + kWordBits;
  auto* listing = reinterpret_cast<std::uint16_t*>(shared_memory() + bitmap_bytes(args.table)) +
                  Offset{team.member} * (kListingBytes / 2);
  const auto last_column = static_cast<Column>(args.right.columns.extent - 1);
  const ColumnRange span = last_column < args.limits.spanned_columns ? ColumnRange{0, last_column} : span_of(args, row);
  const int squares = std::min(args.table - 1, span.high - span.low) / (kWordBits * kWordBits) + 1;
  // Each warp reads off its own words.
  const int share = ((squares - 1) / team.size + 1) * kWordBits;
  const int begin = team.member * share;
  const int end = std::min(squares * kWordBits, begin + share);
  const bool needs_columns = args.indices != nullptr || args.mask.exists;
  Offset count = 0;
  for (Offset low = span.low; low <= span.high; low += args.table) {
    RIG_ROLLED
    for (int k = begin; k < end; k += kWarpSize) bitmap[k + lane()] = 0;
    block_sync();
    const ColumnRange range{low > span.low ? static_cast<Column>(low) : 0,
                            low + args.table <= span.high ? static_cast<Column>(low + args.table - 1) : kNoColumn};
    for_each_column<Slot>(args, Entries::of(args.left, row), range, team,
                          [&](Column column) { mark(bitmap, static_cast<Column>(low), column); });
    block_sync();

    int found = 0;
    RIG_ROLLED
    for (int first = begin; first < end; first += kWarpSize) {
      const int k = first + lane();
      Word word = bitmap[k];
      if (needs_columns && ballot(word != 0) != 0) {
        word = transpose_square(word);
        if (args.mask.exists) word = allowed_columns(args.mask, row, low + Offset{k} * kWordBits, word);
        bitmap[k] = word;
      }
      found += std::popcount(word);
    }
    const Prefix<int> prefix = block_prefix(found);
    if (args.indices != nullptr) {
      Column* out = args.indices + args.offsets[row] + count + shuffle(prefix.before, 0);
      for (int k = begin; k < end; k += kWarpSize)
        out += list_words(bitmap[k + lane()], static_cast<Column>(low + Offset{k} * kWordBits), listing, out);
    }
    count += prefix.total;
  }
  if (args.indices == nullptr && thread_index() == 0) args.offsets[row] = count;
}

}  // namespace rig::detail::spgemm::symbolic
