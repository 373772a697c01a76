// SpGEMM, numeric phase: the values of A * B at the slots of a given pattern, which may be a mask.
// A and B are the stored types.
//
// Writes    Each slot that has a term, once. Products without a slot are dropped.
// Order     The terms of a slot are summed by rising inner index, by one owner: no atomics, so any monoid works.
// Repeats   Bit for bit.
#pragma once

#include <algorithm>

#include "kernels/cuda/spgemm/factors.hpp"
#include "kernels/cuda/spgemm/row_products.hpp"

namespace rig::detail::spgemm::numeric {

/// Finds a column's place among consecutive slots of one row. Where they are close together, that is its rank in a
/// bitmap. Otherwise their span is cut into equal buckets, and a bucket is bisected. Each way takes 8 bytes of shared
/// memory for each of `capacity` slots.
class Places {
 public:
  static constexpr int kNone = -1;

  Places(unsigned char* memory, int capacity, const Column* columns, int count)
      : words_(reinterpret_cast<Word*>(memory)),
        firsts_(reinterpret_cast<std::uint16_t*>(words_ + capacity)),
        low_(columns[0]),
        span_(columns[count - 1] - low_),
        last_(count - 1),
        bitmap_(span_ < static_cast<Word>(capacity) * kWordBits),
        shift_(std::countl_zero(static_cast<Word>(2 * capacity - 1)) - std::countl_zero(span_)) {
    if (bitmap_) fill_bitmap(columns);
    else fill_buckets(columns);
    warp_sync();
  }

  /// The searches advance together, so that their loads overlap.
  template <class Stretch>
  void find(const Stretch (&stretches)[kInFlight], int (&places)[kInFlight]) const {
    const auto distance = [&](int k) { return static_cast<Word>(stretches[k].column - low_); };
    if (bitmap_) {
      RIG_UNROLL
      for (int k = 0; k < kInFlight; ++k) places[k] = rank_in_bitmap(distance(k));
      return;
    }
    // An empty bucket has any start, from which nothing is found.
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k)
      places[k] = std::min<int>(firsts_[std::min(distance(k), span_) >> shift_], last_);
    RIG_ROLLED
    for (int step = first_step_; step > 0; step /= 2) {
      RIG_UNROLL
      for (int k = 0; k < kInFlight; ++k) {
        const int probe = std::min(places[k] + step, last_);
        if (words_[probe] <= distance(k)) places[k] = probe;
      }
    }
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) places[k] = words_[places[k]] == distance(k) ? places[k] : kNone;
  }

 private:
  [[nodiscard]] int rank_in_bitmap(Word distance) const {
    const Word at = std::min(distance, span_) / kWordBits;
    const int rank = firsts_[at] + std::popcount(words_[at] & (bit_of(distance) - 1));
    return distance <= span_ && (words_[at] & bit_of(distance)) != 0 ? rank : kNone;
  }

  /// Calls store(k, distance) for each slot, and gives `firsts_` the first slot of each group of 2^shift columns.
  template <class Store>
  void enter(const Column* columns, int shift, const Store& store) {
    for (int base = lane(); base <= last_; base += kInFlight * kWarpSize) {
      Word own[kInFlight];
      Word previous[kInFlight];
      RIG_UNROLL
      for (int j = 0; j < kInFlight; ++j) {
        const int k = std::min(base + j * kWarpSize, last_);
        own[j] = columns[k] - low_;
        previous[j] = k == 0 ? ~Word{0} : columns[k - 1] - low_;
      }
      RIG_UNROLL
      for (int j = 0; j < kInFlight; ++j) {
        const int k = base + j * kWarpSize;
        if (k > last_) break;
        store(k, own[j]);
        if (own[j] >> shift != previous[j] >> shift) firsts_[own[j] >> shift] = static_cast<std::uint16_t>(k);
      }
    }
  }

  void fill_bitmap(const Column* columns) {
    for (Word k = lane(); k <= span_ / kWordBits; k += kWarpSize) words_[k] = 0;
    warp_sync();
    enter(columns, 5, [&](int, Word distance) { set_bit(words_, distance); });
  }

  /// `words_` gets each column's distance from the lowest.
  void fill_buckets(const Column* columns) {
    enter(columns, shift_, [&](int k, Word distance) { words_[k] = distance; });
    warp_sync();
    Word depths = 0;
    for (int k = lane(); k <= last_; k += kWarpSize) depths |= k - firsts_[words_[k] >> shift_];
    depths = warp_or(depths);
    first_step_ = depths == 0 ? 0 : 1 << (kWordBits - 1 - std::countl_zero(depths));
  }

  Word* words_;
  std::uint16_t* firsts_;
  Column low_;
  Word span_;
  int last_;
  bool bitmap_;
  int shift_;  // From a distance to its bucket.
  int first_step_ = 0;
};

