// One round of sweep: each item of the round sums what the items of earlier turns send it.
//
// Mapping   A group of lanes for each item. The whole warp takes those whose rows are long for a group, and the block
//           the hubs.
// Repeats   Bit for bit.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/sweep_args.hpp"

namespace rig::detail::sweeping {

inline constexpr int kInFlight = 4;

/// The sum over the edges first, first + stride, ...
template <class Semiring, class A>
Sum<typename Semiring::Result> receive(const Semiring& semiring, const SweepArgs& args, const SweptItem& target,
                                       Offset first, int stride) {
  Sum<typename Semiring::Result> sum{};
  for (; first < target.length; first += Offset{kInFlight} * stride) {
    const auto edge = [&](int k) { return first + Offset{k} * stride; };
    Column sources[kInFlight];
    bool sends[kInFlight];
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k)
      sources[k] = args.in.structure.indices[target.begin + std::min<Offset>(edge(k), target.length - 1)];
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k)
      sends[k] = args.turns[target.item_of(sources[k])] < target.turn && edge(k) < target.length;
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) sends[k] = sends[k] && args.present[target.item_of(sources[k])];
    Sum<typename Semiring::Result> terms[kInFlight] = {};
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      if (!sends[k]) continue;
      const auto value = fetch<typename Semiring::Left, A>(args.in.values, target.begin + edge(k));
      terms[k] = {target.term(semiring, args, value, sources[k]), true};
    }
    RIG_UNROLL
    for (const auto& term : terms) sum.include(semiring.add, term);
  }
  return sum;
}

/// For the whole block. It returns the sum of the item that a thread brings, if it brings one.
template <class Semiring, class A>
Sum<typename Semiring::Result> receive_at_hubs(const Semiring& semiring, const SweepArgs& args, bool brings) {
  using Total = Sum<typename Semiring::Result>;
  struct Shared {
    Word bringers[kSweepThreads / kWarpSize];
    Total passed;
  };
  auto& [bringers, passed] = block_storage<Shared>();
  const int warp = thread_index() / kWarpSize;
  if (const Word lanes = ballot(brings); lane() == 0) bringers[warp] = lanes;
  block_sync();
  Total own{};
  for (int word = 0; word < kSweepThreads / kWarpSize; ++word) {
    for (Word rest = bringers[word]; rest != 0; rest &= rest - 1) {
      const int bringer = word * kWarpSize + std::countr_zero(rest);
      const SweptItem hub = SweptItem::of(args, (thread_in_grid() - thread_index() + bringer) / args.lanes);
      const Total sum =
          sum_across(receive<Semiring, A>(semiring, args, hub, thread_index(), kSweepThreads), semiring.add);
      for (int turn = 0; turn < kSweepThreads / kWarpSize; ++turn) {
        if (thread_index() == turn * kWarpSize) passed = sum;
        block_sync();
        if (thread_index() == bringer) own.include(semiring.add, passed);
        block_sync();
      }
    }
  }
  return own;
}

template <class Semiring, class A>
void round(const Semiring& semiring, const SweepArgs& args) {
  constexpr int kEdgesPerLane = 16;
  const Offset k = thread_in_grid() >> std::countr_zero(static_cast<Word>(args.lanes));
  const int member = lane() & (args.lanes - 1);
  const SweptItem target = k < args.count ? SweptItem::of(args, k) : SweptItem{};
  const bool is_long = target.length > kEdgesPerLane * args.lanes;
  auto sum = sum_across(receive<Semiring, A>(semiring, args, target, is_long ? target.length : member, args.lanes),
                        semiring.add, args.lanes);
  const bool is_hub = is_long && target.length > args.hub_edges;
  for_each_voter(is_long && !is_hub && member == 0, [&](int owner) {
    const auto whole =
        sum_across(receive<Semiring, A>(semiring, args, shuffle(target, owner), lane(), kWarpSize), semiring.add);
    if (lane() == owner) sum = whole;
  });
  if (args.has_hubs) sum.include(semiring.add, receive_at_hubs<Semiring, A>(semiring, args, is_hub && member == 0));
  if (member == 0) target.finish(semiring.add, args, sum);
}

}  // namespace rig::detail::sweeping
