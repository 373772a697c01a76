#pragma once

#include <type_traits>

namespace std {

template <class T>
struct numeric_limits {
  static_assert(is_integral_v<T>, "numeric_limits is offered for the arithmetic types only");
  static constexpr bool is_integer = true;
  static constexpr bool is_signed = is_signed_v<T>;
  static constexpr bool has_infinity = false;
  static constexpr int digits = is_same_v<T, bool> ? 1 : 8 * sizeof(T) - (is_signed ? 1 : 0);

  static constexpr T max() { return static_cast<T>(~0UL >> (64 - digits)); }
  static constexpr T lowest() { return static_cast<T>(is_signed ? -1 - max() : 0); }
  static constexpr T min() { return lowest(); }
  static constexpr T epsilon() { return 0; }
  static constexpr T infinity() { return 0; }
};

template <>
struct numeric_limits<float> {
  static constexpr bool is_integer = false;
  static constexpr bool is_signed = true;
  static constexpr bool has_infinity = true;
  static constexpr int digits = 24;

  static constexpr float max() { return 0x1.fffffep127F; }
  static constexpr float lowest() { return -max(); }
  static constexpr float min() { return 0x1p-126F; }
  static constexpr float epsilon() { return 0x1p-23F; }
  static constexpr float infinity() { return __builtin_bit_cast(float, 0x7f800000U); }
  static constexpr float quiet_NaN() { return __builtin_bit_cast(float, 0x7fc00000U); }
};

template <>
struct numeric_limits<double> {
  static constexpr bool is_integer = false;
  static constexpr bool is_signed = true;
  static constexpr bool has_infinity = true;
  static constexpr int digits = 53;

  static constexpr double max() { return 0x1.fffffffffffffp1023; }
  static constexpr double lowest() { return -max(); }
  static constexpr double min() { return 0x1p-1022; }
  static constexpr double epsilon() { return 0x1p-52; }
  static constexpr double infinity() { return __builtin_bit_cast(double, 0x7ff0000000000000UL); }
  static constexpr double quiet_NaN() { return __builtin_bit_cast(double, 0x7ff8000000000000UL); }
};

}  // namespace std
