// propagate: a whole traversal as one operation.
#pragma once

#include "graphblas/products.hpp"
#include "kernels/cpu/propagate.hpp"
#include "kernels/portable/settling.hpp"

namespace rig {

namespace detail {

template <class Priority>
struct NearFar {
  Priority priority;
  double width;
  bool adapts = false;
};

/// On a GPU these put -0 below 0 and, from their identity, ignore every NaN: the order of arrival leaves no trace.
template <class Op>
inline constexpr bool is_float_extremum = std::is_same_v<Op, Min<float>> || std::is_same_v<Op, Max<float>> ||
                                          std::is_same_v<Op, Min<double>> || std::is_same_v<Op, Max<double>>;

template <class Start, class M, class Semiring, class Priority>
auto request_propagate(const Start& start, const M& A, const Semiring& semiring, const Priority& priority,
                       const Holding& holding, const PropagateOptions& options, const Descriptor& descriptor) {
  using T = typename decltype(semiring.add)::Value;
  using Add = typename decltype(semiring.add)::Operator;
  static_assert(is_castable<ValueOf<Start>, T>, "the starting values cannot be cast to the monoid's type");
  constexpr bool counts = !is_bool<T> && (std::is_same_v<Add, Plus<T>> || std::is_same_v<Add, Times<T>>);
  constexpr bool toggles = std::is_same_v<Add, LogicalXor<T>> || std::is_same_v<Add, LogicalXnor<T>> ||
                           std::is_same_v<Add, BitwiseXor<T>> || std::is_same_v<Add, BitwiseXnor<T>>;
  static_assert(!counts && !toggles, "propagate needs an idempotent monoid, such as min, max, logical_or or any");
  static_assert(
      requires(T x) { x == x; } || Unpadded<T>,
      "propagate must see whether a value has changed: give this struct an operator==");
  using Typed = Spread<decltype(adapt_semiring<T, ValueOf<M>, Swapped>(semiring)), Priority>;
  const Typed spread{{}, adapt_semiring<T, ValueOf<M>, Swapped>(semiring), priority};
  return request<T, Start::rank>([=, from = operand_of(start), matrix = operand_of(A)](const Output& w) {
    const Operator described{.job = Job::propagate,
                             .type = &type_of<Typed>,
                             .state = &spread,
                             .host_state = &spread,
                             .result = &type_of<T>,
                             .order_matters = order_matters<typename Typed::Semiring::Add> && !is_float_extremum<Add>,
                             .loops = {.advance = loop<Typed, cpu::AdvanceArgs, cpu::advance<Typed>>,
                                       .settle = loop<Typed, SettleArgs, settling::settle<Typed>>}};
    core::propagate(w, from, matrix, described, for_mxv(spread.semiring), for_combine(addition_of(spread.semiring)),
                    options, holding, descriptor);
  });
}

}  // namespace detail

/// For propagate: a round sends only the changed entries whose priority(value) is within `width` of the lowest among
/// them. The others wait, and so are sent less often. Without a limit on rounds it changes the work, not the result.
template <class Priority>
constexpr detail::NearFar<Priority> near_far(const Priority& priority, double width) {
  return {priority, width};
}

namespace experimental {

/// near_far with a width that follows the search: it narrows where entries are sent again and again, and widens where
/// they are not. `width` is the first, and is passed only where rounds have next to nothing to do.
template <class Priority>
constexpr detail::NearFar<Priority> adaptive_near_far(const Priority& priority, double width) {
  return {.priority = priority, .width = width, .adapts = true};
}

}  // namespace experimental

/// From w = start, repeats "w = w (+) vxm(the entries of w that changed, A)" until none changes.
/// Each row of a Matrix as the start is a search of its own; a GPU runs them all at once.
///
/// The monoid must be idempotent, and its identity a true one. On a GPU all rounds run in one kernel, which chooses
/// push or pull for each, and the host does not wait. Throws DimensionMismatch unless A is square and fits the start.
template <detail::MatrixOrVector Start, detail::AnyMatrix M, class Semiring>
auto propagate(const Start& start, const M& A, const Semiring& semiring, const PropagateOptions& options = {},
               const Descriptor& descriptor = {}) {
  return detail::request_propagate(start, A, semiring, detail::NoPriority{}, {}, options, descriptor);
}

/// The same, holding far entries back. Throws InvalidValue for a negative width, and with Keep::first or `any`.
template <detail::MatrixOrVector Start, detail::AnyMatrix M, class Semiring, class Priority>
auto propagate(const Start& start, const M& A, const Semiring& semiring, const detail::NearFar<Priority>& order,
               const PropagateOptions& options = {}, const Descriptor& descriptor = {}) {
  const auto priority = detail::adapt<typename decltype(semiring.add)::Value>(order.priority);
  static_assert(!decltype(priority)::positional && detail::is_number<typename decltype(priority)::Result>,
                "a priority takes a value and returns a number");
  return detail::request_propagate(start, A, semiring, priority,
                                   {.prioritised = true, .adapts = order.adapts, .width = order.width}, options,
                                   descriptor);
}

}  // namespace rig
