// reduce: the sum of each chunk of an array.
//
// Mapping   One block per chunk; its threads stride over it.
// Writes    The chunk's sum, if it has a term, and whether it has.
// Repeats   Bit for bit: the tree is fixed.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::reduce {

template <class Add, class Stored>
void chunks(const Add& add, const ReduceArgs& args) {
  using T = typename Add::Value;
  constexpr int kInFlight = 4;
  constexpr int kMostWarps = 8;
  const Offset end = args.end_of(block_index());
  Sum<T> sum{};
  for (Offset first = block_index() * args.chunk + thread_index(); first < end && !sum.finished(add);
       first += Offset{kInFlight} * block_size()) {
    Sum<T> loaded[kInFlight] = {};
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      const Offset slot = first + Offset{k} * block_size();
      if (slot < end && args.has(slot)) loaded[k] = {fetch<T, Stored>(args.values, slot), true};
    }
    RIG_UNROLL
    for (const Sum<T>& term : loaded) sum.include(add, term);
  }

  auto& warp_sums = block_storage<Sum<T>[kMostWarps]>();
  sum = sum_across(sum, add);
  if (lane() == 0) warp_sums[thread_index() / kWarpSize] = sum;
  block_sync();
  if (thread_index() != 0) return;
  for (int warp = 1; warp < block_size() / kWarpSize; ++warp) sum.include(add, warp_sums[warp]);
  if (sum.exists) static_cast<T*>(args.sums)[block_index()] = sum.value;
  args.sum_exists[block_index()] = sum.exists ? 1 : 0;
}

}  // namespace rig::detail::reduce
