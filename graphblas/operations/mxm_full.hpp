// The cases of mxm that are SpMM or SDDMM.
#pragma once

#include "graphblas/operations/operation.hpp"

namespace rig::detail {

/// Computes and writes A B if one operand is full and the other is full or sparse. Otherwise it returns false, as it
/// does for a sparse operand under a sparse mask that selects, where dot products do less work.
/// The operation has checked the shapes and read its mask.
bool mxm_with_full_operand(Operation& operation, Operand A, Operand B, const Operator& ring);

}  // namespace rig::detail
