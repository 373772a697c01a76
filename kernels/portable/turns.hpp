// The passes before and after the rounds of sweep. Both operands are dense, on the same axes.
#pragma once

#include "kernels/sweep_args.hpp"

namespace rig::detail::turns {

/// Lists an item that has a turn, as a key with the turn, less the lowest, in its high half.
inline void prepare(Offset item, RanksView ordered, ValuesView order, const Word* given, Offset lowest,
                    std::int32_t* turns, bool* present, Key* keys) {
  present[item] = has_bit(given, item);
  turns[item] = ordered.has(item) ? load<std::int32_t>(order, item) : kNoTurn;
  if (ordered.has(item))
    keys[ordered.rank(item)] = static_cast<Key>(turns[item] - lowest) << 32U | static_cast<Key>(item);
}

inline constexpr Offset kBias = Offset{1} << 31;

/// Raises zeroed bounds to kBias plus the highest turn, and kBias less the lowest, of every `stride`th item.
inline void bound(Offset first, Offset stride, Offset items, const Word* ordered, ValuesView order, Offset* bounds) {
  Offset highest = 0;
  Offset lowest = 0;
  for (Offset item = first; item < items; item += stride) {
    if (!has_bit(ordered, item)) continue;
    highest = std::max(highest, kBias + load<std::int32_t>(order, item));
    lowest = std::max(lowest, kBias - load<std::int32_t>(order, item));
  }
  raise_to(bounds[0], highest);
  raise_to(bounds[1], lowest);
}

inline bool is_present(Offset item, const bool* present) { return present[item]; }

}  // namespace rig::detail::turns
