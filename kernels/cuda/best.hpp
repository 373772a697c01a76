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
  // The k-th of the lanes' own best values is a bar that few others reach.
  T own = value_at(lane());
  for (int item = lane() + kWarpSize; item < length; item += kWarpSize) {
    const T value = value_at(item);
    if (order.beats(value, own)) own = value;
  }
  T bar = own;
  Word left = ~Word{0};
  const bool has_bar = length > kWarpSize;
  for (int wanted = k; has_bar;) {  // Quickselect over the lanes.
    const int pivot = std::countr_zero(left);
    bar = shuffle(own, pivot);
    const Word better = ballot(order.beats(own, bar)) & left & ~bit_of(pivot);
    const Word worse = ballot(order.beats(bar, own)) & left & ~better & ~bit_of(pivot);
    if (std::popcount(better) >= wanted) left = better;
    else if (wanted -= std::popcount(left & ~worse); wanted > 0) left = worse;
    else break;
  }

  T next = value_at(lane());
  T last = next;
  int own_item = 0;
  int held = 0;
  for (int first = 0; first < length; first += kWarpSize) {
    const T loaded = next;
    next = value_at(first + kWarpSize + lane());
    const bool reaches = !has_bar || !order.beats(bar, loaded);
    for (Word waiting = ballot(first + lane() < length && reaches && (held < k || order.beats(loaded, last)));
         waiting != 0;) {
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
  if (held < k) own_item = lane();  // Only under an operator that is no order.
  int earlier = 0;
  for (int other = 0; other < k; ++other) earlier += shuffle(own_item, other) < own_item ? 1 : 0;
  if (lane() < k) chosen[earlier] = slot_of(own_item);
}

/// A row past the last is empty.
struct RankedRow {
  Offset begin;
  int length;
  Offset* chosen;

  RankedRow(const RankingArgs& args, Offset row)
      : begin(args.matrix.offsets[std::min(row, args.matrix.rows.extent)]),
        length(static_cast<int>(args.matrix.offsets[std::min(row + 1, args.matrix.rows.extent)] - begin)),
        chosen(args.chosen + args.places[std::min(row, args.matrix.rows.extent)]) {}
};

template <class T>
struct Shared {
  alignas(T) unsigned char values[kRankingThreads / kWarpSize][4608];  // For each warp.
  std::uint8_t listed[kRankingThreads];
  int alone;
  int together;
  int started;
};

/// For the whole warp, whose lanes have neighbouring rows. The values of a lane's row: in shared memory, if all fit.
template <class Op, class T = typename Ranking<Op>::T>
const T* staged(const Ranking<Op>& order, const RankedRow& row, Shared<T>& shared) {
  constexpr int kRoom = sizeof(shared.values[0]) / sizeof(T);
  if constexpr (kRoom >= kWarpSize) {
    const Offset first = shuffle(row.begin, 0);
    if (const Offset span = shuffle(row.begin + row.length, kWarpSize - 1) - first; span <= kRoom) {
      T* const copy = reinterpret_cast<T*>(shared.values[thread_index() / kWarpSize]);
      for (int item = lane(); item < span; item += kWarpSize) copy[item] = order.value(first + item);
      warp_sync();
      return copy + (row.begin - first);
    }
  }
  return &order.value(row.begin);
}

/// For one lane, and a k of at most kMost. One pass finds the k-th value, and another lists the slots that reach it.
template <int kMost, class Op, class T>
void choose_alone(const Ranking<Op>& order, int k, const T* values, const RankedRow& row) {
  const int length = row.length;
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
    row.chosen[k - wanted--] = row.begin + item;
  }
}

