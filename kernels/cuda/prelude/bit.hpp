#pragma once

#include "kernels/cuda/hardware.hpp"

namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

// Templates, so that a wider word is an error and not cut short.
template <class T>
  requires(sizeof(T) == 4)
int popcount(T word) {
  return rig::detail::count_ones(word);
}
template <class T>
  requires(sizeof(T) == 4)
int countl_zero(T word) {
  return rig::detail::count_leading_zeros(word);
}
template <class T>
  requires(sizeof(T) == 4)
int countr_zero(T word) {
  return rig::detail::count_trailing_zeros(word);
}

}  // namespace std
