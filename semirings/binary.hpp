// The built-in binary operators. Integers wrap, division by zero saturates, min and max skip NaN, and on bool plus is
// or, times is and, minus is xor: SuiteSparse:GraphBLAS's choices, where C++ leaves the result undefined.
//
// An operator with identity() is a monoid as it stands. One with terminal() lets a reduction stop at that value.
#pragma once

#include <cmath>
#include <limits>

#include "semirings/cast.hpp"

namespace rig::detail {

template <class T>
inline constexpr bool is_integer = std::is_integral_v<T> && !is_bool<T>;

/// An integer as an unsigned one that does not promote to int, so that arithmetic on it wraps.
template <class T>
constexpr auto wrapping(T x) {
  return static_cast<std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>>(x);
}

template <class T>
constexpr T greatest() {
  return std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity() : std::numeric_limits<T>::max();
}

template <class T>
constexpr T least() {
  if constexpr (std::is_floating_point_v<T> || is_narrow<T>) return -greatest<T>();
  else return std::numeric_limits<T>::lowest();
}

// fmin and fmax. A GPU has instructions for them, but the host would call its library for every value.
#ifdef __CUDA_ARCH__
template <class T>
constexpr T float_min(T x, T y) {
  return std::fmin(x, y);
}
template <class T>
constexpr T float_max(T x, T y) {
  return std::fmax(x, y);
}
#else
template <class T>
constexpr T float_min(T x, T y) {
  return __builtin_isnan(y) ? x : x < y ? x : y;
}
template <class T>
constexpr T float_max(T x, T y) {
  return __builtin_isnan(y) ? x : x > y ? x : y;
}
#endif

template <class T>
struct First : Builtin {
  constexpr T operator()(T x, Ignored /*y*/) const { return x; }
};

template <class T>
struct Second : Builtin {
  constexpr T operator()(Ignored /*x*/, T y) const { return y; }
};

template <class T>
struct Pair : Builtin {
  constexpr T operator()(Ignored /*x*/, Ignored /*y*/) const { return cast<T>(1); }
};

template <class T>
struct Any : Builtin {
  constexpr T operator()(T /*x*/, T y) const { return y; }
  static constexpr T identity() { return T{}; }
};

template <class T>
struct Plus : Builtin {
  constexpr T operator()(T x, T y) const {
    if constexpr (is_bool<T>) return x || y;
    else if constexpr (is_integer<T>) return static_cast<T>(wrapping(x) + wrapping(y));
    else return x + y;
  }
  static constexpr T identity() { return T{}; }
  static constexpr T terminal()
    requires is_bool<T>
  {
    return true;
  }
};

template <class T>
struct Minus : Builtin {
  constexpr T operator()(T x, T y) const {
    if constexpr (is_bool<T>) return x != y;
    else if constexpr (is_integer<T>) return static_cast<T>(wrapping(x) - wrapping(y));
    else return x - y;
  }
};

template <class T>
struct Times : Builtin {
  constexpr T operator()(T x, T y) const {
    if constexpr (is_bool<T>) return x && y;
    else if constexpr (is_integer<T>) return static_cast<T>(wrapping(x) * wrapping(y));
    else return x * y;
  }
  static constexpr T identity() { return cast<T>(1); }
  // Not for floats: 0 * inf is NaN.
  static constexpr T terminal()
    requires std::is_integral_v<T>
  {
    return T{};
  }
};

template <class T>
struct Divide : Builtin {
  constexpr T operator()(T x, T y) const {
    if constexpr (is_bool<T>) {
      return x;
    } else if constexpr (is_integer<T>) {
      if (x == 0) return 0;
      if (y == 0) return x > 0 ? greatest<T>() : least<T>();
      if (std::is_signed_v<T> && y == static_cast<T>(-1)) return Minus<T>{}(0, x);
      return static_cast<T>(x / y);
    } else {
      return x / y;
    }
  }
};

template <class T>
struct Min : Builtin {
  constexpr T operator()(T x, T y) const {
    if constexpr (std::is_floating_point_v<T>) return float_min(x, y);
    else if constexpr (is_narrow<T>) return y < x || std::isnan(cast<float>(x)) ? y : x;
    else return y < x ? y : x;
  }
  static constexpr T identity() { return greatest<T>(); }
  static constexpr T terminal() { return least<T>(); }
};

template <class T>
struct Max : Builtin {
  constexpr T operator()(T x, T y) const {
    if constexpr (std::is_floating_point_v<T>) return float_max(x, y);
    else if constexpr (is_narrow<T>) return x < y || std::isnan(cast<float>(x)) ? y : x;
    else return x < y ? y : x;
  }
  static constexpr T identity() { return least<T>(); }
  static constexpr T terminal() { return greatest<T>(); }
};

// The logical operators give 0 or 1 in T. They are monoids on bool only.

template <class T>
struct LogicalOr : Builtin {
  constexpr T operator()(T x, T y) const { return cast<T>(cast<bool>(x) || cast<bool>(y)); }
  static constexpr T identity()
    requires is_bool<T>
  {
    return false;
  }
  static constexpr T terminal()
    requires is_bool<T>
  {
    return true;
  }
};

template <class T>
struct LogicalAnd : Builtin {
  constexpr T operator()(T x, T y) const { return cast<T>(cast<bool>(x) && cast<bool>(y)); }
  static constexpr T identity()
    requires is_bool<T>
  {
    return true;
  }
  static constexpr T terminal()
    requires is_bool<T>
  {
    return false;
  }
};

template <class T>
struct LogicalXor : Builtin {
  constexpr T operator()(T x, T y) const { return cast<T>(cast<bool>(x) != cast<bool>(y)); }
  static constexpr T identity()
    requires is_bool<T>
  {
    return false;
  }
};

template <class T>
struct LogicalXnor : Builtin {
  constexpr T operator()(T x, T y) const { return cast<T>(cast<bool>(x) == cast<bool>(y)); }
  static constexpr T identity()
    requires is_bool<T>
  {
    return true;
  }
};

template <class T>
struct BitwiseOr : Builtin {
  constexpr T operator()(T x, T y) const { return static_cast<T>(x | y); }
  static constexpr T identity() { return 0; }
  static constexpr T terminal() { return static_cast<T>(-1); }
};

template <class T>
struct BitwiseAnd : Builtin {
  constexpr T operator()(T x, T y) const { return static_cast<T>(x & y); }
  static constexpr T identity() { return static_cast<T>(-1); }
  static constexpr T terminal() { return 0; }
};

template <class T>
struct BitwiseXor : Builtin {
  constexpr T operator()(T x, T y) const { return static_cast<T>(x ^ y); }
  static constexpr T identity() { return 0; }
};

template <class T>
struct BitwiseXnor : Builtin {
  constexpr T operator()(T x, T y) const { return static_cast<T>(~(x ^ y)); }
  static constexpr T identity() { return static_cast<T>(-1); }
};

template <class T>
struct Equal : Builtin {
  constexpr bool operator()(T x, T y) const { return x == y; }
};

/// For a struct that has neither an operator== nor padding.
template <class T>
struct EqualBytes : Builtin {
  bool operator()(T x, T y) const {
    const auto* first = reinterpret_cast<const unsigned char*>(&x);
    const auto* second = reinterpret_cast<const unsigned char*>(&y);
    for (std::size_t k = 0; k < sizeof(T); ++k) {
      if (first[k] != second[k]) return false;
    }
    return true;
  }
};

template <class T>
struct NotEqual : Builtin {
  constexpr bool operator()(T x, T y) const { return !(x == y); }
};

template <class T>
struct Less : Builtin {
  constexpr bool operator()(T x, T y) const { return x < y; }
};

template <class T>
struct LessEqual : Builtin {
  constexpr bool operator()(T x, T y) const { return x <= y; }
};

template <class T>
struct Greater : Builtin {
  constexpr bool operator()(T x, T y) const { return x > y; }
};

template <class T>
struct GreaterEqual : Builtin {
  constexpr bool operator()(T x, T y) const { return x >= y; }
};

}  // namespace rig::detail
