// The built-in operators by (operator code, type code). Each is the class that C++ callers use, in loops over blocks.
#include <fmt/core.h>

#include <cstring>

#include "graphblas/dynamic/blocks.hpp"
#include "graphblas/typed/adapt.hpp"
#include "semirings/positional.hpp"
#include "semirings/random.hpp"
#include "semirings/unary.hpp"

namespace rig::detail::dynamic {
namespace {

template <class Op, class T>
void evaluate_unary(const Function& /*function*/, const Calls& calls) {
  using Z = decltype(Op{}(T{}));
  Z* __restrict z = static_cast<Z*>(calls.results);
  const T* x = static_cast<const T*>(calls.operands[0]);
  for (int k = 0, count = calls.count; k < count; ++k) z[k] = Op{}(x[k]);
}

template <class Op, class T>
void evaluate_binary(const Function& /*function*/, const Calls& calls) {
  using Z = decltype(Op{}(T{}, T{}));
  Z* __restrict z = static_cast<Z*>(calls.results);
  const T* x = static_cast<const T*>(calls.operands[0]);
  const T* y = static_cast<const T*>(calls.operands[1]);
  for (int k = 0, count = calls.count; k < count; ++k) z[k] = Op{}(x[k], y[k]);
}

template <int kOperand>
void evaluate_copy(const Function& function, const Calls& calls) {
  std::memcpy(calls.results, calls.operands[kOperand],
              static_cast<std::size_t>(calls.count) * function.result->type->size);
}

/// Stores item(k) for each call, cast to the operator's type.
template <class Item>
void evaluate_and_cast(const Function& function, const Calls& calls, const Item& item) {
  using Native = decltype(item(0));
  const TypeCode code = function.result->type->code;
  Native uncast[kMostCalls];
  Native* __restrict items = code == code_of<Native>() ? static_cast<Native*>(calls.results) : &uncast[0];
  for (int k = 0, count = calls.count; k < count; ++k) items[k] = item(k);
  if (code != code_of<Native>()) cast_block(calls.results, code, items, code_of<Native>(), calls.count);
}

void evaluate_one(const Function& function, const Calls& calls) {
  evaluate_and_cast(function, calls, [](int /*k*/) { return true; });
}

template <template <class> class Op>
void evaluate_index(const Function& function, const Calls& calls) {
  evaluate_and_cast(function, calls, [&](int k) { return Op<Index>{}({}, {}, calls.places[k]); });
}

template <class Measured, template <class> class Op>
void evaluate_by_position(const Function& function, const Calls& calls) {
  Index offset = 0;
  std::memcpy(&offset, function.op.state.data(), sizeof(offset));
  evaluate_and_cast(function, calls, [&](int k) {
    return Op<Index>{}(Measured::of(calls.places[k].row, calls.places[k].column), offset);
  });
}

template <class T>
void evaluate_random(const Function& function, const Calls& calls) {
  RandomUniform<T> draw{};
  std::memcpy(&draw.seed, function.op.state.data(), sizeof(draw.seed));
  for (int k = 0; k < calls.count; ++k)
    static_cast<T*>(calls.results)[k] = draw({}, calls.places[k].row, calls.places[k].column);
}

// These may take terms after a terminal value: that changes no sum, and lets the compiler vectorise.

/// Looks for the terminal value after pieces that double in length. The range is not empty.
template <class Op, class Term>
auto sum_until_final(Offset begin, Offset end, const Term& term) {
  constexpr auto kAdd = as_monoid(Op{});
  auto sum = term(begin++);
  for (Offset piece = 32; begin < end && !kAdd.finished(sum); begin += piece, piece *= 2)
    sum = Op{}(sum, sum_of_range<0>(begin, std::min(end, begin + piece), Op{}, term));
  return sum;
}

/// One pass over at most kMostCalls integers, without the branch at the end of each run, which cannot be predicted.
template <class Op, class T>
void sum_short_runs(T* sums, const T* terms, const Offset* starts, int runs) {
  const Offset base = starts[0];
  const Offset count = starts[runs] - base;
  std::int8_t begins[kMostCalls + 1] = {};
  for (int run = 0; run < runs; ++run) begins[starts[run] - base] = -1;
  T partial[kMostCalls + 1];
  T sum = partial[0] = Op::identity();
  for (Offset k = 0; k < count; ++k) {
    const auto restart = static_cast<T>(begins[k]);
    partial[k + 1] = sum = Op{}(static_cast<T>((sum & ~restart) | (Op::identity() & restart)), terms[k]);
  }
  for (int run = 0; run < runs; ++run) sums[run] = partial[starts[run + 1] - base];
}

template <class Op>
void sum_runs(const Monoid& /*add*/, void* sums, const void* terms, const Offset* starts, int runs) {
  using T = decltype(Op::identity());
  using Add = decltype(as_monoid(Op{}));
  if constexpr (is_integer<T>) {
    constexpr Offset kShortRun = 32;
    if (starts[runs] - starts[0] <= std::min<Offset>(kMostCalls, kShortRun * runs)) {
      sum_short_runs<Op>(static_cast<T*>(sums), static_cast<const T*>(terms), starts, runs);
      return;
    }
  }
  const auto term = [=](Offset k) { return static_cast<const T*>(terms)[k]; };
  for (Offset run = 0, begin = 0, base = starts[0]; run < runs; ++run) {
    const Offset end = starts[run + 1] - base;
    if (begin == end) continue;
    // A float is seldom terminal, since that is an infinity.
    if constexpr (Add::stop != Stop::never && std::is_integral_v<T>)
      static_cast<T*>(sums)[run] = sum_until_final<Op>(begin, end, term);
    else static_cast<T*>(sums)[run] = sum_of_range<kBlockTerms<Add>>(begin, end, Op{}, term);
    begin = end;
  }
}

template <class Op>
void scatter(const Monoid& /*add*/, void* sums, const void* terms, const Offset* targets, const bool* continues,
             int count) {
  using T = decltype(Op::identity());
  for (int k = 0; k < count; ++k) {
    T& sum = static_cast<T*>(sums)[targets[k]];
    const T term = static_cast<const T*>(terms)[k];
    sum = continues[k] ? Op{}(sum, term) : term;
  }
}

template <class Op>
const BuiltinMonoid* monoid_of() {
  if constexpr (requires { Op::identity(); }) {
    static constexpr auto kAdd = as_monoid(Op{});
    static constexpr BuiltinMonoid kKnown{.summing = {.sum_runs = sum_runs<Op>, .scatter = scatter<Op>},
                                          .identity = &kAdd.identity,
                                          .terminal = kAdd.stop == Stop::at_terminal ? &kAdd.finished : nullptr,
                                          .stop = kAdd.stop};
    return &kKnown;
  } else {
    return nullptr;
  }
}

/// What differs between the built-in operators. Without `evaluate` it does not exist for the type.
struct Entry {
  const Type* example = nullptr;  // The operator's class, for any type.
  int arity = 2;
  unsigned operands_read = ~0U;
  Takes takes = Takes::nothing;
  Evaluate evaluate = nullptr;
  TypeCode result = TypeCode::user;  // Or else the operands' type.
  const BuiltinMonoid* monoid = nullptr;
};

enum class On : std::uint8_t { numbers, reals, integers };

template <template <class> class Op, int kArity, On kOn = On::numbers>
Entry computing(TypeCode code) {
  if (code == TypeCode::user) return {};
  Entry entry{.example = &type_of<Op<int>>, .arity = kArity};
  visit_number_type(code, [&]<class T>(T /*zero*/) {
    if constexpr (kOn == On::integers ? !is_integer<T> : kOn == On::reals && is_complex<T>) {
      return;
    } else if constexpr (kArity == 1) {
      entry.evaluate = evaluate_unary<Op<T>, T>;
      entry.result = code_of<decltype(Op<T>{}(T{}))>();
    } else {
      entry.evaluate = evaluate_binary<Op<T>, T>;
      entry.result = code_of<decltype(Op<T>{}(T{}, T{}))>();
      entry.monoid = monoid_of<Op<T>>();
    }
  });
  return entry;
}

template <template <class> class Op, int kOperand>
Entry copying(int arity, unsigned operands_read) {
  return {.example = &type_of<Op<int>>,
          .arity = arity,
          .operands_read = operands_read,
          .evaluate = evaluate_copy<kOperand>};
}

/// For an operator that reads no value.
template <template <class> class Op>
Entry making(TypeCode code, int arity, Evaluate evaluate, Takes takes = Takes::nothing) {
  if (code == TypeCode::user) return {};
  return {.example = &type_of<Op<int>>, .arity = arity, .operands_read = 0, .takes = takes, .evaluate = evaluate};
}

Entry entry_of(OpCode op, TypeCode type) {
  switch (op) {
    case OpCode::identity: return copying<Identity, 0>(1, 0b1);
    case OpCode::one: return making<One>(type, 1, evaluate_one);
    case OpCode::negate: return computing<Negate, 1>(type);
    case OpCode::reciprocal: return computing<Reciprocal, 1>(type);
    case OpCode::abs: return computing<Abs, 1>(type);
    case OpCode::logical_not: return computing<LogicalNot, 1>(type);
    case OpCode::bitwise_not: return computing<BitwiseNot, 1, On::integers>(type);
    case OpCode::first: return copying<First, 0>(2, 0b01);
    case OpCode::second: return copying<Second, 1>(2, 0b10);
    case OpCode::pair: return making<Pair>(type, 2, evaluate_one);
    case OpCode::any: return copying<Any, 1>(2, 0b11);
    case OpCode::plus: return computing<Plus, 2>(type);
    case OpCode::minus: return computing<Minus, 2>(type);
    case OpCode::times: return computing<Times, 2>(type);
    case OpCode::divide: return computing<Divide, 2>(type);
    case OpCode::min: return computing<Min, 2, On::reals>(type);
    case OpCode::max: return computing<Max, 2, On::reals>(type);
    case OpCode::logical_or: return computing<LogicalOr, 2>(type);
    case OpCode::logical_and: return computing<LogicalAnd, 2>(type);
    case OpCode::logical_xor: return computing<LogicalXor, 2>(type);
    case OpCode::logical_xnor: return computing<LogicalXnor, 2>(type);
    case OpCode::bitwise_or: return computing<BitwiseOr, 2, On::integers>(type);
    case OpCode::bitwise_and: return computing<BitwiseAnd, 2, On::integers>(type);
    case OpCode::bitwise_xor: return computing<BitwiseXor, 2, On::integers>(type);
    case OpCode::bitwise_xnor: return computing<BitwiseXnor, 2, On::integers>(type);
    case OpCode::equal: return computing<Equal, 2>(type);
    case OpCode::not_equal: return computing<NotEqual, 2>(type);
    case OpCode::less: return computing<Less, 2, On::reals>(type);
    case OpCode::less_equal: return computing<LessEqual, 2, On::reals>(type);
    case OpCode::greater: return computing<Greater, 2, On::reals>(type);
    case OpCode::greater_equal: return computing<GreaterEqual, 2, On::reals>(type);
    case OpCode::firsti: return making<FirstI>(type, 2, evaluate_index<FirstI>, Takes::place);
    case OpCode::firstj: return making<FirstJ>(type, 2, evaluate_index<FirstJ>, Takes::place);
    case OpCode::secondi: return making<SecondI>(type, 2, evaluate_index<SecondI>, Takes::place);
    case OpCode::secondj: return making<SecondJ>(type, 2, evaluate_index<SecondJ>, Takes::place);
  }
  return {};
}

template <class Measured>
std::pair<const Type*, Evaluate> measuring(OpCode op) {
  const Type* type = &type_of<Measured>;
  switch (op) {
    case OpCode::plus: return {type, evaluate_by_position<Measured, Plus>};
    case OpCode::equal: return {type, evaluate_by_position<Measured, Equal>};
    case OpCode::not_equal: return {type, evaluate_by_position<Measured, NotEqual>};
    case OpCode::less: return {type, evaluate_by_position<Measured, Less>};
    case OpCode::less_equal: return {type, evaluate_by_position<Measured, LessEqual>};
    case OpCode::greater: return {type, evaluate_by_position<Measured, Greater>};
    case OpCode::greater_equal: return {type, evaluate_by_position<Measured, GreaterEqual>};
    default: throw InvalidValue("a position can only be added to or compared");
  }
}

}  // namespace

Function builtin_function(OpCode code, const DomainPointer& domain) {
  // On bool these are logical operators under other names, and so monoids.
  if (domain->type->code == TypeCode::boolean) {
    if (code == OpCode::equal) code = OpCode::logical_xnor;
    if (code == OpCode::not_equal || code == OpCode::minus) code = OpCode::logical_xor;
  }
  const Entry entry = entry_of(code, domain->type->code);
  if (entry.evaluate == nullptr)
    throw DomainMismatch(fmt::format("the operator does not exist for {}", domain->label()));
  return {.result = entry.result == TypeCode::user ? domain : builtin_domain(entry.result),
          .operands = std::vector(entry.arity, domain),
          .operands_read = entry.operands_read,
          .takes = entry.takes,
          .op = {instance_of(*entry.example, {domain->type})},
          .evaluate = entry.evaluate,
          .code = code,
          .monoid = entry.monoid};
}

Function by_position(Measure measure, OpCode op, const DomainPointer& result, Index k) {
  const DomainPointer& index = builtin_domain(code_of<Index>());
  require_cast(*index, *result, "a position");
  const auto [measured, evaluate] = measure == Measure::row      ? measuring<RowNumber>(op)
                                    : measure == Measure::column ? measuring<ColumnNumber>(op)
                                                                 : measuring<DiagonalNumber>(op);
  const Type* type = instance_of(type_of<ByPosition<bool, RowNumber, Plus<Index>>>,
                                 {result->type, measured, builtin_function(op, index).op.type},
                                 {.size = sizeof(Index), .alignment = alignof(Index)});
  return with_offset({.result = result,
                      .operands = {nullptr},
                      .operands_read = 0,
                      .takes = Takes::row_and_column,
                      .op = {type},
                      .evaluate = evaluate},
                     k);
}

Function random_function(const DomainPointer& result, std::uint64_t seed) {
  const Domain& bits = *builtin_domain(TypeCode::uint64);
  Function draw{.result = result, .operands = {nullptr}, .operands_read = 0, .takes = Takes::row_and_column};
  if (!result->is_user()) {
    visit_number_type(result->type->code, [&]<class T>(T /*zero*/) {
      if constexpr (!is_complex<T>) {
        draw.op = {&type_of<RandomUniform<T>>, Bytes(bits, bits, &seed)};
        draw.evaluate = evaluate_random<T>;
      }
    });
  }
  if (draw.evaluate == nullptr) throw DomainMismatch(fmt::format("no random values are of {}", result->label()));
  return draw;
}

Function with_offset(Function by_position, Index k) {
  const Domain& index = *builtin_domain(code_of<Index>());
  by_position.op.state = Bytes(index, index, &k);
  return by_position;
}

}  // namespace rig::detail::dynamic
