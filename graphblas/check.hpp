// Finds the mistakes in users' operators that only the GPU's compiler sees, without a GPU.
#pragma once

#include <tuple>

#include "graphblas/core/operations.hpp"
#include "graphblas/typed/adapt.hpp"

namespace rig {
namespace detail {

template <class Op>
concept Checkable =
    is_semiring<Op> || UserStruct<Op> || is_lambda<Op> || is_host_only<Op> || std::is_base_of_v<Builtin, Op>;

template <class X, class Y, class Semiring>
void check_semiring(const Semiring& semiring) {
  using Adapted = decltype(adapt_semiring<X, Y, InOrder>(semiring));
  core::check_product(type_of<Adapted>, type_of<typename Adapted::Left>, type_of<typename Adapted::Right>);
}

/// A row and a column may pass for operands, but a Position cannot.
template <class Op, class... Parameters>
void check_declared(const Op& op, const std::tuple<Parameters...>* /*parameters*/) {
  if constexpr ((std::is_base_of_v<Position, Parameters> || ...)) {
    using Types = std::tuple<Parameters...>;
    core::check_call(type_of<decltype(adapt<std::tuple_element_t<0, Types>, std::tuple_element_t<1, Types>>(op))>);
  } else {
    core::check_call(type_of<decltype(adapt<Parameters...>(op))>);
  }
}

}  // namespace detail

/// Compiles a semiring, monoid or operator for the GPU. That takes NVRTC, but neither a GPU nor a driver.
///
/// `Stored` are the operands' types, as in `check<float, int>(op)`. Only a generic operator needs them; a semiring's
/// generic multiply otherwise gets the monoid's type. With a `host_only` part, nothing is compiled, here or in use.
/// Throws CompileError with the text and the compiler's message, or DeviceError if there is no NVRTC to ask.
template <class... Stored, detail::Checkable Op>
void check(const Op& op) {
  using namespace detail;
  if constexpr (is_monoid<Op>) {
    core::check_monoid(type_of<Op>, type_of<typename Op::Value>);
  } else if constexpr (is_semiring<Op> && sizeof...(Stored) > 0) {
    static_assert(sizeof...(Stored) == 2, "a semiring has two operands: write check<X, Y>(semiring)");
    check_semiring<Stored...>(op);
  } else if constexpr (is_semiring<Op>) {
    using Multiply = decltype(op.multiply);
    using Sum = typename decltype(op.add)::Value;
    check_semiring<typename OperandFor<Multiply, 0, Sum>::type, typename OperandFor<Multiply, 1, Sum>::type>(op);
  } else if constexpr (sizeof...(Stored) > 0) {
    core::check_call(type_of<decltype(adapt<Stored...>(op))>);
  } else {
    static_assert(
        requires { typename Declared<Op>::Parameters; }, "name a generic operator's operands, as in check<float>(op)");
    check_declared(op, static_cast<const typename Declared<Op>::Parameters*>(nullptr));
  }
}

}  // namespace rig
