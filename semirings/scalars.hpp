// The small value types that operators take and return.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "semirings/narrow.hpp"

namespace rig {

/// A row or column number.
using Index = std::int64_t;

/// Where a term A(row, inner) * B(inner, column) of a product lies. A multiply may take it as a third argument.
struct Position {
  Index row;
  Index inner;
  Index column;
};

/// Names the other structs that a RIG_STRUCT needs: `using uses = rig::Uses<A, B>;`.
template <class... Structs>
struct Uses {};

/// A complex number of float or double, laid out like std::complex.
template <class T>
struct Complex {
  T real;
  T imag;

  friend constexpr bool operator==(Complex x, Complex y) { return x.real == y.real && x.imag == y.imag; }
  friend constexpr Complex operator-(Complex x) { return {-x.real, -x.imag}; }
  friend constexpr Complex operator+(Complex x, Complex y) { return {x.real + y.real, x.imag + y.imag}; }
  friend constexpr Complex operator-(Complex x, Complex y) { return {x.real - y.real, x.imag - y.imag}; }
  friend constexpr Complex operator*(Complex x, Complex y) {
    return {x.real * y.real - x.imag * y.imag, x.real * y.imag + x.imag * y.real};
  }
  // Smith's method: scaling by the larger part of y keeps its squared norm from overflowing.
  friend Complex operator/(Complex x, Complex y) {
    if (y.imag == 0) return {x.real / y.real, x.imag / y.real};
    if (std::fabs(y.real) >= std::fabs(y.imag)) {
      const T ratio = y.imag / y.real;
      const T scale = y.real + y.imag * ratio;
      return {(x.real + x.imag * ratio) / scale, (x.imag - x.real * ratio) / scale};
    }
    const T ratio = y.real / y.imag;
    const T scale = y.imag + y.real * ratio;
    return {(x.real * ratio + x.imag) / scale, (x.imag * ratio - x.real) / scale};
  }
};

namespace detail {

/// The indices of both operands: the first lies at (row, inner), the second at (second_row, column).
/// Only in a product are `inner` and `second_row` the same.
struct Place : Position {
  Index second_row;
};

/// The parameter type of an operand that an operator does not read. Kernels load nothing for it.
struct Ignored {
  Ignored() = default;
  template <class T>
  constexpr Ignored(const T& /*value*/) {}
};

/// Base of the library's own operators, whose text every kernel already has.
struct Builtin {};

template <class T>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<Complex<T>> = true;

template <class T>
inline constexpr bool is_bool = std::is_same_v<T, bool>;

/// The built-in value types. Any of them casts to any other.
template <class T>
inline constexpr bool is_number = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || is_narrow<T> || is_complex<T>;

}  // namespace detail

using detail::Ignored;

namespace experimental {
using rig::Ignored;
}

}  // namespace rig
