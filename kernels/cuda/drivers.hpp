// Runs a portable body over its items with a grid of any size. graphblas/runtime/kernel.cpp writes the calls.
#pragma once

#include <type_traits>

#include "kernels/cuda/warp.hpp"

namespace rig::detail {

template <class T>
using Passed = T;

/// Whether a function takes just the types that the host passes to it.
template <class Function, class... Given>
inline constexpr bool takes = false;
template <class Result, class... Parameters, class... Given>
inline constexpr bool takes<Result (*)(Parameters...), Given...> =
    std::is_same_v<void(std::remove_cvref_t<Parameters>...), void(Given...)>;

template <class Body>
void drive_for_each(Offset count, const Body& body) {
  for (Offset item = thread_in_grid(); item < count; item += grid_size()) body(item);
}

template <class Body>
void drive_mark(Offset count, Word* bits, const Body& body) {
  for (Offset item = thread_in_grid(); item - lane() <= count; item += grid_size()) {
    const Word word = ballot(item < count && body(item));
    if (lane() == 0) bits[word_of(item)] = word;
  }
}

template <class Body>
void drive_tally(Offset count, Offset* total, const Body& body) {
  Offset sum = 0;
  drive_for_each(count, [&](Offset item) { sum += body(item); });
  for (int width = 1; width < kWarpSize; width *= 2) sum += shuffle(sum, lane() ^ width);
  if (lane() == 0 && sum != 0) atomic_add(total, sum);
}

}  // namespace rig::detail
