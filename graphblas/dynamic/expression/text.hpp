// Prints structs and expressions for kernels. A member is named after its offset, and a value after its instruction.
#pragma once

#include "graphblas/dynamic/expression/expression.hpp"

namespace rig::detail::dynamic {

/// Padding gets members too, since a compiler need not copy bytes that belong to none.
std::string record_text(Extent extent, std::span<const Field> fields);

/// Sets the text, extent and state of `definition`. The expression is well formed.
void print_expression(const Expression& expression, Definition& definition);

}  // namespace rig::detail::dynamic
