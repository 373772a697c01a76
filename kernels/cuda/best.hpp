// The first k entries of each row in an order.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/ranking_args.hpp"

namespace rig::detail::best {

/// For the whole warp: lane i holds the i-th so far, and an entry that beats the last is inserted. There are at least k
/// candidates, and slot_of gives their slots in rising order.
template <class Op, class SlotOf>
void choose_together(const Ranking<Op>& order, int k, int length, const SlotOf& slot_of, Offset* chosen) {
  using T = typename Ranking<Op>::T;
  const auto value_at = [&](int item) { return order.value(slot_of(std::min(item, length - 1))); };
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
  if (lane() < k) chosen[earlier] = slot_of(own_item);
}

/// For one lane, and a k of at most kMost. One pass finds the k-th value, and another lists the slots that reach it.
template <int kMost, class Op, class T>
void choose_alone(const Ranking<Op>& order, int k, const T* values, int length, Offset begin, Offset* chosen) {
  T best[kMost] = {};
  int held = 0;
  T bar = values[0];
  for (int item = 0; item < length; ++item) {
    T carried = values[item];
    if (order.is_nan(carried)) {
      bar = carried;
      continue;
    }
    RIG_UNROLL
    for (int place = 0; place < kMost; ++place) {
      const bool displaces = place >= held || cast<bool>(order.op({}, carried, best[place]));
      const T before = best[place];
      best[place] = displaces ? carried : before;
      carried = displaces ? before : carried;
    }
    ++held;
  }
  int ties = k;
  RIG_UNROLL
  for (int place = 0; place < kMost; ++place) bar = place == k - 1 && place < held ? best[place] : bar;
  RIG_UNROLL
  for (int place = 0; place < kMost; ++place)
    ties -= place < std::min(held, k) && order.beats(best[place], bar) ? 1 : 0;
  for (int item = 0, wanted = k; wanted > 0; ++item) {
    const T value = values[item];
    // The first test also fills the list under an operator that is no order.
    if (length - item > wanted && !order.beats(value, bar) && (order.beats(bar, value) || ties-- <= 0)) continue;
    chosen[k - wanted--] = begin + item;
  }
}

// of_tiles: the first step for long rows, where k is at most a warp's lanes.
//
// Mapping   A warp for each whole tile.
template <class Op>
void of_tiles(const Op& op, const RankingArgs& args) {
  const Offset tile = thread_in_grid() / kWarpSize;
  const Offset first = tile << args.tile_shift;
  const int size = 1 << args.tile_shift;
  if (first + size > args.matrix.begin(args.matrix.rows.extent) ||
      first + size > args.matrix.end(args.matrix.row_of(first)))
    return;
  choose_together(
      Ranking<Op>{op, args.values}, static_cast<int>(args.k), size, [=](int item) { return first + item; },
      args.of_tiles + tile * args.k);
}

// of_rows: the second.
//
// Mapping   A lane for each row. With a small k it takes a short row alone, from a copy of the warp's values in shared
//           memory if they fit. The warp takes the others in turn.
// Cost      In a random order the warp makes about k ln(length / k) insertions, and at worst one for each entry.
// Repeats   Always.
template <class Op>
void of_rows(const Op& op, const RankingArgs& args) {
  using T = typename Ranking<Op>::T;
  constexpr int kMostAlone = sizeof(T) <= 16 ? 8 : 1;
  constexpr int kLongestAlone = 64;
  constexpr int kStaged = 4608 / sizeof(T) + 1;
  const Ranking<Op> order{op, args.values};
  const auto k = static_cast<int>(args.k);
  const Offset row = std::min(thread_in_grid(), args.matrix.rows.extent);
  const Offset begin = args.matrix.offsets[row];
  const Offset end = args.matrix.offsets[std::min(row + 1, args.matrix.rows.extent)];
  const auto length = static_cast<int>(end - begin);
  Offset* const chosen = args.chosen + args.places[row];
  const bool is_alone = length > k && length <= kLongestAlone && k <= kMostAlone;

  const T* values = &order.value(begin);
  const Offset first = shuffle(begin, 0);
  if (const Offset span = shuffle(end, kWarpSize - 1) - first;
      sizeof(T) <= 16 && span <= kStaged && ballot(is_alone) != 0) {
    T* const staged =
        block_storage<T[kRankingThreads / kWarpSize][sizeof(T) <= 16 ? kStaged : 1]>()[thread_index() / kWarpSize];
    for (int item = lane(); item < span; item += kWarpSize) staged[item] = order.value(first + item);
    warp_sync();
    values = staged + (begin - first);
  }
  for (int item = 0; length <= k && item < length; ++item) chosen[item] = begin + item;
  if (is_alone && k == 1) choose_alone<1>(order, k, values, length, begin, chosen);
  else if (is_alone) choose_alone<kMostAlone>(order, k, values, length, begin, chosen);

  for_each_voter(length > k && !is_alone, [&](int owner) {
    const Offset from = shuffle(begin, owner);
    const Offset to = shuffle(end, owner);
    const Offset first_tile = (from + (Offset{1} << args.tile_shift) - 1) >> args.tile_shift;
    const auto tiles = static_cast<int>(std::max<Offset>((to >> args.tile_shift) - first_tile, 0));
    const auto head = static_cast<int>((first_tile << args.tile_shift) - from);
    const int skipped = (tiles << args.tile_shift) - tiles * k;
    const auto slot_of = [&](int item) {
      if (item >= head && item < head + tiles * k) return args.of_tiles[first_tile * k + item - head];
      return from + item + (item < head ? 0 : skipped);
    };
    choose_together(order, k, static_cast<int>(to - from) - skipped, slot_of, shuffle(chosen, owner));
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
