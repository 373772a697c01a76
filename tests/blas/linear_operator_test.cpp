#include <doctest/doctest.h>

#include <future>

#include "graphblas/errors.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

template <class T>
blas::LinearOperator<T> operator_from(const Context& where, const Rows& rows,
                                      blas::Symmetry symmetry = blas::Symmetry::general) {
  return {where, Csr<T>(Context::cpu(), rows, 1).view, symmetry};
}

/// Whether all four products are right. It asserts nothing, so that any thread may call it.
template <class T>
bool products_are_right(const blas::LinearOperator<T>& A, const Rows& rows, std::uint64_t seed) {
  Random random(seed);
  bool right = true;
  for (const bool transposed : {false, true}) {
    const Index inner = transposed ? rows.nrows : rows.ncols;
    const Index outer = transposed ? rows.ncols : rows.nrows;
    const auto dense = rounded<T>(rows.dense(transposed));
    const auto given = random_numbers(random, inner);
    const Buffer<T> x(A.context(), given, Placing::ragged);
    const Buffer<T> y(A.context(), nans(outer));
    if (transposed) A.transpose_dot(x.span(), y.span());
    else A.dot(x.span(), y.span());
    const auto once = rounded<T>(multiply_add(1, dense, given, 0, nans(outer), inner, 1));
    right &= y.read() == once;
    if (transposed) A.transpose_dot_plus(-0.5, x.span(), y.span());
    else A.dot_plus(-0.5, x.span(), y.span());
    right &= y.read() == rounded<T>(multiply_add(-0.5, dense, given, 1, once, inner, 1));
  }
  return right;
}

}  // namespace

TEST_CASE("blas LinearOperator: the four products, from host arrays") {
  for (int number = 0; number < 4 * sweep_width(); ++number) {
    const std::uint64_t seed = seed_for("blas operator", number);
    INFO("seed ", seed);
    Random random(seed);
    const Rows rows = random_rows(random, 45, 130, number % 2 == 0 ? Lengths::even : Lengths::skewed);
    CHECK(products_are_right(operator_from<double>(context(), rows), rows, seed));
    CHECK(products_are_right(operator_from<double>(hypersparse_context(), rows), rows, seed));
  }
  const Rows few{2, 3, {0, 2, 4}, {2, 0, 1, 1}, {1, 2, 3, 4}};
  CHECK(products_are_right(operator_from<Half>(context(), few), few, 1));
  CHECK(operator_from<double>(context(), few).nnz() == 3);
  for (const Rows& empty : {Rows{2, 3, {0, 0, 0}, {}, {}}, Rows{2, 0, {0, 0, 0}, {}, {}}}) {
    CHECK(products_are_right(operator_from<double>(context(), empty), empty, 1));
  }
}

TEST_CASE("blas LinearOperator: it keeps the Matrix as it was") {
  auto A = Matrix<double>::from_tuples(2, 3, {0, 0, 1}, {0, 2, 1}, {1.0, 2.0, 3.0}, context());
  A.erase(0, 0);
  const blas::LinearOperator before(A);
  A.set(0, 2, 9.0);
  A.wait();
  A.drop_caches();
  CHECK(products_are_right(before, {2, 3, {0, 1, 2}, {2, 1}, {2, 3}}, 1));
  CHECK(before.nnz() == 2);
  const blas::LinearOperator iso(Matrix<double>::full(2, 2, 3.0, context()));
  CHECK(products_are_right(iso, {2, 2, {0, 2, 4}, {0, 1, 0, 1}, {3, 3, 3, 3}}, 1));
  CHECK(products_are_right(blas::LinearOperator(Matrix<double>(1, 2, context())), {1, 2, {0, 0}, {}, {}}, 1));
}

TEST_CASE("blas LinearOperator: is_identity") {
  const auto is_identity = [](const Rows& rows) { return operator_from<double>(context(), rows).is_identity(); };
  CHECK(is_identity({2, 2, {0, 1, 2}, {0, 1}, {1, 1}}));
  CHECK(is_identity({2, 2, {0, 3, 4}, {0, 1, 0, 1}, {0.5, 0, 0.5, 1}}));
  CHECK(is_identity({0, 0, {0}, {}, {}}));
  CHECK_FALSE(is_identity({2, 2, {0, 1, 2}, {1, 0}, {1, 1}}));
  CHECK_FALSE(is_identity({2, 2, {0, 1, 2}, {0, 1}, {1, 2}}));
  CHECK_FALSE(is_identity({2, 2, {0, 2, 2}, {0, 1}, {1, 0}}));
  CHECK_FALSE(is_identity({2, 2, {0, 2, 3}, {0, 1, 1}, {1, 1, 1}}));
  CHECK_FALSE(is_identity({2, 3, {0, 1, 2}, {0, 1}, {1, 1}}));
}

