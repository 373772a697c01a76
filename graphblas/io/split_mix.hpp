// The random numbers of generated matrices, which are the same on every device.
#pragma once

#include <cstdint>

#include "graphblas/user_code.hpp"

namespace rig::detail::io {

// SplitMix64.
RIG_STRUCT(SplitMix,
  static std::uint64_t bits(std::uint64_t z) {
    z += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }
  static double fraction(std::uint64_t z) { return static_cast<double>(bits(z) >> 11U) * 0x1p-53; });

}  // namespace rig::detail::io
