#pragma once

#include <limits>
#include <type_traits>

// The lists are shared with user_scope.hpp, which hides the same names where they stand without `std::`.
// clang-format off
#define RIG_UNARY_MATH(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(erf) X(erfc) X(exp) X(exp2) \
  X(expm1) X(fabs) X(floor) X(lgamma) X(llround) X(log) X(log10) X(log1p) X(log2) X(lround) X(nearbyint) X(rint) \
  X(round) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(tgamma) X(trunc)
#define RIG_BINARY_MATH(X) \
  X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
// clang-format on

// As on the host, the work is done in float only if every argument is a float, or one is a narrow float.
#define RIG_DEFINE_UNARY(name)                                   \
  template <class T>                                             \
  auto name(T x) {                                               \
    if constexpr (rig_works_in_float<T, T>) return ::name##f(x); \
    else return ::name(static_cast<double>(x));                  \
  }
#define RIG_DEFINE_BINARY(name)                                         \
  template <class T, class U>                                           \
  auto name(T x, U y) {                                                 \
    if constexpr (rig_works_in_float<T, U>) return ::name##f(x, y);     \
    else return ::name(static_cast<double>(x), static_cast<double>(y)); \
  }

namespace std {

template <class T, class U>
inline constexpr bool rig_works_in_float =
    // NOLINTNEXTLINE(misc-redundant-expression): only where T is U.
    (is_same_v<T, float> && is_same_v<U, float>) || !is_arithmetic_v<T> || !is_arithmetic_v<U>;

RIG_UNARY_MATH(RIG_DEFINE_UNARY)
RIG_BINARY_MATH(RIG_DEFINE_BINARY)

inline float fma(float x, float y, float z) { return ::fmaf(x, y, z); }
inline double fma(double x, double y, double z) { return ::fma(x, y, z); }
inline float ldexp(float x, int exponent) { return ::ldexpf(x, exponent); }
inline double ldexp(double x, int exponent) { return ::ldexp(x, exponent); }

inline int abs(int x) { return x < 0 ? -x : x; }
inline long abs(long x) { return x < 0 ? -x : x; }
inline long long abs(long long x) { return x < 0 ? -x : x; }
inline float abs(float x) { return fabs(x); }
inline double abs(double x) { return fabs(x); }

template <class T>
bool isnan(T x) {
  return !(x == x);  // NOLINT(misc-redundant-expression): false for all but NaN.
}
template <class T>
bool isinf(T x) {
  return fabs(x) == numeric_limits<decltype(fabs(x))>::infinity();
}
template <class T>
bool isfinite(T x) {
  return !isnan(x) && !isinf(x);
}
template <class T>
bool signbit(T x) {
  return copysign(1.0F, x) < 0;
}

}  // namespace std
