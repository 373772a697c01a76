// How kernels mark a shared sum that holds no term, without showing a monoid its identity.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail {

/// The word that holds a value of at most 8 bytes for an atomic.
template <class T>
using AtomicWord = std::conditional_t<sizeof(T) <= 4, std::uint32_t, std::uint64_t>;

/// The bits are arbitrary. A real sum that has just these would be lost, so whoever makes one reports a
/// collision, and the result is computed another way.
template <class Bits>
inline constexpr Bits kSentinel = static_cast<Bits>(0x7FF5'C3A9'7FB6'1D47);

/// A push reports it by this bit of its count of targets.
inline constexpr Offset kSentinelCollision = Offset{1} << 62;

}  // namespace rig::detail
