// Random numbers that are a function of a seed and a position, and so the same on every device.
#pragma once

#include <cstdint>
#include <limits>

#include "semirings/binary.hpp"

namespace rig::detail {

/// The number at a position of a SplitMix64 sequence. It may serve as the seed of another.
constexpr std::uint64_t random_bits(std::uint64_t seed, Index position) {
  std::uint64_t z = seed + (static_cast<std::uint64_t>(position) + 1) * 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

/// The seed is mixed first, so that near seeds give unrelated numbers.
constexpr std::uint64_t random_bits(std::uint64_t seed, Index row, Index column) {
  return random_bits(random_bits(random_bits(seed, 0), row), column);
}

/// From 0 up to but without 1, in steps of 2^-digits.
constexpr double fraction_of(std::uint64_t bits, int digits = 53) {
  return static_cast<double>(bits >> (64 - digits)) / static_cast<double>(std::uint64_t{1} << digits);
}

template <class T>
struct RandomUniform : Builtin {
  std::uint64_t seed;

  constexpr T operator()(Ignored /*x*/, Index row, Index column) const {
    const std::uint64_t bits = random_bits(seed, row, column);
    if constexpr (is_bool<T>) return bits >> 63U != 0;
    else if constexpr (std::is_integral_v<T>) return static_cast<T>(bits);
    else return cast<T>(fraction_of(bits, std::numeric_limits<T>::digits));
  }
};

}  // namespace rig::detail
