// A scan of a few thousand items in one launch. CUB's takes two launches and scratch memory, which is most of the time
// of a small operation.
//
// Mapping   One block; each thread takes consecutive items.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"

namespace rig::detail::scan {

/// Sets each of `count` items to the sum of those before it. Given `words`, the terms are their numbers of set bits
/// instead. The last term is never read.
inline void small(Offset* items, Offset count, const Word* words) {
  const Offset share = divide_up(count, block_size());
  const Offset begin = std::min(count, share * thread_index());
  const Offset end = std::min(count, begin + share);
  const auto term = [&](Offset k) -> Offset {
    if (k + 1 == count) return 0;
    return words == nullptr ? items[k] : std::popcount(words[k]);
  };
  Offset own = 0;
  for (Offset k = begin; k < end; ++k) own += term(k);
  Offset sum = block_prefix(own).before;
  for (Offset k = begin; k < end; ++k) {
    const Offset next = sum + term(k);
    items[k] = sum;
    sum = next;
  }
}

}  // namespace rig::detail::scan
