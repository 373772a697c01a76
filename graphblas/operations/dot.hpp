// The masked product as dot products (dot3).
#pragma once

#include "graphblas/core/operator.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// T(i,j) = A(i,:) . Bt(j,:) at each entry of a sparse mask. The result shares the mask's pattern, and an entry without
/// a term is a zombie. The three are on common axes.
Storage dot(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& semiring);

/// The same product as a dense vector of partial sums, each for about 32 entries of the mask.
Storage dot_summed(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& semiring);

/// The mask entries that are worth a thread of the CPU.
Offset dot_grain(const Storage& A);

}  // namespace rig::detail
