// Describes an adapted operator to the compiled library, for one job. Only that job's loops are compiled.
#pragma once

#include <array>
#include <bit>

#include "graphblas/core/operator.hpp"
#include "kernels/cpu/dense_products.hpp"
#include "kernels/cpu/products.hpp"
#include "kernels/cpu/saxpy.hpp"

namespace rig::detail {

/// Only the built-in monoids on integers, `any` aside, are known to give the same bits in every order.
template <class Add>
inline constexpr bool order_matters = !std::is_integral_v<typename Add::Value> || Add::stop == Stop::at_once ||
                                      !std::is_base_of_v<Builtin, typename Add::Operator>;

/// Whether T's bytes say all there is to say: every one of them belongs to a member.
template <class T>
concept Unpadded = requires {
  typename std::integral_constant<bool, [] {
    int sum = 0;
    for (const unsigned char byte : std::bit_cast<std::array<unsigned char, sizeof(T)>>(T{})) sum += byte;
    return sum >= 0;
  }()>;
};

/// For Operator::operands.
template <class X>
inline constexpr const Type* type_if_read = std::is_same_v<X, Ignored> ? nullptr : &type_of<X>;

/// For Operator::builtin.
template <class Op>
inline constexpr const Type* builtin_in =
    std::is_base_of_v<Builtin, Op> && std::is_empty_v<Op> ? &type_of<Op> : nullptr;
template <class T, class Op, class Finished>
inline constexpr const Type* builtin_in<Monoid<T, Op, Finished>> = builtin_in<Op>;

/// For Operator::origins.
template <class Typed>
std::array<Origin*, 2> origins_in(const Typed& call) {
  if constexpr (Typed::positional) return {&call.origin, &call.origin};
  else return {};
}

template <class Z, class... X, class Extra, class Op>
Operator describe_call(Job job, const Call<Signature<Z, X...>, Extra, Op>& call, const Loops& loops) {
  using Typed = Call<Signature<Z, X...>, Extra, Op>;
  return {.job = job,
          .type = &type_of<Typed>,
          .state = &call,
          .host_state = &call,
          .result = &type_of<Z>,
          .operands = {type_if_read<X>...},
          .builtin = builtin_in<Op>,
          .positional = Typed::positional,
          .loops = loops,
          .origins = origins_in(call)};
}

template <class Semiring>
Operator describe_product(Job job, const Semiring& semiring, const Loops& loops) {
  return {.job = job,
          .type = &type_of<Semiring>,
          .state = &semiring,
          .host_state = &semiring,
          .result = &type_of<typename Semiring::Result>,
          .operands = {type_if_read<typename Semiring::Left>, type_if_read<typename Semiring::Right>},
          .swapped_type = &type_of<typename Semiring::Mirrored>,
          .positional = Semiring::positional,
          .stop = Semiring::Add::stop,
          .order_matters = order_matters<typename Semiring::Add>,
          .has_atomic = has_native_atomic<typename Semiring::Add>,
          .loops = loops,
          .origins = origins_in(semiring.multiply)};
}

template <class Op>
Operator for_map(const Op& op) {
  return describe_call(Job::map, op, {.map = loop<Op, operate::MapArgs, operate::map<Op>>});
}

template <class Op>
Operator for_test(const Op& op) {
  static_assert(is_number<typename Op::Result>, "a predicate must return bool, or something that casts to it");
  return describe_call(Job::test, op, {.test = loop<Op, operate::MapArgs, operate::test<Op>>});
}

template <class Op>
Operator for_combine(const Op& op) {
  return describe_call(Job::combine, op, {.combine = loop<Op, operate::CombineArgs, operate::combine<Op>>});
}

template <class Op>
Operator for_fold(const Op& op) {
  return describe_call(Job::fold, op, {.fold = loop<Op, operate::FoldArgs, operate::fold<Op>>});
}

template <class Add>
Operator for_reduce(const Add& add) {
  return {.job = Job::reduce,
          .type = &type_of<Add>,
          .state = &add,
          .host_state = &add,
          .result = &type_of<typename Add::Value>,
          .order_matters = order_matters<Add>,
          .loops = {.reduce = loop<Add, ReduceArgs, cpu::reduce<Add>>}};
}

template <class Semiring>
Operator for_mxv(const Semiring& semiring) {
  return describe_product(Job::mxv, semiring,
                          {.pull = cpu::pull<Semiring>, .push = loop<Semiring, PushArgs, cpu::push<Semiring>>});
}

template <class Semiring>
Operator for_mxm(const Semiring& semiring) {
  return describe_product(Job::mxm, semiring,
                          {.dot = loop<Semiring, DotArgs, cpu::dot<Semiring>>,
                           .saxpy = loop<Semiring, cpu::SaxpyArgs, cpu::saxpy<Semiring>>,
                           .spmm = loop<Semiring, SpmmArgs, cpu::spmm<Semiring, false>>,
                           .swapped_spmm = loop<Semiring, SpmmArgs, cpu::spmm<Semiring, true>>,
                           .sddmm = loop<Semiring, SddmmArgs, cpu::sddmm<Semiring>>});
}

}  // namespace rig::detail
