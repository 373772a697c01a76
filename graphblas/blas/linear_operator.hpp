// A sparse matrix made ready for the many products of an iterative solver.
#pragma once

#include <memory>

#include "graphblas/blas/views.hpp"
#include "graphblas/matrix.hpp"

namespace rig {
namespace blas {

/// `symmetric` is a promise that A' = A, which spares building the transpose. Only that A is square is checked.
enum class Symmetry : std::uint8_t { general, symmetric };

}  // namespace blas

namespace detail {

/// A LinearOperator of any element type.
class RIG_EXPORT AnyLinearOperator {
 public:
  AnyLinearOperator(const Context& context, const RawCsr& on_host, blas::Symmetry symmetry);
  AnyLinearOperator(const Object& matrix, blas::Symmetry symmetry);
  // Without moves, no operator is ever empty.
  AnyLinearOperator(const AnyLinearOperator&) = default;
  AnyLinearOperator& operator=(const AnyLinearOperator&) = default;
  ~AnyLinearOperator() = default;

  [[nodiscard]] const Object& matrix() const;
  [[nodiscard]] Index nnz() const;
  [[nodiscard]] bool is_identity() const;
  [[nodiscard]] blas::Symmetry symmetry() const;
  void multiply(const char* name, bool transposed, double alpha, RawVector x, double beta, RawVector y) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace detail

namespace blas {

/// A handle to a matrix that never changes, with its plans and scratch memory. Copies are the same operator.
///
/// The vectors lie in the context's memory and may overlap; a wrong size throws DimensionMismatch. Products are queued
/// on the context's stream. The first call of each kind (product, alpha 0 or not, overlap or not) may compile, allocate
/// and wait. Later ones do none of that, so a CUDA graph can capture them; it is valid while the operator lives. Any
/// number of threads may call at once.
template <Element T>
class LinearOperator {
 public:
  /// Copies arrays that lie on the host, whatever the context, as to_matrix does.
  template <class OffsetType, class ColumnType>
  LinearOperator(const Context& context, const CsrView<T, OffsetType, ColumnType>& on_host,
                 Symmetry symmetry = Symmetry::general)
      : untyped_(context, detail::raw(on_host), symmetry) {}

  /// A as it is now, on A's context. They share buffers until A changes.
  explicit LinearOperator(const Matrix<T>& A, Symmetry symmetry = Symmetry::general)
      : untyped_(detail::Access::object(A), symmetry) {}

  /// A replica with scratch memory of its own. To another context the matrix goes through the host.
  [[nodiscard]] LinearOperator to(const Context& context) const {
    return LinearOperator(detail::AnyLinearOperator(untyped_.matrix().to(context), untyped_.symmetry()));
  }

  [[nodiscard]] const Context& context() const { return untyped_.matrix().context(); }
  [[nodiscard]] Index nrows() const { return untyped_.matrix().shape().rows; }
  [[nodiscard]] Index ncols() const { return untyped_.matrix().shape().columns; }
  /// The stored entries, once repeats are merged.
  [[nodiscard]] Index nnz() const { return untyped_.nnz(); }
  /// Whether A is square, with ones on its whole diagonal and nothing but zeros stored elsewhere.
  [[nodiscard]] bool is_identity() const { return untyped_.is_identity(); }

  /// y = A x.
  void dot(std::span<const T> x, std::span<T> y) const {
    untyped_.multiply("dot", /*transposed=*/false, 1, detail::raw(x), 0, detail::raw(y));
  }
  /// y += alpha A x.
  void dot_plus(double alpha, std::span<const T> x, std::span<T> y) const {
    untyped_.multiply("dot_plus", /*transposed=*/false, alpha, detail::raw(x), 1, detail::raw(y));
  }
  /// y = A' x. The first transposed product builds the transpose, unless A is symmetric.
  void transpose_dot(std::span<const T> x, std::span<T> y) const {
    untyped_.multiply("transpose_dot", /*transposed=*/true, 1, detail::raw(x), 0, detail::raw(y));
  }
  /// y += alpha A' x.
  void transpose_dot_plus(double alpha, std::span<const T> x, std::span<T> y) const {
    untyped_.multiply("transpose_dot_plus", /*transposed=*/true, alpha, detail::raw(x), 1, detail::raw(y));
  }

 private:
  explicit LinearOperator(const detail::AnyLinearOperator& untyped) : untyped_(untyped) {}

  detail::AnyLinearOperator untyped_;
};

}  // namespace blas
}  // namespace rig
