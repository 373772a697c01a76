// Many products on one CSR pattern of the caller's, with new values each time.
#pragma once

#include <memory>

#include "graphblas/blas/views.hpp"
#include "graphblas/context.hpp"

namespace rig {
namespace blas {

/// How the terms of a product are combined. Where there is no term the product is 0, whichever is chosen.
enum class Reduction : std::uint8_t { plus, min, max };

}  // namespace blas

namespace detail {
struct AnalysedProducts;
}

namespace blas {

/// A handle to a CSR pattern that has been checked, with the scratch memory of its products. Copies are the same
/// analysis, and any number of threads may use it at once.
///
/// The first product of each kind may compile, allocate and wait. Later ones do none of that, so a CUDA graph can
/// capture them; it is valid while the analysis lives. docs/blas.md says what makes a kind.
class RIG_EXPORT Analysis {
 public:
  /// The arrays lie in the context's memory. It checks them as `spmv` does, for which it waits. A's values are not
  /// used, and may be null. Its offsets and columns must stay as they are while the analysis is in use.
  template <class T, class OffsetType, class ColumnType>
  Analysis(const Context& context, const CsrView<T, OffsetType, ColumnType>& A) : Analysis(context, detail::raw(A)) {}

  // Without moves, no analysis is ever empty.
  Analysis(const Analysis&) = default;
  Analysis& operator=(const Analysis&) = default;
  ~Analysis() = default;

  [[nodiscard]] const Context& context() const;
  [[nodiscard]] Index nrows() const { return view_.transposed ? view_.columns : view_.rows; }
  [[nodiscard]] Index ncols() const { return view_.transposed ? view_.rows : view_.columns; }
  [[nodiscard]] Index nnz() const { return view_.entries; }

 private:
  friend Analysis transposed(Analysis A);
  friend detail::AnalysedProducts;
  struct State;

  Analysis(const Context& context, const detail::RawCsr& A);

  detail::RawCsr view_;
  std::shared_ptr<State> state_;
};

/// A', which shares A's analysis and takes its values in the same order. The first `spmv` or `spmm` with a transpose
/// sorts the entries' positions.
[[nodiscard]] inline Analysis transposed(Analysis A) {
  A.view_.transposed = !A.view_.transposed;
  return A;
}

}  // namespace blas

namespace detail {

struct RIG_EXPORT AnalysedProducts {
  static void spmv(double alpha, const blas::Analysis& A, RawVector values, RawVector x, double beta, RawVector y,
                   blas::Reduction reduction);
  static void spmm(double alpha, const blas::Analysis& A, RawVector values, const RawDense& X, double beta,
                   const RawDense& Y, blas::Reduction reduction);
  static void sddmm(double alpha, const RawDense& A, const RawDense& B, double beta, const blas::Analysis& C,
                    RawVector values, RawVector result, blas::Reduction reduction);
};

}  // namespace detail

// These are the products of products.hpp, queued on the analysis's context. `values` has one for each entry, in the
// order of the columns' array; any other size throws DimensionMismatch.
namespace blas {

template <Element T, std::size_t kValues, Element In, std::size_t kIn, Element Out, std::size_t kOut>
  requires(!std::is_const_v<Out>)
void spmv(double alpha, const Analysis& A, std::span<T, kValues> values, std::span<In, kIn> x, double beta,
          std::span<Out, kOut> y, Reduction reduction = Reduction::plus) {
  detail::AnalysedProducts::spmv(alpha, A, detail::raw(values), detail::raw(x), beta, detail::raw(y), reduction);
}

template <Element T, std::size_t kValues, class In, class Out>
  requires(!std::is_const_v<Out>)
void spmm(double alpha, const Analysis& A, std::span<T, kValues> values, const DenseView<In>& X, double beta,
          const DenseView<Out>& Y, Reduction reduction = Reduction::plus) {
  detail::AnalysedProducts::spmm(alpha, A, detail::raw(values), detail::raw(X), beta, detail::raw(Y), reduction);
}

/// `values` are C's. With beta = 0 they are not read, and may be empty.
template <class Left, class Right, Element T, std::size_t kValues, Element Out, std::size_t kOut>
  requires(!std::is_const_v<Out>)
void sddmm(double alpha, const DenseView<Left>& A, const DenseView<Right>& B, double beta, const Analysis& C,
           std::span<T, kValues> values, std::span<Out, kOut> result, Reduction reduction = Reduction::plus) {
  detail::AnalysedProducts::sddmm(alpha, detail::raw(A), detail::raw(B), beta, C, detail::raw(values),
                                  detail::raw(result), reduction);
}

}  // namespace blas
}  // namespace rig
