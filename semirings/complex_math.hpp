// The elementary functions of complex numbers, which a GPU has no library for. Their branch cuts are C's, and the sign
// of a zero chooses the side. For an operand with an infinity or a NaN, C's special cases are not all followed.
#pragma once

#include <cmath>
#include <limits>

#include "semirings/scalars.hpp"

namespace rig::detail::complex_math {

using Number = Complex<double>;

// NOLINTBEGIN(modernize-use-std-numbers): kernels have no <numbers>.
inline constexpr double kLn2 = 0.6931471805599453;
inline constexpr double kLn10 = 2.302585092994046;
// NOLINTEND(modernize-use-std-numbers)

constexpr Number times_i(Number z) { return {-z.imag, z.real}; }
constexpr Number over_i(Number z) { return {z.imag, -z.real}; }

/// A product in which a zero stays one, even beside an infinity.
inline double scaled(double factor, double x) { return x == 0 ? x * std::copysign(1.0, factor) : factor * x; }

inline Number sqrt(Number z) {
  if (z == Number{}) return {0, z.imag};
  if (std::isinf(z.imag)) return {std::numeric_limits<double>::infinity(), z.imag};
  // Scaled, so that the sum neither overflows nor loses digits.
  const double scale = std::fabs(z.real) > 1 || std::fabs(z.imag) > 1 ? 0.25 : 4;
  const double x = scale * scale * z.real;
  const double larger = std::sqrt((std::fabs(x) + std::hypot(x, scale * scale * z.imag)) / 2) / scale;
  const double smaller = std::fabs(z.imag) / (2 * larger);
  return z.real >= 0 ? Number{larger, std::copysign(smaller, z.imag)} : Number{smaller, std::copysign(larger, z.imag)};
}

inline Number exp(Number z) {
  const double length = std::exp(z.real);
  return {length * std::cos(z.imag), scaled(length, std::sin(z.imag))};
}

inline Number log(Number z) {
  const double length = std::hypot(z.real, z.imag);
  const double angle = std::atan2(z.imag, z.real);
  if (std::isnan(length) || length <= 0.5 || length >= 2) return {std::log(length), angle};
  // Near the unit circle, rounding the length would cost most digits.
  const double larger = std::fmax(std::fabs(z.real), std::fabs(z.imag));
  const double smaller = std::fmin(std::fabs(z.real), std::fabs(z.imag));
  return {std::log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2, angle};
}

inline Number pow(Number x, Number y) { return x == Number{} && y.real > 0 ? Number{} : exp(y * log(x)); }
inline Number exp2(Number z) { return z.imag == 0 ? Number{std::exp2(z.real), 0} : pow({2, 0}, z); }
inline Number expm1(Number z) { return exp(z) - Number{1, 0}; }
inline Number log1p(Number z) { return log({z.real + 1, z.imag}); }
inline Number log2(Number z) { return log(z) / Number{kLn2, 0}; }
inline Number log10(Number z) { return log(z) / Number{kLn10, 0}; }

inline Number sinh(Number z) {
  return {std::sinh(z.real) * std::cos(z.imag), scaled(std::cosh(z.real), std::sin(z.imag))};
}

inline Number cosh(Number z) {
  return {std::cosh(z.real) * std::cos(z.imag), scaled(std::sinh(z.real), std::sin(z.imag))};
}

// The next five follow Kahan, "Branch cuts for complex elementary functions".

inline Number tanh(Number z) {
  constexpr double kSaturated = 22;  // From here on the real part rounds to 1.
  if (std::fabs(z.real) > kSaturated)
    return {std::copysign(1.0, z.real), 2 * std::sin(2 * z.imag) * std::exp(-2 * std::fabs(z.real))};
  const double slope = std::tan(z.imag);
  const double height = std::sinh(z.real);
  const double stretched = (1 + slope * slope) * height;
  const double divisor = 1 + stretched * height;
  return {stretched * std::cosh(z.real) / divisor, slope / divisor};
}

inline Number asin(Number z) {
  const Number below = sqrt({1 - z.real, -z.imag});
  const Number above = sqrt({1 + z.real, z.imag});
  return {std::atan2(z.real, (below * above).real), std::asinh(below.real * above.imag - below.imag * above.real)};
}

inline Number acos(Number z) {
  return {2 * std::atan2(sqrt({1 - z.real, -z.imag}).real, sqrt({1 + z.real, z.imag}).real), -asin(z).imag};
}

inline Number acosh(Number z) {
  const Number angle = acos(z);
  return {std::fabs(angle.imag), std::copysign(angle.real, z.imag)};
}

inline Number atanh(Number z) {
  const double x = std::fabs(z.real);
  const double distance = std::hypot(1 - x, z.imag);
  // The second form keeps the digits of a small result, but would overflow near the pole.
  const double real = distance < 0.5 ? (std::log(std::hypot(1 + x, z.imag)) - std::log(distance)) / 2
                                     : std::log1p(4 * (x / distance) / distance) / 4;
  return {std::copysign(real, z.real), std::atan2(2 * z.imag, (1 - x) * (1 + x) - z.imag * z.imag) / 2};
}

inline Number sin(Number z) { return over_i(sinh(times_i(z))); }
inline Number cos(Number z) { return cosh(times_i(z)); }
inline Number tan(Number z) { return over_i(tanh(times_i(z))); }
inline Number atan(Number z) { return over_i(atanh(times_i(z))); }
inline Number asinh(Number z) { return over_i(asin(times_i(z))); }

inline Number ceil(Number z) { return {std::ceil(z.real), std::ceil(z.imag)}; }
inline Number floor(Number z) { return {std::floor(z.real), std::floor(z.imag)}; }
inline Number round(Number z) { return {std::round(z.real), std::round(z.imag)}; }
inline Number trunc(Number z) { return {std::trunc(z.real), std::trunc(z.imag)}; }

}  // namespace rig::detail::complex_math
