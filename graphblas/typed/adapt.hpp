// Settles an operator's operand and result types, given the types of the objects that it is applied to.
#pragma once

#include <tuple>
#include <utility>

#include "graphblas/core/type.hpp"
#include "semirings/binary.hpp"
#include "semirings/call.hpp"

namespace rig::detail {

template <class F>
struct Declared {};
template <class R, class... P, bool kNoexcept>
struct Declared<R (*)(P...) noexcept(kNoexcept)> {
  using Parameters = std::tuple<std::remove_cvref_t<P>...>;
};
template <class R, class C, class... P, bool kNoexcept>
struct Declared<R (C::*)(P...) const noexcept(kNoexcept)> : Declared<R (*)(P...)> {};
template <class F>
  requires requires { &F::operator(); }
struct Declared<F> : Declared<decltype(&F::operator())> {};
template <class F>
struct Declared<HostOnly<F>> : Declared<F> {};

/// The type that operand kIndex is cast to: the declared one, or for a generic operator the stored one.
template <class Op, std::size_t kIndex, class Stored>
struct OperandFor {
  using type = Stored;
};
template <class Op, std::size_t kIndex, class Stored>
  requires(kIndex < std::tuple_size_v<typename Declared<Op>::Parameters>)
struct OperandFor<Op, kIndex, Stored> {
  using type = std::tuple_element_t<kIndex, typename Declared<Op>::Parameters>;
};

template <class Extra, class Returned, class... X, class Op>
constexpr auto make_call(const Op& op) {
  using Z = std::remove_cvref_t<Returned>;
  static_assert(Value<Z>, "an operator must return a built-in type or a RIG_STRUCT");
  return Call<Signature<Z, X...>, Extra, Op>{{}, op};
}

template <class... X, class Op>
constexpr auto call_on(const Op& op) {
  if constexpr (std::is_invocable_v<const Op&, const X&...>) {
    return make_call<TakesNothing, std::invoke_result_t<const Op&, const X&...>, X...>(op);
  } else if constexpr (std::is_invocable_v<const Op&, const X&..., Index, Index>) {
    return make_call<TakesRowAndColumn, std::invoke_result_t<const Op&, const X&..., Index, Index>, X...>(op);
  } else {
    static_assert(std::is_invocable_v<const Op&, const X&..., Place>,
                  "the operator needs a const operator() that takes one value for each operand, and then nothing, "
                  "(row, column) or a Position");
    return make_call<TakesPlace, std::invoke_result_t<const Op&, const X&..., Place>, X...>(op);
  }
}

template <class... Stored, class Op, std::size_t... kIndex>
constexpr auto adapt_each(const Op& op, std::index_sequence<kIndex...> /*operands*/) {
  static_assert((is_castable<Stored, typename OperandFor<Op, kIndex, Stored>::type> && ...),
                "an operand's values cannot be cast to the type that the operator takes");
  return call_on<typename OperandFor<Op, kIndex, Stored>::type...>(op);
}

/// The operator as a Call on operands that are stored as these types.
template <class... Stored, class Op>
constexpr auto adapt(const Op& op) {
  return adapt_each<Stored...>(op, std::index_sequence_for<Stored...>{});
}

/// What bind_first and bind_second return. `Held` is a value, or a pointer to a Scalar.
template <class Op, class Held, bool kFirst>
struct Binding {
  Op op;
  Held held;
};

template <class Stored, class Op, Value Held, bool kFirst>
constexpr auto adapt(const Binding<Op, Held, kFirst>& binding) {
  const auto call =
      adapt<std::conditional_t<kFirst, Held, Stored>, std::conditional_t<kFirst, Stored, Held>>(binding.op);
  using Binary = std::remove_const_t<decltype(call)>;
  static_assert(!Binary::positional, "a positional operator has no operand to bind");
  using Bound = std::conditional_t<kFirst, BoundFirst<Binary>, BoundSecond<Binary>>;
  return adapt<Stored>(Bound{{}, call, cast<typename Binary::template Operand<kFirst ? 0 : 1>>(binding.held)});
}

template <class T>
inline constexpr bool is_monoid = false;
template <class T, class Op, class Finished>
inline constexpr bool is_monoid<Monoid<T, Op, Finished>> = true;

template <class T>
inline constexpr bool is_semiring = false;
template <class Add, class Multiply>
inline constexpr bool is_semiring<Semiring<Add, Multiply>> = true;

/// A monoid as it is, or the one that a built-in operator such as plus<T> stands for.
template <class Op>
constexpr auto as_monoid(const Op& op) {
  if constexpr (is_monoid<Op>) {
    return op;
  } else {
    static_assert(
        requires { Op::identity(); }, "this operator is not a monoid: make one with rig::monoid(op, identity)");
    using T = decltype(Op::identity());
    if constexpr (std::is_same_v<Op, Any<T>>) return Monoid<T, Op, StopAtOnce>{{}, op, Op::identity(), {}};
    else if constexpr (requires { Op::terminal(); })
      return Monoid<T, Op, StopAt<T>>{{}, op, Op::identity(), {{}, Op::terminal()}};
    else return Monoid<T, Op, NeverStop>{{}, op, Op::identity(), {}};
  }
}

/// The semiring as a Product whose multiply takes operands stored as X and Y.
template <class X, class Y, class Order, class Semiring>
constexpr auto adapt_semiring(const Semiring& semiring) {
  static_assert(is_semiring<Semiring>, "a product needs a semiring: make one with rig::semiring(monoid, multiply)");
  const auto multiply = adapt<X, Y>(semiring.multiply);
  using Multiply = std::remove_const_t<decltype(multiply)>;
  static_assert(is_castable<typename Multiply::Result, typename decltype(semiring.add)::Value>,
                "what the multiply returns cannot be cast to the monoid's type");
  return Product<decltype(semiring.add), Multiply, Order>{{}, semiring.add, multiply};
}

}  // namespace rig::detail