/// For the whole warp. Of the tiles that lie within the row, it looks only at what was chosen in them.
template <class Op>
void choose_past_tiles(const Ranking<Op>& order, const RankingArgs& args, const RankedRow& row) {
  const auto k = static_cast<int>(args.k);
  const Offset first_tile = (row.begin + (Offset{1} << args.tile_shift) - 1) >> args.tile_shift;
  const auto tiles = static_cast<int>(std::max<Offset>(((row.begin + row.length) >> args.tile_shift) - first_tile, 0));
  if (tiles == 0) {
    choose_together(order, k, row.length, [&](int item) { return row.begin + item; }, row.chosen);
    return;
  }
  const auto head = static_cast<int>((first_tile << args.tile_shift) - row.begin);
  const int skipped = (tiles << args.tile_shift) - tiles * k;
  const auto slot_of = [&](int item) {
    if (item >= head && item < head + tiles * k) return args.of_tiles[first_tile * k + item - head];
    return row.begin + item + (item < head ? 0 : skipped);
  };
  choose_together(order, k, row.length - skipped, slot_of, row.chosen);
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
//           memory if they fit. The block's warps take the others, each as it becomes free.
// Cost      Two passes over a row. In a random order the warp makes few more than k insertions, and at worst one
//           for each entry.
// Repeats   Always.
template <class Op>
void of_rows(const Op& op, const RankingArgs& args) {
  using T = typename Ranking<Op>::T;
  constexpr int kMostAlone = sizeof(T) <= 16 ? 8 : 1;
  constexpr int kLongestAlone = 64;
  const Ranking<Op> order{op, args.values};
  const auto k = static_cast<int>(args.k);
  const Offset first_row = thread_in_grid() - thread_index();
  const RankedRow own(args, thread_in_grid());
  const bool is_alone = own.length > k && own.length <= kLongestAlone && k <= kMostAlone;
  for (int item = 0; own.length <= k && item < own.length; ++item) own.chosen[item] = own.begin + item;

  // The rows for a lane are listed from the front, and those for a warp from the back.
  const bool is_together = own.length > k && !is_alone;
  auto& shared = block_storage<Shared<T>>();
  if (thread_index() == 0) shared.alone = shared.together = shared.started = 0;
  block_sync();
  const int front = reserve_place(is_alone, &shared.alone);
  const int back = kRankingThreads - 1 - reserve_place(is_together, &shared.together);
  if (is_alone || is_together) shared.listed[is_alone ? front : back] = static_cast<std::uint8_t>(thread_index());
  block_sync();

  // Where few rows are for a lane, they go to the block's first lanes, and leave the other warps free.
  const int alone = shared.alone;
  const bool are_few = 2 * alone <= block_size();
  const bool has_row = are_few ? thread_index() < alone : is_alone;
  const RankedRow taken = are_few && has_row ? RankedRow(args, first_row + shared.listed[thread_index()]) : own;
  const T* values = are_few ? &order.value(taken.begin) : staged(order, own, shared);
  if (has_row && k == 1) choose_alone<1>(order, k, values, taken);
  else if (has_row) choose_alone<kMostAlone>(order, k, values, taken);

  while (shared.together > 0) {
    const int turn = shuffle(lane() == 0 ? atomic_add(&shared.started, 1) : 0, 0);
    if (turn >= shared.together) break;
    choose_past_tiles(order, args, RankedRow(args, first_row + shared.listed[kRankingThreads - 1 - turn]));
  }
}

/// For any k, and each slot: an item of a run finds its place among those of the run beside it by bisection.
template <class Op>
void merge(Offset item, const Op& op, const MergeArgs& args) {
  const Offset row = args.matrix.row_of(item);
  const Offset begin = args.matrix.begin(row);
  const Offset end = args.matrix.end(row);
  const Offset within = (item - begin) & (args.width - 1);
  if (end - begin <= args.spared || within >= args.k) return;
  const Ranking<Op> order{op, args.values};
  const Offset beside = std::min(begin + ((item - begin - within) ^ args.width), end);
  const Offset slot = args.from[item];
  const auto precedes = [&](Offset other) { return order.precedes(args.from[other], slot); };
  const Offset place =
      within + partition_point(beside, std::min(beside + std::min(args.width, args.k), end), precedes) - beside;
  if (place < args.k) args.to[std::min(item - within, beside) + place] = slot;
}

}  // namespace rig::detail::best
