// The names of the built-in operators, monoids and semirings, and the functions that compose new ones.
// Operands are cast to T. An operator such as plus<T> is also its monoid.
#pragma once

#include "graphblas/typed/adapt.hpp"
#include "semirings/binary.hpp"
#include "semirings/positional.hpp"
#include "semirings/random.hpp"
#include "semirings/unary.hpp"

namespace rig {

template <class T>
class Scalar;

namespace detail {

template <class Op, class Given>
struct MonoidValue {
  using type = Given;
};
template <class Op, class Given>
  requires requires { typename Declared<Op>::Parameters; }
struct MonoidValue<Op, Given> {
  using type = typename decltype(adapt<Given, Given>(std::declval<Op>()))::Result;
};

/// A monoid on the type that `op` returns (for a generic operator, on the identity's). `op` must be associative and
/// commutative; the library does not check.
template <class Op, Value Given>
constexpr auto monoid(const Op& op, const Given& identity) {
  using T = typename MonoidValue<Op, Given>::type;
  return Monoid<T, Op, NeverStop>{{}, op, cast<T>(identity), {}};
}

/// The same, where op(terminal, x) is terminal for every x, so that a sum may stop once it gets there.
template <class Op, Value Given, Value Terminal = Given>
constexpr auto monoid(const Op& op, const Given& identity, const Terminal& terminal) {
  using T = typename MonoidValue<Op, Given>::type;
  return Monoid<T, Op, StopAt<T>>{{}, op, cast<T>(identity), {{}, cast<T>(terminal)}};
}

/// `multiply` need not commute, and may take a Position as a third argument.
template <class Add, class Multiply>
constexpr auto semiring(const Add& add, const Multiply& multiply) {
  return Semiring<decltype(as_monoid(add)), Multiply>{as_monoid(add), multiply};
}

/// The unary operator y -> op(x, y), for apply, select and erase_if.
template <class Op, Value X>
constexpr Binding<Op, X, true> bind_first(const Op& op, const X& x) {
  return {op, x};
}

/// The unary operator x -> op(x, y).
template <class Op, Value Y>
constexpr Binding<Op, Y, false> bind_second(const Op& op, const Y& y) {
  return {op, y};
}

/// These refer to the Scalar, whose value stays on the device. An empty one is an InvalidValue when it is used.
template <class Op, class X>
constexpr Binding<Op, const Scalar<X>*, true> bind_first(const Op& op, const Scalar<X>& x) {
  return {op, &x};
}

template <class Op, class Y>
constexpr Binding<Op, const Scalar<Y>*, false> bind_second(const Op& op, const Scalar<Y>& y) {
  return {op, &y};
}

template <class Measure, template <class> class Compare>
using PositionTest = ByPosition<bool, Measure, Compare<Index>>;

}  // namespace detail

// Declared beside the operators, so that a call on built-in ones needs no `rig::`.
using detail::bind_first;
using detail::bind_second;
using detail::monoid;
using detail::semiring;

/// For apply: a value that depends only on the seed and the entry's position, on every device. A floating-point one is
/// uniform from 0 up to but without 1, and an integer over its whole range.
template <class T>
  requires(detail::is_number<T> && !detail::is_complex<T>)
constexpr detail::RandomUniform<T> random_uniform(std::uint64_t seed = 0) {
  return {{}, seed};
}

// Unary operators.
template <class T>
inline constexpr detail::Identity<T> identity{};
template <class T>
inline constexpr detail::One<T> one{};
template <class T>
inline constexpr detail::Negate<T> negate{};
template <class T>
inline constexpr detail::Reciprocal<T> reciprocal{};
template <class T>
inline constexpr detail::Abs<T> abs{};
template <class T>
inline constexpr detail::LogicalNot<T> logical_not{};
template <class T>
inline constexpr detail::BitwiseNot<T> bitwise_not{};

// Binary operators. The comparisons return bool.
template <class T>
inline constexpr detail::First<T> first{};
template <class T>
inline constexpr detail::Second<T> second{};
template <class T>
inline constexpr detail::Pair<T> pair{};
template <class T>
inline constexpr detail::Any<T> any{};
template <class T>
inline constexpr detail::Plus<T> plus{};
template <class T>
inline constexpr detail::Minus<T> minus{};
template <class T>
inline constexpr detail::Times<T> times{};
template <class T>
inline constexpr detail::Divide<T> divide{};
template <class T>
inline constexpr detail::Min<T> min{};
template <class T>
inline constexpr detail::Max<T> max{};
template <class T>
inline constexpr detail::LogicalOr<T> logical_or{};
template <class T>
inline constexpr detail::LogicalAnd<T> logical_and{};
template <class T>
inline constexpr detail::LogicalXor<T> logical_xor{};
template <class T>
inline constexpr detail::LogicalXnor<T> logical_xnor{};
template <class T>
inline constexpr detail::BitwiseOr<T> bitwise_or{};
template <class T>
inline constexpr detail::BitwiseAnd<T> bitwise_and{};
template <class T>
inline constexpr detail::BitwiseXor<T> bitwise_xor{};
template <class T>
inline constexpr detail::BitwiseXnor<T> bitwise_xnor{};
template <class T>
inline constexpr detail::Equal<T> equal{};
template <class T>
inline constexpr detail::NotEqual<T> not_equal{};
template <class T>
inline constexpr detail::Less<T> less{};
template <class T>
inline constexpr detail::LessEqual<T> less_equal{};
template <class T>
inline constexpr detail::Greater<T> greater{};
template <class T>
inline constexpr detail::GreaterEqual<T> greater_equal{};

// The row (i) or column (j) of the first or second operand. In mxv and vxm, secondi is the inner index.
template <class T>
inline constexpr detail::FirstI<T> firsti{};
template <class T>
inline constexpr detail::FirstJ<T> firstj{};
template <class T>
inline constexpr detail::SecondI<T> secondi{};
template <class T>
inline constexpr detail::SecondJ<T> secondj{};

// Predicates on (row, column), for select. A vector is a column.
constexpr auto tril(Index k = 0) { return detail::PositionTest<detail::DiagonalNumber, detail::LessEqual>{{}, k}; }
constexpr auto triu(Index k = 0) { return detail::PositionTest<detail::DiagonalNumber, detail::GreaterEqual>{{}, k}; }
constexpr auto diag(Index k = 0) { return detail::PositionTest<detail::DiagonalNumber, detail::Equal>{{}, k}; }
constexpr auto offdiag(Index k = 0) { return detail::PositionTest<detail::DiagonalNumber, detail::NotEqual>{{}, k}; }
constexpr auto row_le(Index k) { return detail::PositionTest<detail::RowNumber, detail::LessEqual>{{}, k}; }
constexpr auto row_gt(Index k) { return detail::PositionTest<detail::RowNumber, detail::Greater>{{}, k}; }
constexpr auto column_le(Index k) { return detail::PositionTest<detail::ColumnNumber, detail::LessEqual>{{}, k}; }
constexpr auto column_gt(Index k) { return detail::PositionTest<detail::ColumnNumber, detail::Greater>{{}, k}; }

// row + k, column + k and column - row + k, for apply.
template <class T = Index>
constexpr auto row_index(Index k = 0) {
  return detail::ByPosition<T, detail::RowNumber, detail::Plus<Index>>{{}, k};
}
template <class T = Index>
constexpr auto column_index(Index k = 0) {
  return detail::ByPosition<T, detail::ColumnNumber, detail::Plus<Index>>{{}, k};
}
template <class T = Index>
constexpr auto diag_index(Index k = 0) {
  return detail::ByPosition<T, detail::DiagonalNumber, detail::Plus<Index>>{{}, k};
}

// Semirings, named monoid_multiply. rig::semiring makes any other.
template <class T>
inline constexpr auto plus_times = semiring(plus<T>, times<T>);
template <class T>
inline constexpr auto plus_min = semiring(plus<T>, min<T>);
template <class T>
inline constexpr auto plus_first = semiring(plus<T>, first<T>);
template <class T>
inline constexpr auto plus_second = semiring(plus<T>, second<T>);
template <class T>
inline constexpr auto plus_pair = semiring(plus<T>, pair<T>);
template <class T>
inline constexpr auto min_plus = semiring(min<T>, plus<T>);
template <class T>
inline constexpr auto min_times = semiring(min<T>, times<T>);
template <class T>
inline constexpr auto min_max = semiring(min<T>, max<T>);
template <class T>
inline constexpr auto min_first = semiring(min<T>, first<T>);
template <class T>
inline constexpr auto min_second = semiring(min<T>, second<T>);
template <class T>
inline constexpr auto min_secondi = semiring(min<T>, secondi<T>);
template <class T>
inline constexpr auto max_plus = semiring(max<T>, plus<T>);
template <class T>
inline constexpr auto max_times = semiring(max<T>, times<T>);
template <class T>
inline constexpr auto max_min = semiring(max<T>, min<T>);
template <class T>
inline constexpr auto max_first = semiring(max<T>, first<T>);
template <class T>
inline constexpr auto max_second = semiring(max<T>, second<T>);
template <class T>
inline constexpr auto any_pair = semiring(any<T>, pair<T>);
template <class T>
inline constexpr auto any_first = semiring(any<T>, first<T>);
template <class T>
inline constexpr auto any_second = semiring(any<T>, second<T>);
template <class T>
inline constexpr auto any_secondi = semiring(any<T>, secondi<T>);
template <class T>
inline constexpr auto or_and = semiring(logical_or<T>, logical_and<T>);
template <class T>
inline constexpr auto and_or = semiring(logical_and<T>, logical_or<T>);
template <class T>
inline constexpr auto xor_and = semiring(logical_xor<T>, logical_and<T>);
template <class T>
inline constexpr auto xnor_or = semiring(logical_xnor<T>, logical_or<T>);

}  // namespace rig
