#pragma once

#include "kernels/cuda/hardware.hpp"

namespace std {

enum memory_order : unsigned char { memory_order_relaxed };

template <class T>
class atomic_ref {
 public:
  explicit atomic_ref(T& object) : address_(&object) {}

  T load(memory_order /*order*/) const { return *static_cast<volatile T*>(address_); }
  void store(T value, memory_order /*order*/) const { *static_cast<volatile T*>(address_) = value; }
  T fetch_add(T value, memory_order /*order*/) const { return rig::detail::atomic_add(address_, value); }
  T fetch_or(T value, memory_order /*order*/) const { return rig::detail::atomic_or(address_, value); }
  T fetch_and(T value, memory_order /*order*/) const { return rig::detail::atomic_and(address_, value); }
  bool compare_exchange_weak(T& expected, T value, memory_order /*order*/) const {
    const T wanted = expected;
    expected = rig::detail::atomic_compare_and_swap(address_, wanted, value);
    return expected == wanted;
  }

 private:
  T* address_;
};

}  // namespace std
