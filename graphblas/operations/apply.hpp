// The operands of apply, select and erase_if.
#pragma once

#include <span>

#include "graphblas/core/object.hpp"

namespace rig::detail {

/// The first of the highest rank. It gives the structure; Scalars and vectors beside it are broadcast.
std::size_t leader_of(std::span<const Operand> operands);

/// Throws DimensionMismatch unless they fit that one.
void check_operands(std::span<const Operand> operands);

}  // namespace rig::detail
