// Operators with their operand and result types settled: the only form that kernels see.
#pragma once

#include "semirings/monoid.hpp"

namespace rig::detail {

template <class Result, class... Operands>
struct Signature : Builtin {};

// What an operator takes after its operands.
struct TakesNothing : Builtin {};
struct TakesRowAndColumn : Builtin {};
struct TakesPlace : Builtin {};

template <int kIndex, class Head, class... Rest>
struct Nth : Nth<kIndex - 1, Rest...> {};
template <class Head, class... Rest>
struct Nth<0, Head, Rest...> {
  using type = Head;
};

/// The true indices along one side of a rank's block: from `first` on, or else as listed.
struct Numbering {
  Index first = 0;
  const Index* listed = nullptr;

  constexpr Index operator[](Index k) const { return listed == nullptr ? first + k : listed[k]; }
};

/// Where a rank's blocks lie in distributed objects. The default changes no index.
/// With this alignment it ends where the state of a run-time operator does.
struct alignas(16) Origin {
  Numbering row = {};
  Numbering inner = {};
  Numbering column = {};
  Numbering second_row = {};

  [[nodiscard]] constexpr Place of(const Place& place) const {
    return {{row[place.row], inner[place.inner], column[place.column]}, second_row[place.second_row]};
  }
};

template <class Types, class Extra, class Op>
struct Call;

template <class Z, class... X, class Op>
struct Call<Signature<Z, X...>, TakesNothing, Op> : Builtin {
  using Result = Z;
  template <int kIndex>
  using Operand = typename Nth<kIndex, X...>::type;
  static constexpr int arity = sizeof...(X);
  static constexpr bool positional = false;

  Op op;

  constexpr Z operator()(const Place& /*place*/, const X&... x) const { return cast<Z>(op(x...)); }
};

template <class Z, class... X, class Extra, class Op>
struct Call<Signature<Z, X...>, Extra, Op> : Builtin {
  using Result = Z;
  template <int kIndex>
  using Operand = typename Nth<kIndex, X...>::type;
  static constexpr int arity = sizeof...(X);
  static constexpr bool positional = true;

  Op op;
  mutable Origin origin = {};

  constexpr Z operator()(const Place& in_block, const X&... x) const {
    const Place place = origin.of(in_block);
    if constexpr (std::is_same_v<Extra, TakesPlace>) return cast<Z>(op(x..., place));
    else return cast<Z>(op(x..., place.row, place.column));
  }
};

template <class Binary>
struct BoundFirst : Builtin {
  Binary call;
  typename Binary::template Operand<0> x;
  constexpr auto operator()(const typename Binary::template Operand<1>& y) const { return call({}, x, y); }
};

template <class Binary>
struct BoundSecond : Builtin {
  Binary call;
  typename Binary::template Operand<1> y;
  constexpr auto operator()(const typename Binary::template Operand<0>& x) const { return call({}, x, y); }
};

// Kernels compute A * B. For vxm, which runs as A' * u, the operands are swapped back just before the multiply.
struct InOrder : Builtin {};
struct Swapped : Builtin {};

/// A semiring as the product kernels see it.
template <class AddMonoid, class Multiply, class Order>
struct Product : Builtin {
  static constexpr bool swapped = std::is_same_v<Order, Swapped>;
  static constexpr bool positional = Multiply::positional;
  using Add = AddMonoid;
  using Result = typename Add::Value;
  using Left = typename Multiply::template Operand<swapped ? 1 : 0>;
  using Right = typename Multiply::template Operand<swapped ? 0 : 1>;
  using Mirrored = Product<AddMonoid, Multiply, std::conditional_t<swapped, InOrder, Swapped>>;

  Add add;
  Multiply multiply;

  [[nodiscard]] constexpr Result term(const Left& a, const Right& b, Position at) const {
    if constexpr (swapped) return cast<Result>(multiply({{at.column, at.inner, at.row}, at.inner}, b, a));
    else return cast<Result>(multiply({at, at.inner}, a, b));
  }
};

}  // namespace rig::detail
