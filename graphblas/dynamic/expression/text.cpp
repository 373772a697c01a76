#include "graphblas/dynamic/expression/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "graphblas/dynamic/expression/primitives.hpp"

namespace rig::detail::dynamic {
namespace {

std::string spelled(TypeCode type) { return (is_narrow_code(type) ? "::rig::" : "") + builtin_domain(type)->c_name; }

std::string member_at(const Domain& domain, int offset) {
  if (domain.is_user()) return fmt::format(".at{}", offset);
  const bool is_pair = domain.type->code == TypeCode::complex32 || domain.type->code == TypeCode::complex64;
  return !is_pair ? "" : offset == 0 ? ".real" : ".imag";
}

std::string parameters_of(const Expression& expression) {
  std::string parameters;
  for (std::size_t k = 0; k < expression.operands.size(); ++k) {
    parameters += k > 0 ? ", " : "";
    parameters +=
        (expression.operands_read >> k & 1U) != 0 ? fmt::format("const rig_part{}& x{}", k + 1, k) : "::rig::Ignored";
  }
  if (expression.takes == Takes::place) parameters += ", const ::rig::Position& at";
  if (expression.takes == Takes::row_and_column) parameters += ", int64_t row, int64_t column";
  return parameters;
}

/// For any instruction but a number that is state.
std::string formula_of(const Expression& expression, const Instruction& instruction) {
  const std::vector<int>& inputs = instruction.inputs;
  const std::string type = spelled(instruction.type);
  switch (instruction.kind) {
    case Instruction::Kind::operand:
      return fmt::format("x{}{}", inputs[0], member_at(*expression.operands[inputs[0]], inputs[1]));
    case Instruction::Kind::position:
      return fmt::format("{}{}", expression.takes == Takes::place ? "at." : "",
                         std::array{"row", "inner", "column"}.at(inputs[0]));
    case Instruction::Kind::number:
    case Instruction::Kind::literal:
      return fmt::format("std::bit_cast<{}>(static_cast<uint{}_t>({:#x}UL))", type, 8 * size_of(instruction.type),
                         instruction.bits);
    case Instruction::Kind::cast: return fmt::format("::rig::detail::cast<{}>(v{})", type, inputs[0]);
    case Instruction::Kind::select: return fmt::format("v{} ? v{} : v{}", inputs[0], inputs[1], inputs[2]);
    case Instruction::Kind::call: break;
  }
  const TypeCode input_type = expression.instructions[inputs[0]].type;
  const std::string_view name = find_primitive(instruction.primitive, input_type).spelling;
  const std::string arguments =
      inputs.size() == 1 ? fmt::format("v{}", inputs[0]) : fmt::format("v{}, v{}", inputs[0], inputs[1]);
  if (name.starts_with("std::")) return fmt::format("{}({})", name, arguments);
  return fmt::format("::rig::detail::{}<{}>{{}}({})", name, spelled(input_type), arguments);
}

/// The numbers that there is room for, the widest first, so that no padding lies between them.
std::vector<int> numbers_in_state(const std::vector<Instruction>& instructions) {
  std::vector<int> kept;
  for (int k = 0, bytes = 0; k < std::ssize(instructions); ++k) {
    if (instructions[k].kind != Instruction::Kind::number) continue;
    bytes += size_of(instructions[k].type);
    if (bytes <= kMostStateBytes) kept.push_back(k);
  }
  std::ranges::stable_sort(kept, std::greater{}, [&](int k) { return size_of(instructions[k].type); });
  return kept;
}

}  // namespace

std::string record_text(Extent extent, std::span<const Field> fields) {
  std::string members;
  int end = 0;
  const auto pad_to = [&](int offset) {
    while (end < offset) {
      // The widest that is aligned, fits, and leaves the struct's alignment as it is.
      const int unit = 1 << std::countr_zero<unsigned>(end | std::bit_floor<unsigned>(offset - end) | extent.alignment);
      members += fmt::format("uint{}_t padding{}; ", 8 * unit, end);
      end += unit;
    }
  };
  for (const Field& field : fields) {
    pad_to(field.offset);
    members += fmt::format("{} at{}; ", spelled(field.type), field.offset);
    end += size_of(field.type);
  }
  pad_to(extent.size);
  return fmt::format("struct rig_defined {{ {}}};", members);
}

void print_expression(const Expression& expression, Definition& definition) {
  const std::vector<Instruction>& instructions = expression.instructions;
  const std::vector<int> numbers = numbers_in_state(instructions);
  std::string text = "struct rig_defined : ::rig::detail::Builtin {\n";
  std::array<std::byte, kMostStateBytes> state{};
  int end = 0;
  for (const int k : numbers) {
    text += fmt::format("  {} v{};\n", spelled(instructions[k].type), k);
    std::memcpy(state.data() + end, &instructions[k].bits, size_of(instructions[k].type));
    end += size_of(instructions[k].type);
  }
  if (!numbers.empty()) {
    const int alignment = size_of(instructions[numbers.front()].type);
    definition.extent = {.size = (end + alignment - 1) / alignment * alignment, .alignment = alignment};
    definition.state = Bytes(definition.extent.size);
    std::memcpy(definition.state.data(), state.data(), end);
  }

  text += fmt::format("  rig_part0 operator()({}) const {{\n", parameters_of(expression));
  for (int k = 0; k < std::ssize(instructions); ++k) {
    if (std::ranges::count(numbers, k) > 0) continue;
    text += fmt::format("    const {} v{} = {};\n", spelled(instructions[k].type), k,
                        formula_of(expression, instructions[k]));
  }
  text += "    rig_part0 z{};\n";
  for (const auto& output : expression.outputs)
    text += fmt::format("    z{} = v{};\n", member_at(*expression.result, output.offset), output.instruction);
  definition.text = text + "    return z;\n  }\n};";
}

}  // namespace rig::detail::dynamic
