// Structs and operators that rigblas._tracing describes. A type is given by its TypeCode.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "graphblas/dynamic/expression/expression.hpp"
#include "python/binding/module.hpp"

namespace rig::python {
namespace {

namespace dynamic = detail::dynamic;

/// The members of an Instruction.
using InstructionTuple =
    std::tuple<dynamic::Instruction::Kind, std::uint8_t, std::vector<int>, std::uint64_t, std::string>;

dynamic::DomainPointer make_record_domain(int size, const std::vector<std::pair<std::uint8_t, int>>& given) {
  std::vector<dynamic::Field> fields;
  fields.reserve(given.size());
  for (const auto& [type, offset] : given) fields.push_back({detail::TypeCode{type}, offset});
  return dynamic::record_domain(size, fields);
}

dynamic::Function make_expression_function(dynamic::DomainPointer result, std::vector<dynamic::DomainPointer> operands,
                                           unsigned operands_read, dynamic::Takes takes,
                                           const std::vector<InstructionTuple>& instructions,
                                           const std::vector<std::pair<int, int>>& outputs) {
  dynamic::Expression expression{std::move(result), std::move(operands), operands_read, takes};
  for (const auto& [kind, type, inputs, bits, primitive] : instructions)
    expression.instructions.push_back({kind, detail::TypeCode{type}, inputs, bits, primitive});
  for (const auto& [instruction, offset] : outputs) expression.outputs.push_back({instruction, offset});
  return dynamic::expression_function(expression);
}

}  // namespace

void bind_expressions(nb::module_& module) {
  using Kind = dynamic::Instruction::Kind;
  nb::enum_<Kind>(module, "InstructionKind")
      .value("operand", Kind::operand)
      .value("position", Kind::position)
      .value("number", Kind::number)
      .value("literal", Kind::literal)
      .value("cast", Kind::cast)
      .value("select", Kind::select)
      .value("call", Kind::call);
  nb::enum_<dynamic::Takes>(module, "Takes")
      .value("nothing", dynamic::Takes::nothing)
      .value("row_and_column", dynamic::Takes::row_and_column)
      .value("place", dynamic::Takes::place);
  module.attr("LARGEST_RECORD") = dynamic::kLargestRecord;
  module.def("record_domain", make_record_domain);
  module.def("expression_function", make_expression_function);
  module.def("operands_read", [](const dynamic::Function& function) {
    std::vector<bool> read(function.operands.size());
    for (std::size_t k = 0; k < function.operands.size(); ++k) read[k] = function.reads(k);
    return read;
  });
  module.def("is_builtin", [](const dynamic::Function& function) { return function.code.has_value(); });
}

}  // namespace rig::python
