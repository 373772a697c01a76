// The cases of mxm that are SpMM or SDDMM.
#pragma once

#include "graphblas/operations/mxm_method.hpp"
#include "graphblas/operations/operation.hpp"

namespace rig::detail {

/// SpMM or SDDMM, if one operand is full and the other is full or sparse. Nothing otherwise, or for a sparse operand
/// under a sparse mask that selects, where dot products do less work.
std::optional<MxmMethod> method_for_full_operand(Operand A, Operand B, const ResolvedMask& mask);

/// A B at all its positions. It may already have the type that it will be `cast_to`, unless that is null.
Storage multiply_by_spmm(const Operation& operation, Operand A, Operand B, const Operator& semiring,
                         const Type* cast_to);
/// A B at the entries of the operation's mask.
Storage multiply_by_sddmm(Operation& operation, Operand A, Operand B, const Operator& semiring);

}  // namespace rig::detail
