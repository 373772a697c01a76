// SpMM and SDDMM on arrays that the library need not own.
//
// A sparse argument has no zombies. Its columns may be unsorted or repeated, and its arrays need no padding and no
// more alignment than their items'. The semiring is described by for_mxm, and the results have its result type.
#pragma once

#include "graphblas/core/operator.hpp"
#include "graphblas/storage/storage.hpp"
#include "kernels/dense_product_args.hpp"

namespace rig::detail {

/// A full matrix on the device of the product. Value (i,j) is item i * row_stride + j * column_stride of `data`, which
/// is aligned as one item is. Strides are not negative. One that the multiply ignores may have no type and no data.
struct StridedMatrix {
  const Type* type = nullptr;
  void* data = nullptr;  // Never written in an operand.
  Offset rows = 0;
  Offset columns = 0;
  Offset row_stride = 0;
  Offset column_stride = 0;
  Offset first_row = 0;  // In an operand that columns in base 1 index, the row before this one has no memory.

  [[nodiscard]] StridedMatrix transposed() const {
    return {.type = type,
            .data = data,
            .rows = columns,
            .columns = rows,
            .row_stride = column_stride,
            .column_stride = row_stride};
  }
  [[nodiscard]] StridedView view() const {
    if (type == nullptr) return {};
    const auto row_bytes = static_cast<std::uint32_t>(row_stride * type->size);
    return {.values = {data, ~Offset{0}, type->size, type->code},
            .row_stride = row_stride,
            .column_stride = column_stride,
            .row_bytes = row_bytes};
  }
};

/// Y(i,:) = A(i,:) X for each row of A that has entries; the other rows of Y are neither read nor written, and no old
/// value of Y is used. A is sparse or full. Y overlaps no operand. It waits the first time that it meets a pattern.
void spmm(const Storage& A, const StridedMatrix& X, const StridedMatrix& Y, const Operator& semiring);

/// Whether Y may have this type in place of that of the sums: a GPU rounds floats to the narrow type that X has.
bool spmm_rounds_to(const Type& type, const Type& sum, const StridedMatrix& X, const Device& device);

/// U(i,:) . V(j,:) for the cell (i,j) of each slot of a sparse pattern, in the order of the slots.
/// U and V have the same number of columns, at least one. It does not wait.
Values sddmm(const Storage& pattern, const StridedMatrix& U, const StridedMatrix& V, const Operator& semiring);

}  // namespace rig::detail
