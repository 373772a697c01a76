// The operators that SuiteSparse:GraphBLAS predefines and the built-in ones lack, with its choices in the corner cases.
// Only a kernel that names one includes this file.
#pragma once

#include "semirings/complex_math.hpp"
#include "semirings/numpy.hpp"
#include "semirings/positional.hpp"

namespace rig::detail::suitesparse {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_UNARY_CLASS(Name, ...)                     \
  template <class T>                                   \
  struct Name : Builtin {                              \
    auto operator()(T x) const { return __VA_ARGS__; } \
  };
#define RIG_BINARY_CLASS(Name, ...)                         \
  template <class T>                                        \
  struct Name : Builtin {                                   \
    auto operator()(T x, T y) const { return __VA_ARGS__; } \
  };
#define RIG_ELEMENTARY_CLASS(Name, function)                                                              \
  template <class T>                                                                                      \
  struct Name : Builtin {                                                                                 \
    T operator()(T x) const {                                                                             \
      if constexpr (is_complex<T>) return cast<T>(complex_math::function(cast<complex_math::Number>(x))); \
      else return std::function(x);                                                                       \
    }                                                                                                     \
  };
// NOLINTEND(bugprone-macro-parentheses)

template <class T>
bool is_nan(T x) {
  if constexpr (is_complex<T>) return std::isnan(x.real) || std::isnan(x.imag);
  else return std::isnan(x);
}

template <class T>
bool is_infinite(T x) {
  if constexpr (is_complex<T>) return std::isinf(x.real) || std::isinf(x.imag);
  else return std::isinf(x);
}

template <class T>
T signum(T x) {
  if constexpr (is_complex<T>) return x == T{} ? T{} : x / cast<T>(Abs<T>{}(x));
  else return std::isnan(x) ? x : static_cast<T>((x > 0) - (x < 0));
}

struct Split {
  double fraction;
  int exponent;
};

inline Split split(double x) {
  Split parts{x, 0};
  if (std::isfinite(x)) parts.fraction = ::frexp(x, &parts.exponent);
  return parts;
}

/// What pow would give for two whole numbers if it rounded correctly. A GPU's may fall short, and so truncate wrongly.
template <class T>
T whole_power(T x, T y) {
  const bool negative = numpy::is_negative(x) && std::fmod(static_cast<double>(y), 2.0) != 0;
  const std::uint64_t base = numpy::magnitude(x);
  if (base == 1 || y == 0) return static_cast<T>(negative ? -1 : 1);
  if (base == 0) return numpy::is_negative(y) ? greatest<T>() : T{0};
  if (numpy::is_negative(y)) return 0;
  std::uint64_t power = 1;
  for (T left = y; left != 0; --left, power *= base) {
    if (power > greatest<std::uint64_t>() / base) return negative ? least<T>() : greatest<T>();
  }
  return cast<T>(negative ? -static_cast<double>(power) : static_cast<double>(power));
}

/// Unlike C's pow, it is NaN whenever an operand is.
template <class T>
T power(T x, T y) {
  if constexpr (is_integer<T>) {
    return whole_power(x, y);
  } else if constexpr (is_complex<T>) {
    const auto not_a_number = std::numeric_limits<decltype(x.real)>::quiet_NaN();
    if (x.imag == 0 && y.imag == 0 && (x.real >= 0 || y.real == std::trunc(y.real))) return {power(x.real, y.real), 0};
    if (is_nan(x) || is_nan(y)) return {not_a_number, not_a_number};
    if (y == T{}) return {1, 0};
    return cast<T>(complex_math::pow(cast<complex_math::Number>(x), cast<complex_math::Number>(y)));
  } else {
    return is_nan(x) || is_nan(y) ? x + y : static_cast<T>(numpy::Power<double>{}(x, y));
  }
}

/// Bits are counted from 1. One that the type lacks gives 0.
template <class T>
T bit(T number) {
  return numpy::LeftShift<T>{}(1, Minus<T>{}(number, 1));
}

RIG_ELEMENTARY_CLASS(Sqrt, sqrt)
RIG_ELEMENTARY_CLASS(Exp, exp)
RIG_ELEMENTARY_CLASS(Exp2, exp2)
RIG_ELEMENTARY_CLASS(Expm1, expm1)
RIG_ELEMENTARY_CLASS(Log, log)
RIG_ELEMENTARY_CLASS(Log2, log2)
RIG_ELEMENTARY_CLASS(Log10, log10)
RIG_ELEMENTARY_CLASS(Log1p, log1p)
RIG_ELEMENTARY_CLASS(Sin, sin)
RIG_ELEMENTARY_CLASS(Cos, cos)
RIG_ELEMENTARY_CLASS(Tan, tan)
RIG_ELEMENTARY_CLASS(Asin, asin)
RIG_ELEMENTARY_CLASS(Acos, acos)
RIG_ELEMENTARY_CLASS(Atan, atan)
RIG_ELEMENTARY_CLASS(Sinh, sinh)
RIG_ELEMENTARY_CLASS(Cosh, cosh)
RIG_ELEMENTARY_CLASS(Tanh, tanh)
RIG_ELEMENTARY_CLASS(Asinh, asinh)
RIG_ELEMENTARY_CLASS(Acosh, acosh)
RIG_ELEMENTARY_CLASS(Atanh, atanh)
RIG_ELEMENTARY_CLASS(Ceil, ceil)
RIG_ELEMENTARY_CLASS(Floor, floor)
RIG_ELEMENTARY_CLASS(Round, round)
RIG_ELEMENTARY_CLASS(Trunc, trunc)

RIG_UNARY_CLASS(Cbrt, std::cbrt(x))
RIG_UNARY_CLASS(Erf, std::erf(x))
RIG_UNARY_CLASS(Erfc, std::erfc(x))
RIG_UNARY_CLASS(Lgamma, std::lgamma(x))
RIG_UNARY_CLASS(Tgamma, std::tgamma(x))
RIG_UNARY_CLASS(Fraction, static_cast<T>(split(x).fraction))
RIG_UNARY_CLASS(Exponent, static_cast<T>(split(x).exponent))
RIG_UNARY_CLASS(Signum, signum(x))
RIG_UNARY_CLASS(IsInfinite, is_infinite(x))
RIG_UNARY_CLASS(IsNan, is_nan(x))
RIG_UNARY_CLASS(IsFinite, !is_infinite(x) && !is_nan(x))
RIG_UNARY_CLASS(Conjugate, T{x.real, -x.imag})
RIG_UNARY_CLASS(RealPart, x.real)
RIG_UNARY_CLASS(ImaginaryPart, x.imag)
RIG_UNARY_CLASS(Angle, std::atan2(x.imag, x.real))

RIG_BINARY_CLASS(ReverseMinus, Minus<T>{}(y, x))
RIG_BINARY_CLASS(ReverseDivide, Divide<T>{}(y, x))
RIG_BINARY_CLASS(Power, power(x, y))
RIG_BINARY_CLASS(IsEqual, cast<T>(x == y))
RIG_BINARY_CLASS(IsNotEqual, cast<T>(!(x == y)))
RIG_BINARY_CLASS(IsGreater, cast<T>(x > y))
RIG_BINARY_CLASS(IsGreaterEqual, cast<T>(x >= y))
RIG_BINARY_CLASS(IsLess, cast<T>(x < y))
RIG_BINARY_CLASS(IsLessEqual, cast<T>(x <= y))
RIG_BINARY_CLASS(Atan2, std::atan2(x, y))
RIG_BINARY_CLASS(Hypot, numpy::Hypot<T>{}(x, y))
RIG_BINARY_CLASS(Fmod, std::fmod(x, y))
RIG_BINARY_CLASS(Remainder, std::remainder(x, y))
RIG_BINARY_CLASS(Ldexp, std::ldexp(x, cast<int>(y)))
RIG_BINARY_CLASS(CopySign, std::copysign(x, y))
RIG_BINARY_CLASS(MakeComplex, Complex<T>{x, y})
RIG_BINARY_CLASS(GetBit, cast<T>((x & bit(y)) != 0))
RIG_BINARY_CLASS(SetBit, static_cast<T>(x | bit(y)))
RIG_BINARY_CLASS(ClearBit, static_cast<T>(x & ~bit(y)))

#undef RIG_UNARY_CLASS
#undef RIG_BINARY_CLASS
#undef RIG_ELEMENTARY_CLASS

/// To the left, or for a negative count to the right.
template <class T>
struct Shift : Builtin {
  T operator()(T x, std::int8_t count) const {
    if (count >= 0) return numpy::LeftShift<T>{}(x, static_cast<T>(count));
    return numpy::RightShift<T>{}(x, static_cast<T>(-count));
  }
};

/// One of the built-in positional operators, counting from 1.
template <class T, class Positional>
struct FromOne : Builtin {
  T operator()(Ignored x, Ignored y, Place place) const { return cast<T>(Positional{}(x, y, place) + 1); }
};

}  // namespace rig::detail::suitesparse
