#include "graphblas/dynamic/algebra.hpp"

#include <fmt/core.h>

#include <cstring>

#include "graphblas/dynamic/sums.hpp"

namespace rig::detail::dynamic {

Function user_function(Definition definition) {
  if (definition.operands.empty() || definition.operands.size() > operate::kMaxOperands)
    throw InvalidValue(fmt::format("an operator takes from 1 to 8 operands, not {}", definition.operands.size()));
  if (definition.evaluate == nullptr) throw InvalidValue("an operator needs a function for the CPU");
  if (!definition.state.empty() && std::cmp_not_equal(definition.state.size(), definition.extent.size))
    throw InvalidValue("an operator's state must have the size of its members");
  std::vector<const Type*> parts{definition.result->type};
  for (const DomainPointer& operand : definition.operands) parts.push_back(operand->type);
  return {.result = std::move(definition.result),
          .operands = std::move(definition.operands),
          .takes = definition.takes,
          .op = {type_from_text(std::move(definition.text), std::move(parts), definition.extent),
                 std::move(definition.state)},
          .evaluate = definition.evaluate,
          .closure = std::move(definition.closure)};
}

void require_operand(const Function& function, int operand, const Domain& given, const char* what) {
  if (function.reads(operand)) require_cast(given, *function.operands[operand], what);
}

void require_accumulation(const Function& accum, const Domain& result, const Domain& output) {
  if (accum.positional()) throw DomainMismatch("an accumulator cannot take a position");
  require_cast(output, *accum.operands.at(0), "the accumulator's first operand");
  require_cast(result, *accum.operands.at(1), "the accumulator's second operand");
  require_cast(*accum.result, output, "the accumulator's result");
}

void require_closed(const Function& function, const char* what) {
  if (function.operands == std::vector{function.result, function.result} && !function.positional()) return;
  throw DomainMismatch(fmt::format("{} must take and return one type", what));
}

int Monoid::block_terms() const {
  const TypeCode code = domain().type->code;
  return code <= TypeCode::uint64 || (stop != Stop::never && op.code) ? 0 : detail::block_terms(code);
}

bool Monoid::finished(const void* sum) const {
  return stop == Stop::at_once || (stop == Stop::at_terminal && std::memcmp(sum, terminal.data(), size()) == 0);
}

Monoid make_monoid(const Function& op, const void* identity, const void* terminal) {
  require_closed(op, "a monoid's operator");
  const Domain& domain = *op.result;
  const auto held = [&](const void* value) { return value == nullptr ? Bytes() : Bytes(domain, domain, value); };
  Monoid add{.op = op,
             .identity = held(identity),
             .terminal = held(terminal),
             .stop = terminal == nullptr ? Stop::never : Stop::at_terminal,
             .summing = op.prefers_blocks ? kSummingInRounds : kSummingByCalls};
  add.op.operands_read = ~0U;  // A monoid's class takes two values, whatever its operator does with them.
  if (op.monoid != nullptr) {
    add.summing = op.monoid->summing;
    if (identity == nullptr) add.identity = held(op.monoid->identity);
    if (terminal == nullptr) add.terminal = held(op.monoid->terminal);
    if (terminal == nullptr) add.stop = op.monoid->stop;
  }
  if (op.code == OpCode::any) add.stop = Stop::at_once;
  if (op.code == OpCode::any && add.identity.empty()) add.identity = Bytes(add.size());
  if (add.identity.empty()) throw InvalidValue("this operator is not a built-in monoid, so it needs an identity");
  return add;
}

}  // namespace rig::detail::dynamic
