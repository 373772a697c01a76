// Products on the caller's arrays, queued on the context's stream.
//
// Element types may differ. Sums are taken in double if any array holds doubles and otherwise in float, and are rounded
// to the output's type once. With beta = 0 the old output is not read, and with alpha = 0 the factors' values are not.
//
// Each call checks the CSR arrays, for which it waits, and returns before the product is done. Before anything is
// written it throws DimensionMismatch for shapes that do not fit, IndexOutOfBounds for a column outside the matrix, and
// InvalidValue for any other malformed view.
#pragma once

#include "graphblas/blas/views.hpp"
#include "graphblas/core/operations.hpp"

namespace rig::blas {

/// y = alpha A x + beta y. The two vectors may overlap. A transposed A costs a sort of its entries.
template <class T, class OffsetType, class ColumnType, Element In, std::size_t kIn, Element Out, std::size_t kOut>
  requires(!std::is_const_v<Out>)
void spmv(const Context& context, double alpha, const CsrView<T, OffsetType, ColumnType>& A, std::span<In, kIn> x,
          double beta, std::span<Out, kOut> y) {
  detail::core::spmv(context, alpha, detail::raw(A), detail::raw(x), beta, detail::raw(y));
}

/// Y = alpha A X + beta Y. X and Y may overlap. A transposed A costs a sort of its entries.
template <class T, class OffsetType, class ColumnType, class In, class Out>
  requires(!std::is_const_v<Out>)
void spmm(const Context& context, double alpha, const CsrView<T, OffsetType, ColumnType>& A, const DenseView<In>& X,
          double beta, const DenseView<Out>& Y) {
  detail::core::spmm(context, alpha, detail::raw(A), detail::raw(X), beta, detail::raw(Y));
}

/// result[k] = alpha (A B)(i, j) + beta C.values[k], for each stored entry k of C, at (i, j). With C's offsets, columns
/// and base that is a CSR matrix again. `result` is C's own values or apart from them. With beta = 0 those may be null.
template <class Left, class Right, class T, class OffsetType, class ColumnType, Element Out, std::size_t kOut>
  requires(!std::is_const_v<Out>)
void sddmm(const Context& context, double alpha, const DenseView<Left>& A, const DenseView<Right>& B, double beta,
           const CsrView<T, OffsetType, ColumnType>& C, std::span<Out, kOut> result) {
  detail::core::sddmm(context, alpha, detail::raw(A), detail::raw(B), beta, detail::raw(C), detail::raw(result));
}

}  // namespace rig::blas
