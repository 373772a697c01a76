// Describes an adapted operator to the compiled library: its text and state for the GPU, its loops for the CPU.
#pragma once

#include <utility>

#include "graphblas/typed/type.hpp"
#include "kernels/cpu/dense_products.hpp"
#include "kernels/cpu/loops.hpp"
#include "kernels/cpu/products.hpp"
#include "kernels/cpu/saxpy.hpp"
#include "kernels/portable/operate.hpp"

namespace rig::detail {

/// What a semiring needs for products with full operands. Full times sparse runs as its transpose, on the swapped ring,
/// which has the same state. Without the loops, the CPU takes such products as it takes any other.
struct DenseLoops {
  Loop spmm;
  Loop sddmm;
  Loop swapped_spmm;
  const Type* swapped_type;
};

template <class Ring>
inline constexpr DenseLoops dense_loops{loop<Ring, SpmmArgs, cpu::spmm<Ring, false>>,
                                        loop<Ring, SddmmArgs, cpu::sddmm<Ring>>,
                                        loop<Ring, SpmmArgs, cpu::spmm<Ring, true>>, &type_of<typename Ring::Mirrored>};

/// Refers to the operator that it describes. Each is made for one job, and carries only that job's loops.
struct Operator {
  const Type* type;
  const void* state;
  const Type* result;
  Loop loop;
  Loop push_loop = nullptr;  // Of a product: the loop that scatters its terms, where `loop` gathers them.
  bool positional = false;
  unsigned operands_read = 0;  // A bit for each operand whose value matters.
  Stop stop = Stop::never;
  bool order_matters = true;  // To the bits of a sum.
  const DenseLoops* dense = nullptr;

  [[nodiscard]] bool reads(std::size_t operand) const { return (operands_read >> operand & 1U) != 0; }
};

/// Only the built-in monoids on integers, `any` aside, are known to give the same bits in every order.
template <class Add>
inline constexpr bool order_matters = !std::is_integral_v<typename Add::Value> || Add::stop == Stop::at_once ||
                                      !std::is_base_of_v<Builtin, typename Add::Operator>;

template <class... Operands>
constexpr unsigned bits_of_read() {
  unsigned bits = 0;
  unsigned next = 1;
  ((bits |= std::is_same_v<Operands, Ignored> ? 0 : next, next <<= 1U), ...);
  return bits;
}

template <class Z, class... X, class Extra, class Op>
Operator describe_call(const Call<Signature<Z, X...>, Extra, Op>& call, Loop loop) {
  using Typed = Call<Signature<Z, X...>, Extra, Op>;
  return {&type_of<Typed>, &call, &type_of<Z>, loop, nullptr, Typed::positional, bits_of_read<X...>()};
}

template <class Ring>
Operator describe_product(const Ring& ring, Loop loop, Loop push_loop) {
  return {&type_of<Ring>,
          &ring,
          &type_of<typename Ring::Result>,
          loop,
          push_loop,
          Ring::positional,
          bits_of_read<typename Ring::Left, typename Ring::Right>(),
          Ring::Add::stop,
          order_matters<typename Ring::Add>};
}

template <class Op>
Operator for_map(const Op& op) {
  return describe_call(op, loop<Op, operate::MapArgs, operate::map<Op>>);
}

template <class Op>
Operator for_test(const Op& op) {
  static_assert(is_number<typename Op::Result>, "a predicate must return bool, or something that casts to it");
  return describe_call(op, loop<Op, operate::MapArgs, operate::test<Op>>);
}

template <class Op>
Operator for_combine(const Op& op) {
  return describe_call(op, loop<Op, operate::CombineArgs, operate::combine<Op>>);
}

template <class Op>
Operator for_fold(const Op& op) {
  return describe_call(op, loop<Op, operate::FoldArgs, operate::fold<Op>>);
}

template <class Add>
Operator for_reduce(const Add& add) {
  return {.type = &type_of<Add>,
          .state = &add,
          .result = &type_of<typename Add::Value>,
          .loop = loop<Add, ReduceArgs, cpu::reduce<Add>>,
          .order_matters = order_matters<Add>};
}

template <class Ring>
Operator for_mxv(const Ring& ring) {
  return describe_product(ring, cpu::pull<Ring>, loop<Ring, PushArgs, cpu::push<Ring>>);
}

template <class Ring>
Operator for_mxm(const Ring& ring) {
  Operator described =
      describe_product(ring, loop<Ring, DotArgs, cpu::dot<Ring>>, loop<Ring, cpu::SaxpyArgs, cpu::saxpy<Ring>>);
  described.dense = &dense_loops<Ring>;
  return described;
}

}  // namespace rig::detail