/// Sums the slots [begin, end) of one row in shared memory.
template <class Semiring, class A, class B, class Slot>
void sum_part(const Semiring& semiring, const NumericArgs& args, Offset row, Offset begin, Offset end) {
  using T = typename Semiring::Result;
  auto* sums = reinterpret_cast<T*>(shared_memory());
  auto* started = reinterpret_cast<bool*>(sums + args.part_slots);
  const int count = static_cast<int>(end - begin);
  const Column* columns = args.result.indices + begin;
  warp_sync();
  for (int k = lane(); 4 * k < count; k += kWarpSize) reinterpret_cast<Word*>(started)[k] = 0;
  const Places places(reinterpret_cast<unsigned char*>(started + args.part_slots), args.part_slots, columns, count);

  const ColumnRange range{begin > args.result.offsets[row] ? columns[0] : 0,
                          end < args.result.offsets[row + 1] ? columns[count - 1] : kNoColumn};
  const Factors<Semiring, A, B> factors{semiring, args, row};
  const auto add_stretch = [&](const auto& stretch, int place) {
    const auto add = [&](const T& term) {
      sums[place] = started[place] ? semiring.add(sums[place], term) : term;
      started[place] = true;
    };
    const int last_turn = std::popcount(stretch.run_ends << 1);
    if (last_turn == 0) {
      if (place != Places::kNone) add(factors.term(stretch));
      warp_sync();
      return;
    }
    if (ballot(place != Places::kNone) == 0) return;
    T term{};
    if (place != Places::kNone) term = factors.term(stretch);
    // Runs may meet in a slot, so they take turns.
    const int own_turn = place == Places::kNone ? -1 : std::popcount(stretch.run_ends & lanes_below());
    RIG_ROLLED
    for (int turn = 0; turn <= last_turn; ++turn) {
      if (turn == own_turn) add(term);
      warp_sync();
    }
  };
  const RowProducts products{args.left.structure, args.right.structure, Entries::of(args.left.structure, row), range,
                             args.limits};
  for_each_stretch<Slot>(products, {}, factors, [&](const auto& stretches) {
    int found[kInFlight];
    places.find(stretches, found);
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) add_stretch(stretches[k], found[k]);
  });

  for (int k = lane(); k < count; k += kWarpSize) {
    if (!started[k]) continue;
    static_cast<T*>(args.values)[begin + k] = sums[k];
    if (args.alive != nullptr) set_bit(args.alive, begin + k);
  }
}

/// segment_of by a whole warp, which narrows the search 32 times in a step.
inline Offset row_of_slot(const Offset* offsets, Offset rows, Offset slot) {
  Offset row = 0;
  for (int shift = (kWordBits - 1 - std::countl_zero(static_cast<Word>(rows))) / 5 * 5; shift >= 0; shift -= 5) {
    const Offset probe = row + (Offset{lane()} << shift);
    row += Offset{std::popcount(ballot(probe < rows && offsets[probe] <= slot)) - 1} << shift;
  }
  return row;
}

// parts: every row that by_merging::rows and by_sorting::rows leave.
//
// Mapping   A block of one warp takes part_slots consecutive slots, row by row. A row that fits in a part goes whole to
//           the one in which it starts. A longer one is shared out, and each warp bisects the rows of B for its
//           columns.
// Requires  part_bytes() of shared memory.
// Cost      O(products), plus a bisection for each entry of A in each part of a row that is cut.
template <class Semiring, class A, class B, class Slot>
void parts(const Semiring& semiring, const NumericArgs& args) {
  const Offset* offsets = args.result.offsets;
  const Offset rows = args.result.rows.extent;
  const Offset first = block_index() * args.part_slots;
  const Offset last = std::min(args.slots, first + args.part_slots);
  Offset base = row_of_slot(offsets, rows, first);
  for (;;) {
    const Offset row = std::min(base + lane(), rows);
    const Offset row_begin = offsets[row];
    const Offset row_end = offsets[std::min(row + 1, rows)];
    const bool whole = row_end - row_begin <= args.part_slots;
    const Offset begin = std::max(first, row_begin);
    const Offset end = whole ? row_end : std::min(last, row_end);
    const bool overlaps = begin < std::min(last, row_end);
    for_each_voter(overlaps && (!whole || row_begin >= first) && !args.is_summed(row), [&](int owner) {
      sum_part<Semiring, A, B, Slot>(semiring, args, base + owner, shuffle(begin, owner), shuffle(end, owner));
    });
    const Offset next = shuffle(row_end, kWarpSize - 1);
    if (next >= last) return;
    base = ballot(overlaps) == 0 ? row_of_slot(offsets, rows, next) : base + kWarpSize;
  }
}

}  // namespace rig::detail::spgemm::numeric
