#include "graphblas/dynamic/expression/expression.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graphblas/dynamic/expression/interpreter.hpp"
#include "graphblas/dynamic/expression/text.hpp"
#include "kernels/portable/operate.hpp"

namespace rig::detail::dynamic {
namespace {

bool is_real(TypeCode type) { return type <= TypeCode::float64 || is_narrow_code(type); }

bool fits(Field field, int size) {
  return is_real(field.type) && field.offset >= 0 && field.offset <= size - size_of(field.type) &&
         field.offset % size_of(field.type) == 0;
}

bool is_well_formed(const Expression& expression, int k) {
  const Instruction& instruction = expression.instructions[k];
  const std::vector<int>& inputs = instruction.inputs;
  const auto type_at = [&](int input) { return expression.instructions[inputs[input]].type; };
  if (!is_real(instruction.type)) return false;
  if (instruction.computes() && std::ranges::any_of(inputs, [&](int input) { return input < 0 || input >= k; }))
    return false;
  switch (instruction.kind) {
    case Instruction::Kind::operand:
      return inputs.size() == 2 && inputs[0] >= 0 && inputs[0] < std::ssize(expression.operands) &&
             (expression.operands_read >> inputs[0] & 1U) != 0 &&
             fits({instruction.type, inputs[1]}, expression.operands[inputs[0]]->type->size);
    case Instruction::Kind::position:
      return inputs.size() == 1 && instruction.type == code_of<Index>() && expression.takes != Takes::nothing &&
             (inputs[0] == 0 || inputs[0] == 2 || (inputs[0] == 1 && expression.takes == Takes::place));
    case Instruction::Kind::number:
    case Instruction::Kind::literal: return inputs.empty();
    case Instruction::Kind::cast: return inputs.size() == 1;
    case Instruction::Kind::select:
      return inputs.size() == 3 && type_at(0) == TypeCode::boolean && type_at(1) == instruction.type &&
             type_at(2) == instruction.type;
    case Instruction::Kind::call: break;
  }
  if (inputs.empty()) return false;
  const Primitive primitive = find_primitive(instruction.primitive, type_at(0));
  return inputs.size() == primitive.arity && primitive.result == instruction.type &&
         type_at(static_cast<int>(inputs.size()) - 1) == type_at(0);
}

void require_well_formed(const Expression& expression) {
  const auto count = static_cast<int>(expression.instructions.size());
  if (expression.operands.empty() || expression.operands.size() > operate::kMaxOperands)
    throw InvalidValue(fmt::format("an operator takes from 1 to 8 operands, not {}", expression.operands.size()));
  for (int k = 0; k < count; ++k) {
    if (!is_well_formed(expression, k)) throw InvalidValue(fmt::format("an expression's step {} is malformed", k));
  }
  for (const auto& [instruction, offset] : expression.outputs) {
    if (instruction < 0 || instruction >= count ||
        !fits({expression.instructions[instruction].type, offset}, expression.result->type->size))
      throw InvalidValue("an expression's output is no field of its result");
  }
}

void interpret(const Function& function, const Calls& calls) {
  static_cast<const Interpreter*>(function.closure.get())->evaluate(calls);
}

}  // namespace

DomainPointer record_domain(int size, std::span<const Field> fields) {
  if (size > kLargestRecord)
    throw InvalidValue(fmt::format("a struct has at most {} bytes, not {}", kLargestRecord, size));
  Extent extent{.size = size};
  int end = 0;
  for (const Field& field : fields) {
    if (field.offset < end || !fits(field, size)) throw InvalidValue("a struct's fields must be aligned, and in order");
    end = field.offset + size_of(field.type);
    extent.alignment = std::max(extent.alignment, size_of(field.type));
  }
  if (fields.empty() || size % extent.alignment != 0)
    throw InvalidValue("a struct needs a field, and a size that is a multiple of the widest");
  return std::make_shared<Domain>(Domain{type_from_text(record_text(extent, fields), {}, extent), "", ""});
}

Function expression_function(const Expression& expression) {
  require_well_formed(expression);
  Definition definition{.result = expression.result,
                        .operands = expression.operands,
                        .takes = expression.takes,
                        .evaluate = interpret,
                        .closure = std::make_shared<Interpreter>(expression)};
  print_expression(expression, definition);
  Function function = user_function(std::move(definition));
  function.operands_read = expression.operands_read;
  function.prefers_blocks = true;
  return function;
}

}  // namespace rig::detail::dynamic
