// NumPy's arithmetic, where the built-in operators have none or another. Expressions use it, on the CPU and in their
// text. Each is defined for all inputs, since an expression computes the branches that it does not take too.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "semirings/unary.hpp"

namespace rig::detail::numpy {

/// Rounds the product, which a GPU's compiler would otherwise fuse with a following sum.
template <class T>
struct Multiply {
  T operator()(T x, T y) const {
#ifdef __CUDA_ARCH__
    if constexpr (std::is_same_v<T, float>) return __fmul_rn(x, y);
    else if constexpr (std::is_same_v<T, double>) return __dmul_rn(x, y);
    else return Times<T>{}(x, y);
#else
    return Times<T>{}(x, y);
#endif
  }
};

template <class T>
constexpr bool is_negative(T x) {
  if constexpr (std::is_signed_v<T>) return x < 0;
  else return false;
}

/// Has the sign of x. For integers it is 0 where y is.
template <class T>
struct TruncatedRemainder {
  T operator()(T x, T y) const {
    if constexpr (std::is_floating_point_v<T>) return std::fmod(x, y);
    else return y == 0 || (is_negative(y) && y == static_cast<T>(-1)) ? T{0} : static_cast<T>(x % y);
  }
};

/// Whether the quotient that left this truncated remainder was rounded up.
template <class T>
constexpr bool was_rounded_up(T rest, T y) {
  return rest != 0 && is_negative(rest) != is_negative(y);
}

/// Has the sign of y.
template <class T>
struct Remainder {
  T operator()(T x, T y) const {
    const T rest = TruncatedRemainder<T>{}(x, y);
    if constexpr (std::is_floating_point_v<T>) {
      if (rest == 0) return std::copysign(rest, y);
    }
    return was_rounded_up(rest, y) ? Plus<T>{}(rest, y) : rest;
  }
};

/// The quotient that goes with Remainder. For integers it is 0 where y is.
template <class T>
struct FloorDivide {
  T operator()(T x, T y) const {
    const T rest = TruncatedRemainder<T>{}(x, y);
    const T excess = was_rounded_up(rest, y) ? 1 : 0;
    if constexpr (std::is_floating_point_v<T>) {
      if (y == 0) return x / y;
      const T nearly_whole = (x - rest) / y - excess;
      if (nearly_whole == 0) return std::copysign(T{0}, x / y);
      const T below = std::floor(nearly_whole);
      return nearly_whole - below > T{0.5} ? below + 1 : below;
    } else {
      return y == 0 ? T{0} : Minus<T>{}(Divide<T>{}(x, y), excess);
    }
  }
};

/// An integer to a negative power, for which NumPy raises an error, is truncated toward zero; that of 0 is 0.
template <class T>
struct Power {
  T operator()(T x, T y) const {
    if constexpr (std::is_floating_point_v<T>) {
      // A GPU's pow is slow, and may be wrong in the last bit even for these.
      if (y == 2) return Multiply<T>{}(x, x);
      return y == 1 ? x : std::pow(x, y);
    } else {
      if (is_negative(y) && Abs<T>{}(x) != 1) return 0;
      T power = 1;
      for (auto bits = wrapping(y); bits != 0; bits >>= 1, x = Times<T>{}(x, x)) {
        if ((bits & 1) != 0) power = Times<T>{}(power, x);
      }
      return power;
    }
  }
};

/// A GPU's hypot may be off by a bit even where one side does not count, which near the greatest number overflows.
template <class T>
struct Hypot {
  T operator()(T x, T y) const {
    constexpr T kNegligible = 0x1p-30;
    if (std::fabs(y) < kNegligible * std::fabs(x)) return std::fabs(x);
    return std::fabs(x) < kNegligible * std::fabs(y) ? std::fabs(y) : std::hypot(x, y);
  }
};

/// A negative count shifts everything out, as too large a one does.
template <class T>
constexpr bool keeps_some_bits(T count) {
  return wrapping(count) < 8 * sizeof(T);
}

template <class T>
struct LeftShift {
  T operator()(T x, T y) const { return keeps_some_bits(y) ? static_cast<T>(wrapping(x) << y) : T{0}; }
};

template <class T>
struct RightShift {
  T operator()(T x, T y) const { return static_cast<T>(keeps_some_bits(y) ? x >> y : is_negative(x) ? -1 : 0); }
};

/// |x|, which is right for the least integer too.
template <class T>
constexpr auto magnitude(T x) {
  return is_negative(x) ? 0 - wrapping(x) : wrapping(x);
}

template <class T>
struct Gcd {
  T operator()(T x, T y) const {
    auto divisor = magnitude(x);
    for (auto rest = magnitude(y); rest != 0;) {
      const auto next = divisor % rest;
      divisor = rest;
      rest = next;
    }
    return static_cast<T>(divisor);
  }
};

/// The ones of |x|.
template <class T>
struct CountOnes {
  T operator()(T x) const { return static_cast<T>(std::popcount(magnitude(x))); }
};

}  // namespace rig::detail::numpy
