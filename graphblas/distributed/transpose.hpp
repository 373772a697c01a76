// The transposes of distributed matrices.
#pragma once

#include "graphblas/distributed/share.hpp"

namespace rig::detail {

/// This rank's block of the transpose of a matrix that has this shape.
Storage transposed_block(Cluster& cluster, Shape shape, const Storage& block);

/// The share of an operand, whose values may be others unless `with_values`. A transpose is built once, and cached.
std::shared_ptr<Share> share_of(Operand A, bool with_values);

/// Whether that would have nothing to build on any rank.
bool transpose_is_ready(const Object& A, bool with_values);

}  // namespace rig::detail
