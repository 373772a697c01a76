// The pass that applies alpha and beta to the sums of a product.
#pragma once

#include "graphblas/operations/dense_products.hpp"

namespace rig::detail {

/// These values as a row-major matrix without gaps.
inline StridedMatrix packed(const Values& values, Offset rows, Offset columns) {
  return {values.type, values.bytes, rows, columns, columns, 1};
}

/// Whether a product that reads X may put its sums straight into its output. If so, the kernel of `blend` is loaded, so
/// that this cannot fail after the product.
bool prepare_sums_in(Device& device, const StridedMatrix& out, const Type& sum, double beta, const StridedMatrix& X);

/// out = alpha sums + beta old. The sums are float or double; only the `occupied` rows have any, and none do without
/// data. Either input may be `out` itself. It neither allocates nor waits, and launches nothing if `out` is final.
void blend(Device& device, double alpha, const StridedMatrix& sums, const Presence& occupied, double beta,
           const StridedMatrix& old, const StridedMatrix& out);

}  // namespace rig::detail
