// operate::map for operands that need no cast and have an entry in every slot.
//
// Mapping   A warp takes a stretch, with a few slots for each lane. Without branches between them, all of a thread's
//           loads are in flight together, which one value for each thread is too little for.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/portable/operate.hpp"

namespace rig::detail::plain_map {

/// Where the operands have their values for a slot.
struct Places {
  Offset first;  // Of the warp.
  int item;
  Column row;
  Column column;
};

template <bool kBroadcasts, class Op, class... Loaded>
typename Op::Result evaluate(Places at, const Op& op, const operate::MapArgs& args, const Loaded&... loaded) {
  constexpr int next = sizeof...(Loaded);
  if constexpr (next == Op::arity) {
    return op({}, loaded...);
  } else {
    using T = typename Op::template Operand<next>;
    const bool by_row = kBroadcasts && has_bit(&args.by_row, next);
    const bool by_column = kBroadcasts && has_bit(&args.by_column, next);
    const ValuesView& values = args.operands[next];
    T value{};
    if constexpr (!std::is_same_v<T, Ignored>) {
      const int place = by_row ? at.row : by_column ? at.column : at.item;
      value = (&values.at<T>(by_row || by_column ? 0 : at.first))[place & static_cast<int>(values.slot_mask)];
    }
    return plain_map::evaluate<kBroadcasts>(at, op, args, loaded..., value);
  }
}

template <bool kBroadcasts, class Op>
void map_slots(const Op& op, const operate::MapArgs& args, Offset count) {
  using Z = typename Op::Result;
  constexpr int kItems = kBroadcasts ? operate::kBroadcastItems : operate::kPlainItems;
  const Offset first = (thread_in_grid() - lane()) * kItems;
  if (first >= count) return;
  const auto last = static_cast<int>(std::min<Offset>(count - first, Offset{kItems} * kWarpSize)) - 1;
  const auto item_of = [&](int k) { return k * kWarpSize + lane(); };
  const StructureView& matrix = args.result.structure;
  Places places[kItems];
  RIG_UNROLL
  for (int k = 0; k < kItems; ++k) places[k] = {first, std::min(item_of(k), last), 0, 0};
  if (kBroadcasts && args.by_row != 0) {
    const RowIndexView index = matrix.row_index;
    const Word own = lane() <= last / kWordBits ? index.heads.words[word_of(first) + lane()] : 0;
    auto begun = static_cast<Column>(index.heads.before[word_of(first)]);
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k) {
      const Word heads = shuffle_word(own, k);
      places[k].row = index.rows[begun + std::popcount(heads << (kWordBits - 1 - lane())) - 1];
      begun += std::popcount(heads);
    }
  }
  if (kBroadcasts && args.by_column != 0) {
    RIG_UNROLL
    for (Places& at : places) at.column = load_once(matrix.indices + first + at.item);
  }
  Z results[kItems];
  RIG_UNROLL
  for (int k = 0; k < kItems; ++k) results[k] = plain_map::evaluate<kBroadcasts>(places[k], op, args);
  RIG_UNROLL
  for (int k = 0; k < kItems; ++k) {
    if (item_of(k) <= last) static_cast<Z*>(args.out.data)[first + item_of(k)] = results[k];
  }
}

template <class Op>
void map(const Op& op, const operate::MapArgs& args, Offset count) {
  map_slots<false>(op, args, count);
}

/// With vectors among the operands. The matrix is sparse and, if a vector goes by row, has its row index.
template <class Op>
void broadcast(const Op& op, const operate::MapArgs& args, Offset count) {
  map_slots<true>(op, args, count);
}

}  // namespace rig::detail::plain_map
