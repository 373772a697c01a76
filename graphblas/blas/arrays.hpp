// The caller's arrays as the library's kernels take them. Errors name the operation that this thread is tracing.
#pragma once

#include <string_view>

#include "graphblas/blas/views.hpp"
#include "graphblas/operations/dense_products.hpp"
#include "graphblas/storage/shape.hpp"

namespace rig::detail {

/// An array that owns nothing, and is neither padded nor aligned.
template <class T>
Array<T> borrow(const void* items, Offset count) {
  return {std::shared_ptr<void>(std::shared_ptr<void>{}, const_cast<void*>(items)), count};
}

inline Values borrow(RawArray values, Offset count) {
  return per_slot(*values.type, borrow<std::byte>(values.data, count * values.type->size));
}

inline Shape shape_of(const RawCsr& A) {
  return A.transposed ? Shape{Rank::matrix, A.columns, A.rows} : Shape{Rank::matrix, A.rows, A.columns};
}
inline Shape shape_of(const RawDense& A) { return {Rank::matrix, A.rows, A.columns}; }
inline Shape shape_of(RawVector x) { return vector_shape(x.size); }

/// Throws InvalidValue for a dimension that a view cannot have.
void check_extents(std::string_view name, Shape shape);
/// Throws InvalidValue for sizes, a base or null arrays that no CSR matrix has. It reads no array.
void check_members(std::string_view name, const RawCsr& A, bool with_values = true);

/// A sparse storage whose rows may be unsorted and hold repeats.
struct SparseOperand {
  Storage storage;
  int base = 0;           // Its columns count from here, and its column axis is as much longer.
  bool borrowed = false;  // Its columns or values are the caller's.
  Values by_slot = {};    // If these have a type, the storage's values are only the slots at which to read them.
};

/// What the arrays describe, whether or not A.transposed. It checks them, for which it waits.
SparseOperand read_csr(Device& device, std::string_view name, const RawCsr& A, bool with_values = true);
/// The same for 32-bit columns, of which it reads none: the product has to check them.
SparseOperand read_csr_offsets(Device& device, std::string_view name, const RawCsr& A);
/// A pattern of its own over the same values. Costs a sort.
SparseOperand transpose(const SparseOperand& A);

/// These check the view, and that the device can reach it. A vector becomes one column.
StridedMatrix read_dense(Device& device, std::string_view name, const RawDense& A);
StridedMatrix read_vector(Device& device, std::string_view name, RawVector x);

/// X as columns that count from `base` index it: with as many rows before its first, which must never be read.
StridedMatrix in_base(StridedMatrix X, int base);

}  // namespace rig::detail
