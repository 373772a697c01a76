// SpGEMM, numeric phase: the values of A * B at the slots of a given pattern, which may be a mask.
// A and B are the stored types.
//
// Writes    Each slot that has a term, once. Products without a slot are dropped.
// Order     The terms of a slot are summed by rising inner index, by one owner: no atomics, so any monoid works.
// Repeats   Bit for bit.
#pragma once

#include <algorithm>

#include "kernels/cuda/row_products.hpp"

namespace rig::detail::numeric {

/// A thread for each row; it takes those that NumericArgs::in_registers names.
template <class Ring, class A, class B>
void in_registers(const Ring& ring, const NumericArgs& args) {
  const Offset row = thread_in_grid();
  if (row >= args.result.rows.extent || !args.in_registers(row)) return;
  const StructureView& left = args.left.structure;
  const Offset first = left.offsets[row];
  RowMerge merge(left, args.right.structure, row);
  for (Offset slot = args.result.offsets[row], end = args.result.offsets[row + 1]; slot < end; ++slot) {
    Sum<typename Ring::Result> sum{};
    merge.next([&](int k, Offset from) {
      const Position at = args.position<Ring>(row, left.indices[first + k], args.right.structure.indices[from]);
      sum.include(ring.add, ring.term(fetch<typename Ring::Left, A>(args.left.values, first + k),
                                      fetch<typename Ring::Right, B>(args.right.values, from), at));
    });
    static_cast<typename Ring::Result*>(args.values)[slot] = sum.value;
  }
}

/// Finds a column's place among consecutive slots of one row: by its rank in a bitmap where they are close together,
/// and otherwise through a hash table. Each lives in 8 bytes of shared memory for each of `capacity` slots.
class Places {
 public:
  static constexpr int kNone = 0xffff;

  Places(unsigned char* memory, int capacity, const Column* columns, int count)
      : words_(reinterpret_cast<Word*>(memory)),
        places_(reinterpret_cast<std::uint16_t*>(words_ + capacity)),
        low_(columns[0]),
        span_(columns[count - 1] - low_) {
    if (span_ < static_cast<Word>(capacity) * kWordBits) {
      fill_bitmap(columns, count);
    } else {
      hash_bits_ = kWordBits - std::countl_zero(static_cast<Word>(std::min(4 * count, 2 * capacity) - 1));
      fill_table(columns, count);
    }
    warp_sync();
  }

  [[nodiscard]] int find(Column column) const {
    const Word distance = column - low_;
    if (distance > span_) return kNone;
    if (hash_bits_ == 0) {
      const Word word = words_[distance / kWordBits];
      return (word & bit_of(distance)) == 0
                 ? kNone
                 : places_[distance / kWordBits] + std::popcount(word & (bit_of(distance) - 1));
    }
    Word slot = home(distance);
    while (places_[slot] != kNone && words_[places_[slot]] != distance) slot = after(slot);
    return places_[slot];
  }

 private:
  [[nodiscard]] Word home(Word distance) const { return distance * 0x9e3779b1U >> (kWordBits - hash_bits_); }
  [[nodiscard]] Word after(Word slot) const { return (slot + 1) & (bit_of(hash_bits_) - 1); }

  /// `places_` gets the place of each word's first column.
  void fill_bitmap(const Column* columns, int count) {
    for (Word k = lane(); k <= span_ / kWordBits; k += kWarpSize) words_[k] = 0;
    warp_sync();
    for (int k = lane(); k < count; k += kWarpSize) {
      const Word distance = columns[k] - low_;
      set_bit(words_, distance);
      if (k == 0 || word_of(columns[k - 1] - low_) != word_of(distance))
        places_[distance / kWordBits] = static_cast<std::uint16_t>(k);
    }
  }

