// Descriptions of arrays that the caller owns. A dense vector is a std::span.
//
// The arrays lie in the memory of the context that they are used with: on the host for the CPU, on the device for a
// GPU. They need no padding, and no alignment beyond their type's.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include "graphblas/core/type.hpp"

namespace rig::blas {

/// float, double or a narrow float, const or not.
template <class T>
concept Element = std::same_as<std::remove_const_t<T>, float> || std::same_as<std::remove_const_t<T>, double> ||
                  detail::is_narrow<std::remove_const_t<T>>;

template <class T>
concept IndexType = std::signed_integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);

/// Compressed rows, read-only. A row's columns may come in any order, and the values of a repeated one add up.
/// Each dimension is below 2^31.
template <Element T, IndexType OffsetType = std::int32_t, IndexType ColumnType = OffsetType>
struct CsrView {
  Index nrows;
  Index ncols;
  Index nnz;
  const OffsetType* offsets;  ///< nrows + 1 of them, from base to base + nnz.
  const ColumnType* columns;  ///< nnz of them, from base to base + ncols - 1.
  const T* values;
  int base = 0;            ///< 0 or 1.
  bool transpose = false;  ///< The view stands for the transpose of what the members above describe.
};

template <class T, class OffsetType, class ColumnType, class... Rest>
CsrView(Index, Index, Index, const OffsetType*, const ColumnType*, const T*, Rest...)
    -> CsrView<T, OffsetType, ColumnType>;

enum class Order : std::uint8_t { row_major, column_major };

/// A dense matrix, which is read-only if T is const. Each dimension is below 2^31.
template <Element T>
struct DenseView {
  Index nrows;
  Index ncols;
  T* values;
  Order order = Order::row_major;
  Index stride = 0;  ///< Elements from one row to the next or, if column-major, one column to the next. 0 for no gaps.
};

template <class T, class... Rest>
DenseView(Index, Index, T*, Rest...) -> DenseView<T>;

/// A', on the same arrays.
template <class T, class OffsetType, class ColumnType>
[[nodiscard]] CsrView<T, OffsetType, ColumnType> transposed(CsrView<T, OffsetType, ColumnType> A) {
  A.transpose = !A.transpose;
  return A;
}

template <class T>
[[nodiscard]] DenseView<T> transposed(const DenseView<T>& A) {
  return {A.ncols, A.nrows, A.values, A.order == Order::row_major ? Order::column_major : Order::row_major, A.stride};
}

}  // namespace rig::blas

namespace rig::detail {

// The views as the compiled library takes them.

struct RawArray {
  const void* data;
  const Type* type;
};

struct RawCsr {
  Index rows;
  Index columns;
  Index entries;
  RawArray offsets;
  RawArray indices;
  RawArray values;
  int base;
  bool transposed;
};

struct RawDense {
  Index rows;
  Index columns;
  RawArray values;
  blas::Order order;
  Index stride;
};

struct RawVector {
  Index size;
  RawArray values;
};

template <class T>
RawArray raw(const T* items) {
  return {items, &type_of<T>};
}

template <class T, class OffsetType, class ColumnType>
RawCsr raw(const blas::CsrView<T, OffsetType, ColumnType>& A) {
  return {A.nrows, A.ncols, A.nnz, raw(A.offsets), raw(A.columns), raw(A.values), A.base, A.transpose};
}

template <class T>
RawDense raw(const blas::DenseView<T>& A) {
  return {A.nrows, A.ncols, raw(A.values), A.order, A.stride};
}

template <class T, std::size_t kExtent>
RawVector raw(std::span<T, kExtent> x) {
  return {static_cast<Index>(x.size()), raw(x.data())};
}

}  // namespace rig::detail
