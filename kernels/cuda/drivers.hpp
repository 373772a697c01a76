// Runs a portable body over its items with a grid of any size. graphblas/runtime/kernel.cpp writes the calls.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "semirings/call.hpp"

namespace rig::detail {

template <class Function, int kIndex>
struct ParameterOf;
template <class Result, class... Parameters, int kIndex>
struct ParameterOf<Result (*)(Parameters...), kIndex> : Nth<kIndex, std::remove_cvref_t<Parameters>...> {};

template <class Function, int kIndex>
using Parameter = typename ParameterOf<Function, kIndex>::type;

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
