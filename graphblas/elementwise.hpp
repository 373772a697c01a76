// Operations on entries at the same position. Their cost follows the operands' entries, and they wait for the device
// only to learn the size of a new sparse structure. Each throws DimensionMismatch for shapes that differ.
#pragma once

#include <tuple>

#include "graphblas/products.hpp"
#include "graphblas/typed/broadcast.hpp"

namespace rig {
namespace detail {

template <class Op>
const auto& add_of(const Op& op) {
  if constexpr (is_semiring<Op>) return op.add;
  else return op;
}

/// A value by copy, a Scalar by reference.
template <class T>
using Held = std::conditional_t<Value<T>, T, const T&>;

template <class T>
struct HeldValue {
  using type = T;
};
template <class T>
struct HeldValue<Scalar<T>> {
  using type = T;
};

template <class... Arguments>
auto request_apply(const Arguments&... arguments) {
  const auto map = mapping_of(arguments...);
  return request<typename decltype(map)::Result, mapped_rank<Arguments...>()>(
      [map](const Output& C) { core::apply(C, map.operands, for_map(map.call)); });
}

template <class Source, class... Rest>
auto request_select(const Source& A, const Rest&... rest) {
  return request<ValueOf<Source>, mapped_rank<Source, Rest...>()>(
      [test = mapping_of(A, rest...)](const Output& C) { core::select(C, test.operands, for_test(test.call)); });
}

}  // namespace detail

/// The union: op(a, b) where both have an entry, and a lone entry as it is, cast to what op returns.
/// Of a semiring it takes the monoid.
template <detail::MatrixOrVector Left, detail::OfRank<Left::rank> Right, class Op>
auto ewise_add(const Left& A, const Right& B, const Op& op, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  const auto call = adapt<ValueOf<Left>, ValueOf<Right>>(add_of(op));
  using Z = typename decltype(call)::Result;
  static_assert(is_castable<ValueOf<Left>, Z> && is_castable<ValueOf<Right>, Z>,
                "ewise_add passes lone entries through, so they must cast to what the operator returns");
  return request<Z, Left::rank>([call, left = operand_of(A), right = operand_of(B)](const Output& C) {
    core::ewise_add(C, left, right, for_combine(call));
  });
}

/// The intersection: op(a, b) where both have an entry. Of a semiring it takes the multiply.
template <detail::MatrixOrVector Left, detail::OfRank<Left::rank> Right, class Op>
auto ewise_mult(const Left& A, const Right& B, const Op& op, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  const auto call = adapt<ValueOf<Left>, ValueOf<Right>>(multiply_of(op));
  return request<typename decltype(call)::Result, Left::rank>(
      [call, left = operand_of(A), right = operand_of(B)](const Output& C) {
        core::ewise_mult(C, left, right, for_combine(call));
      });
}

/// The union, with op applied everywhere: `a` stands in for a missing entry of A, and `b` for one of B.
/// Each is a value or a Scalar; an empty Scalar throws InvalidValue.
template <detail::MatrixOrVector Left, class X = detail::ValueOf<Left>, detail::OfRank<Left::rank> Right,
          class Y = detail::ValueOf<Right>, class Op>
auto ewise_union(const Left& A, const X& a, const Right& B, const Y& b, const Op& op,
                 const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  const auto call = adapt<ValueOf<Left>, ValueOf<Right>>(add_of(op));
  using Typed = decltype(call);
  static_assert(is_castable<typename HeldValue<X>::type, typename Typed::template Operand<0>> &&
                    is_castable<typename HeldValue<Y>::type, typename Typed::template Operand<1>>,
                "a default cannot be cast to the type that the operator takes");
  return request<typename Typed::Result, Left::rank>(
      [call, left = operand_of(A), right = operand_of(B), held = std::tuple<Held<X>, Held<Y>>(a, b)](const Output& C) {
        core::ewise_union(C, left, constant_of(std::get<0>(held)), right, constant_of(std::get<1>(held)),
                          for_combine(call));
      });
}

/// op(value) or op(value, row, column) at each entry. The result shares the operand's structure.
// The forwarding references and the lack of a default argument let this win against std::apply.
template <class Operand, class Op>
  requires detail::Readable<std::remove_cvref_t<Operand>>
auto apply(Operand&& A, Op&& op) {
  return detail::request_apply(A, op);
}

/// `apply(u, v, w, op)`: op(u(i), v(i), w(i)) in one pass, for up to 8 operands. A Scalar among them stands for its
/// value everywhere, and by_row or by_column for a vector's. The others must have the same structure, or it throws
/// InvalidValue. A Descriptor may follow.
template <detail::Mappable Operand, class... Rest>
  requires(sizeof...(Rest) >= 2)
auto apply(const Operand& A, const Rest&... rest) {
  return detail::request_apply(A, rest...);
}

/// The entries for which predicate(value) or predicate(value, row, column) is true.
template <detail::MatrixOrVector Operand, class Predicate>
auto select(const Operand& A, const Predicate& predicate, const Descriptor& /*descriptor*/ = {}) {
  return detail::request_select(A, predicate);
}

/// `select(A, by_row(u), predicate)`: the entries of A for which predicate(A(i,j), u(i)) is true. The further operands
/// are as for apply.
template <detail::MatrixOrVector Operand, detail::Mappable Other, class... Rest>
auto select(const Operand& A, const Other& other, const Rest&... rest) {
  return detail::request_select(A, other, rest...);
}

}  // namespace rig
