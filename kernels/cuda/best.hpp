// The first k entries of each segment in an order.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/ranking_args.hpp"

namespace rig::detail::best {

/// For the whole warp: lane i holds the i-th so far, and an entry that beats the last is inserted.
template <class Op>
void choose_together(const Ranking<Op>& order, const RankingArgs& args, Offset begin, int length, Offset* chosen) {
  using T = typename Ranking<Op>::T;
  const auto k = static_cast<int>(args.k);
  const auto value_at = [&](int item) { return order.value(args.slot(begin + std::min(item, length - 1))); };
  T next = value_at(lane());
  T own = next;
  T last = next;
  int own_item = 0;
  int held = 0;
  for (int first = 0; first < length; first += kWarpSize) {
    const T loaded = next;
    next = value_at(first + kWarpSize + lane());
    for (Word waiting = ballot(first + lane() < length && (held < k || order.beats(loaded, last))); waiting != 0;) {
      const int source = std::countr_zero(waiting);
      const T arriving = shuffle(loaded, source);
      const int place = std::countr_zero(ballot(lane() >= held || order.beats(arriving, own)));
      const T above = shuffle(own, (lane() - 1) & (kWarpSize - 1));
      const int above_item = shuffle(own_item, (lane() - 1) & (kWarpSize - 1));
      if (lane() >= place) {
        own = lane() == place ? arriving : above;
        own_item = lane() == place ? first + source : above_item;
      }
      held = std::min(held + 1, k);
      last = shuffle(own, held - 1);
      waiting &= (waiting - 1) & ballot(held < k || order.beats(loaded, last));
    }
  }
  int earlier = 0;
  for (int other = 0; other < k; ++other) earlier += shuffle(own_item, other) < own_item ? 1 : 0;
  if (lane() < k) chosen[earlier] = args.slot(begin + own_item);
}

/// For one lane: drops the last in the order, or takes the first, whichever takes fewer passes.
template <class Op>
void choose_alone(const Ranking<Op>& order, const RankingArgs& args, Offset begin, int length, Offset* chosen) {
  const auto k = static_cast<int>(args.k);
  const bool drops = length - k < k;
  Word found = 0;
  for (int pass = 0; pass < (drops ? length - k : k); ++pass) {
    int item = std::countr_zero(~found);
    auto extreme = order.value(args.slot(begin + item));
    for (int other = item + 1; other < length; ++other) {
      const auto value = order.value(args.slot(begin + other));
      if (has_bit(&found, other) || order.beats(value, extreme) == drops) continue;
      item = other;
      extreme = value;
    }
    found |= bit_of(item);
  }
  for (int item = 0; item < length; ++item) {
    if (has_bit(&found, item) != drops) *chosen++ = args.slot(begin + item);
  }
}

// by_warps: for a k of up to a warp's lanes.
//
// Mapping   A lane for each segment. It takes a short one alone, and the warp takes the others in turn.
// Cost      In a random order a segment has about k ln(length / k) insertions, and at worst one for each entry.
// Repeats   Always.
template <class Op>
void by_warps(const Op& op, const RankingArgs& args) {
  constexpr int kStepsAlone = 96;
  const Ranking<Op> order{op, args.values};
  const Offset segment = std::min(thread_in_grid(), args.segments);
  const Offset begin = args.starts[segment];
  const auto length = static_cast<int>(args.starts[std::min(segment + 1, args.segments)] - begin);
  const Offset place = args.places[segment];
  const bool alone = length <= kWordBits && std::min(args.k, length - args.k) * length <= kStepsAlone;
  if (alone) choose_alone(order, args, begin, length, args.chosen + place);
  for_each_voter(!alone, [&](int owner) {
    choose_together(order, args, shuffle(begin, owner), shuffle(length, owner), args.chosen + shuffle(place, owner));
  });
}

/// For any k, and each slot: an item of a run finds its place among those of the run beside it by bisection.
template <class Op>
void merge(Offset item, const Op& op, const MergeArgs& args) {
  const Offset row = args.matrix.row_of(item);
  const Offset begin = args.matrix.begin(row);
  const Offset end = args.matrix.end(row);
  const Offset within = (item - begin) & (args.width - 1);
  if (end - begin <= args.k || within >= args.k) return;
  const Ranking<Op> order{op, args.values};
  const Offset beside = std::min(begin + ((item - begin - within) ^ args.width), end);
  const Offset slot = args.from[item];
  const auto precedes = [&](Offset other) { return order.precedes(args.from[other], slot); };
  const Offset place =
      within + partition_point(beside, std::min(beside + std::min(args.width, args.k), end), precedes) - beside;
  if (place < args.k) args.to[std::min(item - within, beside) + place] = slot;
}

}  // namespace rig::detail::best
