// Floating-point types of 16 and 8 bits. They are for storage: arithmetic on them is done in float.
//
// The conversions take the format as a value. For a known type it folds away, and a cast between types that are known
// only at run time needs one copy of the code for all four formats.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace rig::detail {

/// A sign bit, then a biased exponent, then the fraction, with subnormal numbers as in IEEE 754.
struct NarrowFormat {
  int width;
  int fraction;

  [[nodiscard]] constexpr std::uint32_t sign() const { return 1U << (width - 1); }
  [[nodiscard]] constexpr int bias() const { return (1 << (width - 2 - fraction)) - 1; }
  /// E4M3 has none: its top exponent holds ordinary numbers, except for one NaN.
  [[nodiscard]] constexpr bool has_infinity() const { return fraction != 3; }
  /// The code that follows the largest finite number: infinity, or else NaN.
  [[nodiscard]] constexpr std::uint32_t beyond_finite() const { return sign() - (has_infinity() ? 1U << fraction : 1); }

  /// Exact. No float subnormal takes part in the arithmetic, since CPUs are slow on those or flush them.
  [[nodiscard]] constexpr float widen(std::uint32_t code) const {
    if (bias() == 127) return std::bit_cast<float>(code << 16);
    const std::uint32_t magnitude = code & (sign() - 1);
    const std::uint32_t normal = (magnitude << (23 - fraction)) + ((127 - bias()) << 23);
    // A subnormal code has no leading one. Taking it out gives the smaller number for those codes and for no others.
    const auto subnormal =
        std::bit_cast<std::uint32_t>(2 * std::bit_cast<float>(normal) - std::bit_cast<float>((128 - bias()) << 23));
    const std::uint32_t finite = subnormal < normal ? subnormal : normal;
    const std::uint32_t bits = (magnitude < beyond_finite() ? finite : 0x7f800000U) | (code << (32 - width) & 1U << 31);
    return std::bit_cast<float>(magnitude > beyond_finite() - (has_infinity() ? 0 : 1) ? 0x7fffffffU : bits);
  }

  /// Rounds to nearest, ties to even. Too large a number becomes infinite in 16 bits, and the largest finite one in 8.
  /// `was_double` matters only for NaN in 8 bits, where CUDA keeps a double's sign and payload but not a float's.
  [[nodiscard]] constexpr std::uint32_t round(double x, bool was_double) const {
    const auto bits = std::bit_cast<std::uint64_t>(x);
    const auto high = static_cast<std::uint32_t>(bits >> 32);
    const std::uint32_t negative = high >> (32 - width) & sign();
    // Of the low word, rounding needs to know only whether it is zero.
    const std::uint32_t magnitude = (high & 0x7fffffffU) | (static_cast<std::uint32_t>(bits) != 0 ? 1 : 0);
    if (magnitude > 0x7ff00000U) {
      if (width == 16 || !was_double) return sign() - 1;
      return negative | 0x7eU | (has_infinity() ? magnitude >> 18 & 1 : 1);
    }
    const int binade = static_cast<int>(magnitude >> 20) - 1024 + bias();  // 0 for the smallest normal numbers.
    const int wanted_shift = 20 - fraction - (binade < 0 ? binade : 0);
    const int shift = wanted_shift < 22 ? wanted_shift : 22;
    const std::uint32_t significand = (magnitude & 0xfffffU) | 0x100000U;
    const std::uint32_t rounded = (significand + (1U << (shift - 1)) - 1 + (significand >> shift & 1)) >> shift;
    // The leading one, and a carry out of the fraction, add to the exponent.
    const std::uint32_t code = (binade < 0 ? 0 : binade << fraction) + rounded;
    const std::uint32_t limit = beyond_finite() - (width == 8 ? 1 : 0);
    return negative | (code < limit ? code : limit);
  }
};

/// A double that rounds to a narrow format as x does. Digits that a double would lose become one sticky bit.
template <class T>
constexpr double before_narrowing(T x) {
  if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
    constexpr T kLost = 0x7ff;
    const T top = x >> 53;
    const bool exact = top == 0 || top == static_cast<T>(-1) || (x & kLost) == 0;
    return static_cast<double>(exact ? x : (x & ~kLost) | (kLost + 1));
  } else {
    return static_cast<double>(x);
  }
}

template <class T>
inline constexpr bool is_narrow = false;

}  // namespace rig::detail

namespace rig::experimental {

/// The class behind Half, BFloat16, Float8E4M3 and Float8E5M2. It converts from any real number with one rounding, and
/// to float exactly, so `x + y` is a float. Layout and conversions are those of the CUDA Toolkit's types.
template <int kWidth, int kFraction>
struct NarrowFloat {
  using Bits = std::conditional_t<kWidth == 16, std::uint16_t, std::uint8_t>;
  static constexpr detail::NarrowFormat format() { return {kWidth, kFraction}; }

  Bits bits;

  NarrowFloat() = default;
  template <class T>
    requires(std::is_arithmetic_v<T> || detail::is_narrow<T>)
  constexpr NarrowFloat(T x) : bits(static_cast<Bits>(format().round(detail::before_narrowing(x), sizeof(T) > 4))) {}

  static constexpr NarrowFloat from_bits(std::uint32_t code) {
    NarrowFloat x{};
    x.bits = static_cast<Bits>(code);
    return x;
  }

  constexpr operator float() const { return format().widen(bits); }

  constexpr NarrowFloat operator-() const { return from_bits(bits ^ format().sign()); }
  constexpr NarrowFloat& operator+=(float y) { return *this = *this + y; }
  constexpr NarrowFloat& operator-=(float y) { return *this = *this - y; }
  constexpr NarrowFloat& operator*=(float y) { return *this = *this * y; }
  constexpr NarrowFloat& operator/=(float y) { return *this = *this / y; }
};

}  // namespace rig::experimental

namespace rig {

/// IEEE 754's binary16: up to 65504, with 11 significant bits.
using Half = experimental::NarrowFloat<16, 10>;
/// The upper half of a float: its range, with 8 significant bits.
using BFloat16 = experimental::NarrowFloat<16, 7>;
/// Up to 448, with 4 significant bits and no infinity.
using Float8E4M3 = experimental::NarrowFloat<8, 3>;
/// Up to 57344, with 3 significant bits. It has infinities, but no conversion gives one.
using Float8E5M2 = experimental::NarrowFloat<8, 2>;

namespace detail {

template <int kWidth, int kFraction>
inline constexpr bool is_narrow<experimental::NarrowFloat<kWidth, kFraction>> = true;

}  // namespace detail
}  // namespace rig

/// The members that users' operators are promised for float.
template <int kWidth, int kFraction>
struct std::numeric_limits<rig::experimental::NarrowFloat<kWidth, kFraction>> {
 private:
  using T = rig::experimental::NarrowFloat<kWidth, kFraction>;

 public:
  static constexpr bool is_specialized = true;
  static constexpr bool is_integer = false;
  static constexpr bool is_signed = true;
  static constexpr bool has_infinity = T::format().has_infinity();
  static constexpr int digits = kFraction + 1;

  static constexpr T max() { return T::from_bits(T::format().beyond_finite() - 1); }
  static constexpr T lowest() { return -max(); }
  static constexpr T min() { return T::from_bits(1U << kFraction); }
  static constexpr T epsilon() { return T::from_bits((T::format().bias() - kFraction) << kFraction); }
  static constexpr T infinity() { return T::from_bits(has_infinity ? T::format().beyond_finite() : 0); }
  static constexpr T quiet_NaN() { return T::from_bits(T::format().sign() - 1); }  // NOLINT(*-identifier-naming)
};
