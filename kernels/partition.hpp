// How a dimension is divided among the ranks of a distributed context.
#pragma once

#include <algorithm>

#include "kernels/values.hpp"

namespace rig::detail {

/// Consecutive indices or items.
struct Range {
  Index first;
  Index size;

  [[nodiscard]] constexpr Index end() const { return first + size; }
  [[nodiscard]] constexpr bool contains(Index index) const { return index >= first && index < end(); }
};

/// Each rank owns one range, in the order of the ranks. The first ones own one index more than the others.
struct Partition {
  Index size;
  Index ranks;

  [[nodiscard]] constexpr Index first(Index rank) const { return rank * (size / ranks) + std::min(rank, size % ranks); }
  [[nodiscard]] constexpr Range range(Index rank) const { return {first(rank), first(rank + 1) - first(rank)}; }
  [[nodiscard]] constexpr Index owner(Index index) const {
    const Index longer = size % ranks;
    return index < first(longer) ? index / (size / ranks + 1) : (index - longer) / (size / ranks);
  }
};

}  // namespace rig::detail
