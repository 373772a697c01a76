// Assignments that change few entries of a large object. They are worked out on the host and join the update log, so
// they cost what they change.
#pragma once

#include <variant>

#include "graphblas/operations/operation.hpp"

namespace rig::detail {

using AssignedSource = std::variant<Operand, Constant>;

/// Makes the assignment and returns true, or changes nothing and leaves it to the general path, which also reports any
/// shapes that do not fit.
bool log_assignment(const Operation& operation, const Output& C, const Placement& placement,
                    const AssignedSource& source);

}  // namespace rig::detail
