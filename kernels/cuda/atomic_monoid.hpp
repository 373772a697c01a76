// Folds a term into memory that other threads fold into too, for any monoid on values of at most 8 bytes.
#pragma once

#include <algorithm>
#include <atomic>

#include "kernels/cuda/warp.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail {

/// Returns what the slot held just before. `slot` is 4 bytes wide for a value of up to 4, and otherwise 8.
/// Without `backs_off` it tries again at once, which suits a monoid under which most terms change nothing.
template <class Add>
typename Add::Value fold_by_swapping(const Add& add, void* slot, const typename Add::Value& term,
                                     bool backs_off = true) {
  using T = typename Add::Value;
  using Bits = std::conditional_t<sizeof(T) <= 4, std::uint32_t, std::uint64_t>;
  constexpr unsigned kLongestWait = 1U << 17;
  const std::atomic_ref<Bits> shared(*static_cast<Bits*>(slot));
  Bits seen = shared.load(std::memory_order_relaxed);
  for (unsigned wait = 16;; wait = std::min(2 * wait, kLongestWait)) {
    T old = term;
    copy_bytes(&old, &seen, sizeof(T));
    const T sum = add(old, term);
    Bits wanted = seen;
    copy_bytes(&wanted, &sum, sizeof(T));
    if (wanted == seen || shared.compare_exchange_weak(seen, wanted, std::memory_order_relaxed)) return old;
    if (!backs_off) continue;
    back_off(wait);  // At a hub, immediate retries would spoil each other without end.
    seen = shared.load(std::memory_order_relaxed);
  }
}

/// Returns what the slot held just before.
template <class Add>
  requires has_native_atomic<Add>
typename Add::Value fold_natively(const Add& add, void* slot, const typename Add::Value& term) {
  using T = typename Add::Value;
  using Op = typename Add::Operator;
  if constexpr (std::is_same_v<Op, Plus<float>>) {
    // The hardware's float add flushes subnormal numbers to zero, which only a term this small could show.
    if (std::fabs(term) < 0x1p-100F) return fold_by_swapping(add, slot, term);
    return atomic_add(static_cast<T*>(slot), term);
  } else if constexpr (std::is_same_v<Op, Plus<T>>) {
    return atomic_add(static_cast<T*>(slot), term);
  } else if constexpr (std::is_same_v<Op, Min<T>>) {
    return atomic_min(static_cast<T*>(slot), term);
  } else {
    return atomic_max(static_cast<T*>(slot), term);
  }
}

}  // namespace rig::detail