TEST_CASE("blas LinearOperator: the symmetric flag spares the transpose") {
  const Rows rows{3, 3, {0, 1, 2, 3}, {2, 1, 0}, {2, 3, 2}};
  const auto A = operator_from<double>(context(), rows, blas::Symmetry::symmetric).to(untuned_context());
  const Counters before = A.context().counters();
  CHECK(products_are_right(A, rows, 1));
  CHECK(A.context().counters().transposes == before.transposes);
}

TEST_CASE("blas LinearOperator: once warm, a call neither allocates nor waits") {
  for (const Lengths lengths : {Lengths::even, Lengths::skewed}) {
    Random random(seed_for("blas warm operator", 0));
    const auto A = operator_from<double>(context(), random_rows(random, 90, 90, lengths));
    const Buffer<double> x(context(), random_numbers(random, 90));
    const Buffer<double> y(context(), nans(90));
    const auto each_product = [&] {
      A.dot(x.span(), y.span());
      A.dot_plus(2, x.span(), y.span());
      A.transpose_dot(x.span(), y.span());
      A.transpose_dot_plus(2, x.span(), y.span());
    };
    const Counters cold = context().counters();
    each_product();
    const Counters warm = context().counters();
    each_product();
    const Counters after = context().counters();
    CHECK(warm.allocations > cold.allocations);
    CHECK(after.allocations == warm.allocations);
    CHECK(after.read_backs == warm.read_backs);
    CHECK(after.compilations == warm.compilations);
    CHECK(after.launches - warm.launches <= 16);  // Each takes at most three waves of panels, and a blend.
  }
}

TEST_CASE("blas LinearOperator: replicas on two contexts, and one operator, called from threads") {
  Random random(seed_for("blas replicas", 0));
  const Rows rows = random_rows(random, 45, 130, Lengths::skewed);
  const auto first = operator_from<double>(make_context(small_tuning()), rows);
  const auto second = first.to(make_context(small_tuning()));
  CHECK(first.context() != second.context());
  const auto start = [&](const blas::LinearOperator<double>& A, std::uint64_t seed) {
    return std::async(std::launch::async, [&rows, A, seed] {
      bool right = true;
      for (int round = 0; round < 5; ++round) right &= products_are_right(A, rows, seed + round);
      return right;
    });
  };
  auto on_first = start(first, 100);
  auto on_second = start(second, 200);
  auto also_on_second = start(second, 300);
  CHECK(on_first.get());
  CHECK(on_second.get());
  CHECK(also_on_second.get());
}

TEST_CASE("blas LinearOperator: errors name the cause") {
  const Rows rows{2, 3, {0, 1, 2}, {0, 2}, {1, 2}};
  const auto A = operator_from<double>(context(), rows);
  const Buffer<double> x(context(), {1, 2, 3});
  CHECK_THROWS_WITH_AS(A.dot(x.span(), x.span()), "dot: A is 2x3 but y is of size 3", DimensionMismatch);
  CHECK_THROWS_WITH_AS(A.transpose_dot(x.span(), x.span()), "transpose_dot: A' is 3x2 but x is of size 3",
                       DimensionMismatch);
  CHECK_THROWS_WITH_AS(operator_from<double>(context(), rows, blas::Symmetry::symmetric),
                       "LinearOperator: A is 2x3, so it cannot be symmetric", DimensionMismatch);
  CHECK_THROWS_WITH_AS(operator_from<double>(context(), {1, 1, {0, 1}, {1}, {1}}),
                       "LinearOperator: columns[0] of A is 2, but there are 1 columns and the base is 1",
                       IndexOutOfBounds);
  CHECK_THROWS_AS(blas::LinearOperator(Matrix<double>(1, Index{1} << 31, context())), InvalidValue);
}

}  // namespace rig::test
