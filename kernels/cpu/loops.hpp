// Turns a body for one item into a loop over a range, behind a signature that names no value type.
// These loops are compiled in the user's file; the library shares the ranges out among threads.
#pragma once

#include <algorithm>

#include "kernels/views.hpp"

namespace rig::detail {

/// `bits` takes the results of a body that returns bool; `begin` is then a multiple of the word size.
using Loop = void (*)(const void* op, const void* args, Offset begin, Offset end, Word* bits);

template <class Test>
void mark_range(Offset begin, Offset end, Word* bits, const Test& test) {
  for (Offset first = begin; first < end; first += kWordBits) {
    Word word = 0;
    for (Offset k = first, last = std::min(end, first + kWordBits); k < last; ++k) word |= test(k) ? bit_of(k) : 0;
    bits[word_of(first)] = word;
  }
}

template <class Op, class Args, auto kBody>
void loop(const void* op, const void* args, Offset begin, Offset end, Word* bits) {
  const Op& typed = *static_cast<const Op*>(op);
  const Args local = *static_cast<const Args*>(args);  // A copy cannot alias the output, so it stays in registers.
  if constexpr (std::is_void_v<decltype(kBody(begin, typed, local))>) {
    for (Offset k = begin; k < end; ++k) kBody(k, typed, local);
  } else {
    mark_range(begin, end, bits, [&](Offset k) { return kBody(k, typed, local); });
  }
}

}  // namespace rig::detail
