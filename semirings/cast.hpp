// Casts between value types, defined for every input and the same on every device.
#pragma once

#include <limits>

#include "semirings/scalars.hpp"

namespace rig::detail {

template <class From, class To>
inline constexpr bool is_castable =
    // NOLINTNEXTLINE(misc-redundant-expression): only where From is To.
    std::is_same_v<From, To> || std::is_same_v<To, Ignored> || (is_number<From> && is_number<To>);

/// Truncates toward zero, saturates at the ends of To's range, and maps NaN to 0.
template <class To, class From>
constexpr To saturate(From x) {
  using Limits = std::numeric_limits<To>;
  // A maximum that From cannot hold rounds up to the next power of two, which is out of range too.
  if (x >= static_cast<From>(Limits::max())) return Limits::max();
  if (x > static_cast<From>(Limits::lowest())) return static_cast<To>(x);
  return x < 0 ? Limits::lowest() : To{0};
}

/// Integers wrap, floats saturate into integers, and a complex number gives its real part (or, to bool, is nonzero).
template <class To, class From>
constexpr To cast(const From& x) {
  if constexpr (std::is_same_v<To, From> || std::is_same_v<To, Ignored>) {
    return x;
  } else if constexpr (is_narrow<From>) {
    return cast<To>(static_cast<float>(x));
  } else if constexpr (is_complex<To> && is_complex<From>) {
    return {cast<decltype(To::real)>(x.real), cast<decltype(To::real)>(x.imag)};
  } else if constexpr (is_complex<To>) {
    return {cast<decltype(To::real)>(x), 0};
  } else if constexpr (is_bool<To>) {
    return !(x == From{});
  } else if constexpr (is_complex<From>) {
    return cast<To>(x.real);
  } else if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
    return saturate<To>(x);
  } else {
    return static_cast<To>(x);
  }
}

}  // namespace rig::detail
