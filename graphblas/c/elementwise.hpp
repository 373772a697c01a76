// apply and select with an index-unary operator.
#pragma once

#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {

/// `job` is map for apply, and test for select.
void with_thunk(Job job, const OutputArguments& out, const IndexFunction& op, const Container& A,
                const ValueArgument& y);

}  // namespace rig::detail::c
