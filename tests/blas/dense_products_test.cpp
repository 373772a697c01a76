#include <doctest/doctest.h>

#include "graphblas/errors.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

std::vector<Arrangement> every_arrangement() {
  return {{blas::Order::row_major, 0},
          {blas::Order::row_major, 3},
          {blas::Order::column_major, 0},
          {blas::Order::column_major, 3}};
}

template <class T, class IndexType>
void check_spmm(int number, bool transposed) {
  const std::uint64_t seed = seed_for("blas spmm", number);
  INFO("case ", number, ", seed ", seed);
  Random random(seed);
  const Rows rows = random_rows(random, random.between(10, 40), random.between(1, 30),
                                (number & 1) != 0 ? Lengths::even : Lengths::skewed);
  const Csr<T, IndexType> A(context(), rows, number >> 1 & 1, random_arrangement(random).placing);
  const Index inner = transposed ? rows.nrows : rows.ncols;
  const Index outer = transposed ? rows.ncols : rows.nrows;
  const auto width = random.pick<Index>({1, 3, 8, 16, 37});
  const auto given = random_numbers(random, inner * width);
  const Dense<T> X(context(), inner, width, given, random_arrangement(random));
  for (const auto& [alpha, beta] : {std::pair{1.0, 0.0}, {-2.0, 0.0}, {0.5, 3.0}}) {
    const auto old = beta == 0 ? nans(outer * width) : random_numbers(random, outer * width);
    const Dense<T> Y(context(), outer, width, old, random_arrangement(random));
    blas::spmm(context(), alpha, transposed ? blas::transposed(A.view) : A.view, X.view, beta, Y.view);
    CHECK(Y.holds(multiply_add(alpha, rows.dense(transposed), given, beta, old, inner, width)));
  }
  CHECK(X.holds(given));
}

template <class T, class IndexType>
void check_sddmm(int number) {
  const std::uint64_t seed = seed_for("blas sddmm", number);
  INFO("case ", number, ", seed ", seed);
  Random random(seed);
  const Rows rows = random_rows(random, random.between(5, 20), random.between(1, 30),
                                (number & 1) != 0 ? Lengths::even : Lengths::skewed);
  const int base = number >> 1 & 1;
  const Csr<T, IndexType> C(context(), rows, base, random_arrangement(random).placing);
  const auto inner = random.pick<Index>({1, 3, 8, 16, 37});
  const auto left = random_numbers(random, rows.nrows * inner);
  const auto right = random_numbers(random, inner * rows.ncols);
  const Dense<T> A(context(), rows.nrows, inner, left, random_arrangement(random));
  const Dense<T> B(context(), inner, rows.ncols, right, random_arrangement(random));

  const auto product = multiply_add(1, left, right, 0, nans(rows.nrows * rows.ncols), inner, rows.ncols);
  std::vector<double> expected;
  for (Index i = 0; i < rows.nrows; ++i) {
    for (auto k = static_cast<Index>(rows.offsets[i]); k < static_cast<Index>(rows.offsets[i + 1]); ++k) {
      expected.push_back(0.5 * product[i * rows.ncols + static_cast<Index>(rows.columns[k])] + 3 * rows.values[k]);
    }
  }
  const Buffer<T> result(context(), nans(rows.nnz()));
  blas::sddmm(context(), 0.5, A.view, B.view, 3, C.view, result.span());
  CHECK(result.read() == rounded<T>(expected));
  CHECK(C.values.read() == rows.values);

  blas::sddmm(context(), 0.5, transposed(B.view), transposed(A.view), 3, transposed(C.view), C.values.span());
  CHECK(C.values.read() == rounded<T>(expected));
  CHECK(C.offsets.read() == shifted(rows.offsets, base));
  CHECK(C.columns.read() == shifted(rows.columns, base));
  CHECK(A.holds(left));
  CHECK(B.holds(right));
}

}  // namespace

TEST_CASE("blas spmm: either base, direction, order and stride") {
  for (int number = 0; number < 20 * sweep_width(); ++number) check_spmm<float, std::int32_t>(number, number % 5 == 4);
  for (int number = 0; number < 2; ++number) check_spmm<double, std::int64_t>(2 * number, false);
  check_spmm<Half, std::int32_t>(2, false);
}

TEST_CASE("blas spmm: NaN in the output does not survive beta = 0") {
  const Dense<float> X(context(), 2, 2, {1, 1, 3, 4});
  const Dense<float> Y(context(), 2, 2, nans(4));
  blas::spmm(context(), 1, Csr<float>(context(), {2, 2, {0, 0, 1}, {1}, {2}}).view, X.view, 0, Y.view);
  CHECK(Y.holds({0, 0, 6, 8}));
  Y.buffer.write(nans(4));
  blas::spmm(context(), 1, Csr<float>(context(), {2, 2, {0, 0, 0}, {}, {}}).view, X.view, 0, Y.view);
  CHECK(Y.holds({0, 0, 0, 0}));
}

