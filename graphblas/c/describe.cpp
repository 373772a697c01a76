#include "graphblas/c/describe.hpp"

#include <cstring>

#include "graphblas/c/compose.hpp"
#include "semirings/binary.hpp"

namespace rig::detail::c {
namespace {

constexpr std::size_t kErasedBytes = (sizeof(Erased) + 15) / 16 * 16;

using AnyMonoid = Monoid<bool, Plus<bool>, NeverStop>;
using AnyMultiply = Call<Signature<bool, bool, bool>, TakesNothing, Plus<bool>>;

/// No kernel reads a monoid's identity, so one that never stops has no state that matters.
const Type* monoid_type(const Function& op) {
  if (op.monoid != nullptr) return op.monoid->type;
  const Type* inner = op.call->parts.back();
  return instance(type_of<AnyMonoid>, {op.z->type, inner, &type_of<NeverStop>},
                  {inner, op.z->type, &type_of<NeverStop>});
}

const Type* monoid_call(const Function& op) {
  if (op.monoid != nullptr) return op.monoid->call;
  const Type* T = op.z->type;
  return instance(type_of<AnyMultiply>,
                  {instance(type_of<Signature<bool>>, {T, T, T}), &type_of<TakesNothing>, monoid_type(op)},
                  {monoid_type(op)});
}

const Type* product_type(const Function& add, const Function& multiply, bool swapped) {
  return instance(type_of<Product<AnyMonoid, AnyMultiply, InOrder>>,
                  {monoid_type(add), multiply.call, swapped ? &type_of<Swapped> : &type_of<InOrder>},
                  {monoid_type(add), multiply.call});
}

/// `is_member` says that the state is that of a class whose first member is the monoid.
void set_monoid(Operator& described, std::byte* state, bool is_member, const Function& op) {
  if (op.monoid == nullptr) return;
  const Type& type = *op.monoid->type;
  std::memcpy(state + (is_member ? offset_of_first(type) : 0), op.monoid->state, type.size);
  described.stop = op.monoid->stop;
  described.order_matters = op.monoid->order_matters;
}

}  // namespace

const Erased& Erased::of(const void* state) {
  return *reinterpret_cast<const Erased*>(static_cast<const std::byte*>(state) - kErasedBytes);
}

std::byte* Described::begin(Job job, const Type* type, const Erased& erased) {
  bytes_ = Bytes(kErasedBytes + type->size);
  new (bytes_.data()) Erased(erased);
  std::byte* state = bytes_.data() + kErasedBytes;
  const Function& function = *erased.function;
  operator_ = {.job = job,
               .type = type,
               .state = state,
               .host_state = state,
               .result = function.z->type,
               .operands = {(function.operands_read & 1U) != 0 ? function.x->type : nullptr,
                            (function.operands_read & 2U) != 0 ? function.y->type : nullptr},
               .builtin = function.builtin,
               .positional = function.positional,
               .loops = generic_loops(job)};
  return state;
}

Described::Described(Job job, const Function& function, const void* thunk) {
  std::byte* state = begin(job, function.call, {.function = &function, .thunk = thunk});
  if (function.bind != nullptr) function.bind(state, thunk);
}

Described::Described(Job job, const Addition& add) {
  const bool as_call = job == Job::combine;
  std::byte* state = begin(job, as_call ? monoid_call(add.op) : monoid_type(add.op), {&add.op, &add.op});
  operator_.operands = {add.op.z->type, add.op.z->type};
  set_monoid(operator_, state, as_call, add.op);
}

Described::Described(Job job, const Addition& add, const Function& multiply, bool swapped) {
  std::byte* state = begin(job, product_type(add.op, multiply, swapped), {&multiply, &add.op, swapped});
  set_monoid(operator_, state, true, add.op);
  if (swapped) std::swap(operator_.operands[0], operator_.operands[1]);
  operator_.swapped_type = product_type(add.op, multiply, !swapped);
  if (const Operator* typed = typed_product(job, swapped, monoid_type(add.op), multiply.call)) {
    operator_ = *typed;
    operator_.state = operator_.host_state = state;
  }
}

}  // namespace rig::detail::c
