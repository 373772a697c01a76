// The steps between views and storage that objects and linear operators share.
#pragma once

#include "graphblas/blas/arrays.hpp"

namespace rig::detail {

/// An object with the entries of A, sorted, and with repeats added up. Errors name the operation being traced.
Object merged_copy(const Context& context, Rank rank, const RawCsr& A);

/// The same entries as compressed rows on axes without keys.
Storage to_csr(const Storage& materialised);

}  // namespace rig::detail
