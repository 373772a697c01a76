// rig::blas. The arrays here are on the host, so products run on the CPU; copies and loans use the default context.
#include <array>
#include <graphblas/blas.hpp>
#include <span>

#include "expect.hpp"

namespace released {
namespace {

namespace blas = rig::blas;
using Floats = std::vector<float>;

static_assert(blas::Element<const rig::Half> && !blas::Element<int> && blas::IndexType<std::int64_t>);

// [1 . 2; . 3 .]
constexpr std::array kOffsets{0, 2, 3};
constexpr std::array kColumns{2, 0, 1};
constexpr std::array kValues{2.0F, 1.0F, 3.0F};
constexpr blas::CsrView kCsr{2, 3, 3, kOffsets.data(), kColumns.data(), kValues.data()};

void sparse_times_vector() {
  const rig::Context cpu = rig::Context::cpu();
  const Floats x{1, 10, 100};
  Floats y{1, 2};
  blas::spmv(cpu, 2, kCsr, std::span(x), 10, std::span(y));
  EXPECT(y == Floats{412, 80});

  const std::array<std::int64_t, 3> offsets{1, 3, 4};
  const std::array columns{3, 1, 2};
  const std::array<rig::BFloat16, 3> values{2, 1, 3};
  const blas::CsrView<rig::BFloat16, std::int64_t, std::int32_t> flipped{.nrows = 2,
                                                                         .ncols = 3,
                                                                         .nnz = 3,
                                                                         .offsets = offsets.data(),
                                                                         .columns = columns.data(),
                                                                         .values = values.data(),
                                                                         .base = 1,
                                                                         .transpose = true};
  std::vector<double> z(3);
  blas::spmv(cpu, 1, flipped, std::span(x).first(2), 0, std::span(z));
  EXPECT(z == std::vector<double>{1, 30, 2});
  blas::spmv(cpu, 1, blas::transposed(flipped), std::span(x), 0, std::span(y));
  EXPECT(y == Floats{201, 30});

  EXPECT_THROWS(rig::DimensionMismatch, blas::spmv(cpu, 1, flipped, std::span(x), 0, std::span(y)));
  const blas::CsrView<float> narrow{2, 2, 3, kCsr.offsets, kCsr.columns, kCsr.values, 0, false};
  EXPECT_THROWS(rig::IndexOutOfBounds, blas::spmv(cpu, 1, narrow, std::span(x).first(2), 0, std::span(y)));
  const blas::CsrView<float> shorter{2, 3, 2, kCsr.offsets, kCsr.columns, kCsr.values};
  EXPECT_THROWS(rig::InvalidValue, blas::spmv(cpu, 1, shorter, std::span(x), 0, std::span(y)));
  EXPECT(y == Floats{201, 30});
}

void dense_operands() {
  const rig::Context cpu = rig::Context::cpu();
  const Floats x{1, 2, 3, 4, 5, 6};
  const blas::DenseView<const float> X{3, 2, x.data(), blas::Order::row_major, 0};
  Floats y(6, -1);
  const blas::DenseView<float> Y{
      .nrows = 2, .ncols = 2, .values = y.data(), .order = blas::Order::column_major, .stride = 3};
  blas::spmm(cpu, 1, kCsr, X, 0, Y);
  EXPECT(y == Floats{11, 9, -1, 14, 12, -1});

  Floats scores(3);
  blas::sddmm(cpu, 1, blas::DenseView{2, 2, x.data()}, transposed(X), 100, kCsr, std::span(scores));
  EXPECT(scores == Floats{217, 105, 325});
}

void linear_operator() {
  const blas::LinearOperator anywhere(rig::Context(), kCsr, blas::Symmetry::general);
  EXPECT(anywhere.nrows() == 2 && anywhere.ncols() == 3 && anywhere.nnz() == 3 && anywhere.context() == rig::Context());
  const blas::LinearOperator<float> A = anywhere.to(rig::Context::cpu());
  Floats x{1, 10, 100};
  Floats y(2);
  A.dot(x, y);
  A.dot_plus(2, x, y);
  EXPECT(y == Floats{603, 90});
  A.transpose_dot(y, x);
  A.transpose_dot_plus(-2, y, x);
  EXPECT(x == Floats{-603, -270, -1206});
  EXPECT_THROWS(rig::DimensionMismatch, A.dot(y, x));
  const blas::LinearOperator unit(Matrix<double>(matrix("1 0; . 1")));
  EXPECT(unit.is_identity() && !A.is_identity());
  EXPECT(blas::LinearOperator(Matrix<double>(matrix(". 2; 2 .")), blas::Symmetry::symmetric).nnz() == 2);
}

void copies_and_loans() {
  EXPECT_MATRIX("1 . 2; . 3 .", blas::to_matrix(rig::Context::cpu(), kCsr));
  const Matrix<float> A = matrix("1 . 2; . 3 .");
  const Matrix<float> F = matrix("1 2; 0 4");
  const Vector<float> u = vector("5 . 6");
  const Vector<float> f = vector("7 0");
  const blas::CsrView<float, std::int64_t, std::int32_t> rows = blas::csr_view(A);
  const blas::DenseView<const float> grid = blas::dense_view(F);
  const std::span<const float> line = blas::dense_view(f);
  EXPECT_MATRIX("1 .; . 3; 2 .", blas::to_matrix(A.context(), transposed(rows)));
  EXPECT_MATRIX("1 2; 0 4", blas::to_matrix(A.context(), grid));
  EXPECT_VECTOR("5 . 6", blas::to_vector(A.context(), blas::csr_view(u)));
  EXPECT_VECTOR("7 0", blas::to_vector(A.context(), line));
  EXPECT_THROWS(rig::InvalidValue, blas::dense_view(u));
}

}  // namespace

void check_blas() {
  sparse_times_vector();
  dense_operands();
  linear_operator();
  copies_and_loans();
}

}  // namespace released
