// Sums as the words of kernels/sentinel.hpp.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "kernels/sentinel.hpp"

namespace rig::detail {

template <class T>
AtomicWord<T> word_of_value(const T& value) {
  AtomicWord<T> bits = 0;
  copy_bytes(&bits, &value, sizeof(T));
  return bits;
}

template <class T>
Sum<T> sum_in_word(AtomicWord<T> bits) {
  Sum<T> sum{{}, bits != kSentinel<AtomicWord<T>>};
  copy_bytes(&sum.value, &bits, sizeof(T));
  return sum;
}

/// Folds a term into a word that has one, and returns false if the sum is the sentinel. Where many threads meet,
/// swapping would let one through for each trip to memory. So a thread that loses takes out whatever is there, adds it
/// to its own sum, and tries to put that back: the losers combine in pairs, all at once.
template <class Add>
bool fold_by_exchange(const Add& add, void* slot, const typename Add::Value& term) {
  using T = typename Add::Value;
  using Bits = AtomicWord<T>;
  auto* word = static_cast<Bits*>(slot);
  const auto with = [&](Bits other, const T& own) {
    Sum<T> sum = sum_in_word<T>(other);
    sum.include(add, own);
    return sum.value;
  };
  const Bits seen = *static_cast<volatile Bits*>(word);
  const Bits wanted = word_of_value(with(seen, term));
  if (wanted == kSentinel<Bits>) return false;
  if (wanted == seen || atomic_compare_and_swap(word, seen, wanted) == seen) return true;
  for (T held = term;;) {
    held = with(atomic_exchange(word, kSentinel<Bits>), held);
    if (word_of_value(held) == kSentinel<Bits>) return false;
    if (atomic_compare_and_swap(word, kSentinel<Bits>, word_of_value(held)) == kSentinel<Bits>) return true;
  }
}

}  // namespace rig::detail
