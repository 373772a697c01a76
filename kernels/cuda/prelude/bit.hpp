#pragma once

#include "kernels/cuda/hardware.hpp"

namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

// The hardware counts in 32 bits, so a wider word goes by halves. The host's compiler has refused signed types.

template <class T>
int popcount(T word) {
  const int low = rig::detail::count_ones(static_cast<unsigned>(word));
  if constexpr (sizeof(T) <= 4) return low;
  else return low + popcount(static_cast<unsigned>(word >> 32));
}

template <class T>
int countl_zero(T word) {
  const int low = rig::detail::count_leading_zeros(static_cast<unsigned>(word));
  if constexpr (sizeof(T) <= 4) return low - (32 - 8 * static_cast<int>(sizeof(T)));
  else return word >> 32 == 0 ? 32 + low : countl_zero(static_cast<unsigned>(word >> 32));
}

template <class T>
int countr_zero(T word) {
  const int low = rig::detail::count_trailing_zeros(static_cast<unsigned>(word));
  if constexpr (sizeof(T) == 4) return low;
  else if constexpr (sizeof(T) < 4) return word == 0 ? 8 * static_cast<int>(sizeof(T)) : low;
  else return low < 32 ? low : 32 + countr_zero(static_cast<unsigned>(word >> 32));
}

template <class T>
int countl_one(T word) {
  return countl_zero(static_cast<T>(~word));
}

template <class T>
int countr_one(T word) {
  return countr_zero(static_cast<T>(~word));
}

template <class T>
int bit_width(T word) {
  return 8 * static_cast<int>(sizeof(T)) - countl_zero(word);
}

template <class T>
bool has_single_bit(T word) {
  return popcount(word) == 1;
}

template <class T>
T bit_floor(T word) {
  return static_cast<T>(word == 0 ? 0 : T{1} << (bit_width(word) - 1));
}

template <class T>
T bit_ceil(T word) {
  return static_cast<T>(word <= 1 ? 1 : T{1} << bit_width(static_cast<T>(word - 1)));
}

template <class T>
T rotl(T word, int steps) {
  constexpr unsigned kLast = 8 * sizeof(T) - 1;
  const auto left = static_cast<unsigned>(steps);
  return static_cast<T>(word << (left & kLast) | word >> (-left & kLast));
}

template <class T>
T rotr(T word, int steps) {
  return rotl(word, static_cast<int>(-static_cast<unsigned>(steps)));
}

}  // namespace std
