// The built-in unary operators. Their edge cases follow from the binary ones.
#pragma once

#include <cmath>

#include "semirings/binary.hpp"

namespace rig::detail {

template <class T>
struct Identity : Builtin {
  constexpr T operator()(T x) const { return x; }
};

template <class T>
struct One : Builtin {
  constexpr T operator()(Ignored /*x*/) const { return cast<T>(1); }
};

template <class T>
struct Negate : Builtin {
  constexpr T operator()(T x) const {
    if constexpr (std::is_integral_v<T>) return Minus<T>{}(T{}, x);
    else return -x;
  }
};

template <class T>
struct Reciprocal : Builtin {
  constexpr T operator()(T x) const { return Divide<T>{}(cast<T>(1), x); }
};

/// The magnitude of a complex number is real.
template <class T>
struct Abs : Builtin {
  constexpr auto operator()(T x) const {
    if constexpr (is_complex<T>) return std::hypot(x.real, x.imag);
    else if constexpr (std::is_floating_point_v<T>) return std::fabs(x);
    else if constexpr (is_narrow<T>) return T::from_bits(x.bits & ~T::format().sign());
    else if constexpr (std::is_signed_v<T>) return x < 0 ? Negate<T>{}(x) : x;
    else return x;
  }
};

template <class T>
struct LogicalNot : Builtin {
  constexpr T operator()(T x) const { return cast<T>(!cast<bool>(x)); }
};

template <class T>
struct BitwiseNot : Builtin {
  constexpr T operator()(T x) const { return static_cast<T>(~x); }
};

}  // namespace rig::detail