  /// `places_` is the table, and `words_` gets the columns. Slots are claimed in pairs, the smallest unit of an atomic.
  void fill_table(const Column* columns, int count) {
    auto* pairs = reinterpret_cast<Word*>(places_);
    for (int k = lane(); k < 1 << (hash_bits_ - 1); k += kWarpSize) pairs[k] = ~Word{0};
    warp_sync();
    for (int k = lane(); k < count; k += kWarpSize) {
      const Word distance = words_[k] = columns[k] - low_;
      Word slot = home(distance);
      for (Word seen = ~Word{0};;) {
        const Word shift = slot % 2 * 16;
        if ((seen >> shift & kNone) != kNone) {
          slot = after(slot);
          if (slot % 2 == 0) seen = ~Word{0};
          continue;
        }
        const Word held = atomic_compare_and_swap(pairs + slot / 2, seen, seen ^ static_cast<Word>(k ^ kNone) << shift);
        if (held == seen) break;
        seen = held;
      }
    }
  }

  Word* words_;
  std::uint16_t* places_;
  Column low_;
  Word span_;
  int hash_bits_ = 0;  // Zero for the bitmap.
};

/// What a lane knows of its entry of A.
template <class Ring>
struct LeftEntry {
  typename Ring::Left value;
  [[no_unique_address]] std::conditional_t<Ring::positional, Column, Ignored> inner;
};

/// Sums the slots [begin, end) of one row in shared memory.
template <class Ring, class A, class B>
void sum_part(const Ring& ring, const NumericArgs& args, Offset row, Offset begin, Offset end) {
  using T = typename Ring::Result;
  auto* sums = reinterpret_cast<T*>(shared_memory());
  auto* started = reinterpret_cast<bool*>(sums + args.part_slots);
  const int count = static_cast<int>(end - begin);
  const Column* columns = args.result.indices + begin;
  warp_sync();
  for (int k = lane(); k < count; k += kWarpSize) started[k] = false;
  const Places places(reinterpret_cast<unsigned char*>(started + args.part_slots), args.part_slots, columns, count);

  const ColumnRange range{begin > args.result.offsets[row] ? columns[0] : 0,
                          end < args.result.offsets[row + 1] ? columns[count - 1] : kNoColumn};
  const auto load_left = [&](Offset slot) {
    return LeftEntry<Ring>{fetch<typename Ring::Left, A>(args.left.values, slot), args.left.structure.indices[slot]};
  };
  const auto load_right = [&](Offset slot) { return fetch<typename Ring::Right, B>(args.right.values, slot); };
  for_each_stretch(args.left.structure, args.right.structure, row, range, load_left, load_right,
                   [&](const auto& stretch) {
                     if (const int place = places.find(stretch.column); place != Places::kNone) {
                       Position at{};
                       if constexpr (Ring::positional)
                         at = args.position<Ring>(row, stretch.left.inner, stretch.column);
                       const T term = ring.term(stretch.left.value, stretch.right, at);
                       sums[place] = started[place] ? ring.add(sums[place], term) : term;
                       started[place] = true;
                     }
                     warp_sync();
                   });

  for (int k = lane(); k < count; k += kWarpSize) {
    if (!started[k]) continue;
    static_cast<T*>(args.values)[begin + k] = sums[k];
    if (args.alive != nullptr) set_bit(args.alive, begin + k);
  }
}

// parts: every row that `in_registers` leaves.
//
// Mapping   A block of one warp takes part_slots consecutive slots, row by row, so a row of any length is shared out.
//           For a row that it has only part of, it bisects the rows of B for that part's columns.
// Requires  part_bytes() of shared memory.
// Cost      O(products), plus a bisection for each entry of A in each part of a row that is cut.
template <class Ring, class A, class B>
void parts(const Ring& ring, const NumericArgs& args) {
  const Offset* offsets = args.result.offsets;
  const Offset rows = args.result.rows.extent;
  const Offset first = block_index() * args.part_slots;
  const Offset last = std::min(args.slots, first + args.part_slots);
  Offset base = segment_of(offsets, rows, first);
  for (;;) {
    const Offset row = std::min(base + lane(), rows);
    const Offset begin = std::max(first, offsets[row]);
    const Offset end = row < rows ? std::min(last, offsets[row + 1]) : last;
    for_each_voter(begin < end && !args.in_registers(row), [&](int owner) {
      sum_part<Ring, A, B>(ring, args, base + owner, shuffle(begin, owner), shuffle(end, owner));
    });
    const Offset next = shuffle(end, kWarpSize - 1);
    if (next == last) return;
    base = ballot(begin < end) == 0 ? segment_of(offsets, rows, next) : base + kWarpSize;
  }
}

}  // namespace rig::detail::numeric
