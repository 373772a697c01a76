// Between views and Matrix or Vector. Nothing here leaves the context's device.
#pragma once

#include "graphblas/blas/views.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig {
namespace detail {

template <class T>
Matrix<T> matrix_of(Object object) {
  Matrix<T> A(0, 0, object.context());
  Access::object(A) = std::move(object);
  return A;
}

template <class T>
Vector<T> vector_of(Object object) {
  Vector<T> u(0, object.context());
  Access::object(u) = std::move(object);
  return u;
}

template <class T>
blas::CsrView<T, std::int64_t, std::int32_t> lent_rows(const Object& object) {
  const RawCsr A = core::view_as_csr(object);
  return {A.rows,
          A.columns,
          A.entries,
          static_cast<const std::int64_t*>(A.offsets.data),
          static_cast<const std::int32_t*>(A.indices.data),
          static_cast<const T*>(A.values.data)};
}

}  // namespace detail

namespace blas {

// Copies. The arrays are read in the order of the context's stream. Malformed views throw as they do in products.

/// A copy with sorted rows, in which the values of a repeated column are added up. Costs a sort, and waits.
template <class T, class OffsetType, class ColumnType>
[[nodiscard]] Matrix<T> to_matrix(const Context& context, const CsrView<T, OffsetType, ColumnType>& A) {
  return detail::matrix_of<T>(detail::core::copy_csr(context, detail::Rank::matrix, detail::raw(A)));
}

/// A copy with an entry at every position, zeros included.
template <class T>
[[nodiscard]] Matrix<std::remove_const_t<T>> to_matrix(const Context& context, const DenseView<T>& A) {
  return detail::matrix_of<std::remove_const_t<T>>(
      detail::core::copy_dense(context, detail::Rank::matrix, detail::raw(A)));
}

/// As to_matrix, from a view of one row.
template <class T, class OffsetType, class ColumnType>
[[nodiscard]] Vector<T> to_vector(const Context& context, const CsrView<T, OffsetType, ColumnType>& row) {
  return detail::vector_of<T>(detail::core::copy_csr(context, detail::Rank::vector, detail::raw(row)));
}

template <Element T, std::size_t kExtent>
[[nodiscard]] Vector<std::remove_const_t<T>> to_vector(const Context& context, std::span<T, kExtent> x) {
  const DenseView<T> row{1, static_cast<Index>(x.size()), x.data()};
  return detail::vector_of<std::remove_const_t<T>>(
      detail::core::copy_dense(context, detail::Rank::vector, detail::raw(row)));
}

// Loans. A view lasts until its object changes or is destroyed, and is ready in the order of the context's stream.
// Arrays that the object does not hold in this form are made once, and kept that long. Each compacts, and may wait.

/// Sorted rows without repeats, in base 0. A dimension of 2^31 or more throws InvalidValue.
template <Element T>
[[nodiscard]] CsrView<T, std::int64_t, std::int32_t> csr_view(const Matrix<T>& A) {
  return detail::lent_rows<T>(detail::Access::object(A));
}

/// The vector as one row.
template <Element T>
[[nodiscard]] CsrView<T, std::int64_t, std::int32_t> csr_view(const Vector<T>& u) {
  return detail::lent_rows<T>(detail::Access::object(u));
}

/// Row-major, without gaps. Throws InvalidValue unless every position has an entry.
template <Element T>
[[nodiscard]] DenseView<const T> dense_view(const Matrix<T>& A) {
  return {A.nrows(), A.ncols(), static_cast<const T*>(detail::core::view_as_dense(detail::Access::object(A)))};
}

template <Element T>
[[nodiscard]] std::span<const T> dense_view(const Vector<T>& u) {
  return {static_cast<const T*>(detail::core::view_as_dense(detail::Access::object(u))),
          static_cast<std::size_t>(u.size())};
}

// A temporary would be gone before its view was used.
template <detail::MatrixOrVector Object>
void csr_view(const Object&&) = delete;
template <detail::MatrixOrVector Object>
void dense_view(const Object&&) = delete;

}  // namespace blas
}  // namespace rig
