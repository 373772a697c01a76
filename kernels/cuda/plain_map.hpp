// operate::map for operands that need no cast and have an entry in every slot.
//
// Mapping   A block takes kPlainItems slots for each of its threads. Without branches between them, all of a thread's
//           loads are in flight together, which one value for each thread is too little for.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/portable/operate.hpp"

namespace rig::detail::plain_map {

template <bool kBroadcasts, class Op, class... Loaded>
typename Op::Result evaluate(Offset slot, const Op& op, const operate::MapArgs& args, const Loaded&... loaded) {
  constexpr int next = sizeof...(Loaded);
  if constexpr (next == Op::arity) {
    return op({}, loaded...);
  } else {
    using T = typename Op::template Operand<next>;
    const Offset place = kBroadcasts ? args.place_in(next, slot) : slot;
    return plain_map::evaluate<kBroadcasts>(slot, op, args, loaded..., fetch<T, T>(args.operands[next], place));
  }
}

template <bool kBroadcasts, class Op>
void map_slots(const Op& op, const operate::MapArgs& args, Offset count) {
  using Z = typename Op::Result;
  const Offset first = block_index() * block_size() * operate::kPlainItems + thread_index();
  const auto slot_of = [&](int k) { return first + Offset{k} * block_size(); };
  Z results[operate::kPlainItems];
  RIG_UNROLL
  for (int k = 0; k < operate::kPlainItems; ++k)
    results[k] = plain_map::evaluate<kBroadcasts>(std::min(slot_of(k), count - 1), op, args);
  RIG_UNROLL
  for (int k = 0; k < operate::kPlainItems; ++k) {
    if (slot_of(k) < count) static_cast<Z*>(args.out.data)[slot_of(k)] = results[k];
  }
}

template <class Op>
void map(const Op& op, const operate::MapArgs& args, Offset count) {
  map_slots<false>(op, args, count);
}

/// With vectors among the operands.
template <class Op>
void broadcast(const Op& op, const operate::MapArgs& args, Offset count) {
  map_slots<true>(op, args, count);
}

}  // namespace rig::detail::plain_map