TEST_CASE("blas spmm: an inner dimension or a width of 0, and X as Y") {
  const Dense<float> Y(context(), 2, 2, {1, 2, 3, 4});
  const Csr<float> none(context(), {2, 0, {0, 0, 0}, {}, {}});
  blas::spmm(context(), 1, none.view, blas::DenseView<const float>{0, 2, nullptr}, 2, Y.view);
  CHECK(Y.holds({2, 4, 6, 8}));
  const Csr<float> exchange(context(), {2, 2, {0, 1, 2}, {1, 0}, {1, 1}});
  const blas::DenseView<float> narrow{2, 0, nullptr};
  blas::spmm(context(), 1, exchange.view, narrow, 0, narrow);
  blas::spmm(context(), 1, exchange.view, Y.view, 0, Y.view);
  CHECK(Y.holds({6, 8, 2, 4}));
}

TEST_CASE("blas sddmm: every stored entry, with the inputs left as they were") {
  for (int number = 0; number < 16 * sweep_width(); ++number) check_sddmm<float, std::int32_t>(number);
  check_sddmm<double, std::int64_t>(2);
  check_sddmm<BFloat16, std::int32_t>(2);
}

TEST_CASE("blas sddmm: both orders and padded rows") {
  Csr<float> C(context(), {2, 2, {0, 1, 2}, {1, 0}, {1, 1}});
  C.view.values = nullptr;
  for (const Arrangement& left : every_arrangement()) {
    for (const Arrangement& right : every_arrangement()) {
      const Dense<float> U(context(), 2, 3, {1, 2, 3, 4, 5, 6}, left);
      const Dense<float> V(context(), 3, 2, {1, 0, 0, 1, 1, 1}, right);
      const Buffer<float> result(context(), nans(2));
      blas::sddmm(context(), 1, U.view, V.view, 0, C.view, result.span());
      CHECK(result.read() == std::vector<double>{5, 10});
    }
  }
}

TEST_CASE("blas sddmm: an inner dimension of 0 leaves beta C, and no entries leave nothing") {
  const Csr<float> C(context(), {2, 2, {0, 1, 2}, {0, 1}, {4, 6}});
  const blas::DenseView<const float> A{2, 0, nullptr};
  blas::sddmm(context(), 1, A, transposed(A), 2, C.view, C.values.span());
  CHECK(C.values.read() == std::vector<double>{8, 12});
  blas::sddmm(context(), 1, A, transposed(A), 0, C.view, C.values.span());
  CHECK(C.values.read() == std::vector<double>{0, 0});

  const Dense<float> B(context(), 2, 2, {1, 2, 3, 4});
  const Csr<float> none(context(), {2, 2, {0, 0, 0}, {}, {}});
  CHECK_NOTHROW(blas::sddmm(context(), 1, B.view, B.view, 1, none.view, std::span<float>()));
}

TEST_CASE("blas spmm and sddmm: errors name the cause") {
  const Csr<float> S(context(), {2, 3, {0, 1, 2}, {0, 2}, {4, 6}});
  const Dense<float> X(context(), 3, 2, {1, 2, 3, 4, 5, 6});
  const Dense<float> Y(context(), 2, 2, {1, 2, 3, 4});
  const auto out = S.values.span();
  CHECK_THROWS_WITH_AS(blas::spmm(context(), 1, S.view, Y.view, 0, Y.view), "spmm: A is 2x3 but X is 2x2",
                       DimensionMismatch);
  CHECK_THROWS_WITH_AS(blas::spmm(context(), 1, S.view, X.view, 0, X.view), "spmm: the product is 2x2 but Y is 3x2",
                       DimensionMismatch);
  const blas::DenseView tight{3, 2, X.view.values, blas::Order::column_major, 2};
  CHECK_THROWS_WITH_AS(blas::spmm(context(), 1, S.view, tight, 0, Y.view),
                       "spmm: the stride of X is 2, but its columns have 3 elements", InvalidValue);
  CHECK_THROWS_WITH_AS(blas::sddmm(context(), 1, Y.view, X.view, 0, S.view, out), "sddmm: A is 2x2 but B is 3x2",
                       DimensionMismatch);
  CHECK_THROWS_WITH_AS(blas::sddmm(context(), 1, Y.view, Y.view, 0, S.view, out),
                       "sddmm: the product is 2x2 but C is 2x3", DimensionMismatch);
  CHECK_THROWS_WITH_AS(blas::sddmm(context(), 1, Y.view, transposed(X.view), 0, S.view, out.first(1)),
                       "sddmm: C has 2 entries but the result is of size 1", DimensionMismatch);
  S.columns.write({0, 3});
  CHECK_THROWS_WITH_AS(blas::sddmm(context(), 1, Y.view, transposed(X.view), 0, S.view, out),
                       "sddmm: columns[1] of C is 3, but there are 3 columns and the base is 0", IndexOutOfBounds);
  CHECK(Y.holds({1, 2, 3, 4}));
  CHECK(S.values.read() == std::vector<double>{4, 6});
}

}  // namespace rig::test
