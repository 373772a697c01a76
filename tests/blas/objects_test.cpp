#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "graphblas/errors.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

template <class T>
Rows read_view(const Context& where, const blas::CsrView<T, std::int64_t, std::int32_t>& A) {
  return {A.nrows, A.ncols, read_numbers(where, A.offsets, A.nrows + 1), read_numbers(where, A.columns, A.nnz),
          read_numbers(where, A.values, A.nnz)};
}

bool strictly_sorted(const Rows& rows) {
  for (Index i = 0; i < rows.nrows; ++i) {
    const auto end = rows.columns.begin() + static_cast<Index>(rows.offsets[i + 1]);
    const auto begin = rows.columns.begin() + static_cast<Index>(rows.offsets[i]);
    if (std::adjacent_find(begin, end, std::greater_equal()) != end) return false;
  }
  return true;
}

std::vector<double> dense_of(const Matrix<double>& A) {
  std::vector<double> numbers(A.nrows() * A.ncols());
  const auto [i, j, values] = A.tuples();
  for (std::size_t k = 0; k < values.size(); ++k) numbers[i[k] * A.ncols() + j[k]] = values[k];
  return numbers;
}

}  // namespace

TEST_CASE("blas objects: a Matrix from CSR is a sorted and merged copy, which it lends again") {
  for (int number = 0; number < 8; ++number) {
    const std::uint64_t seed = seed_for("blas objects", number);
    INFO("seed ", seed);
    Random random(seed);
    const Context& where = (number & 4) != 0 ? hypersparse_context() : context();
    const bool transposed = (number & 2) != 0;
    const Rows rows = random_rows(random, 23, random.pick<Index>({2, 31}), Lengths::skewed);
    const Csr<double> given(where, rows, number & 1, Placing::ragged);
    const Counters before = where.counters();
    const Matrix<double> A = blas::to_matrix(where, transposed ? blas::transposed(given.view) : given.view);
    const auto view = blas::csr_view(A);
    CHECK(where.counters().read_back_bytes - before.read_back_bytes < 100);
    given.values.write(nans(rows.nnz()));
    CHECK(dense_of(A) == rows.dense(transposed));
    const Rows lent = read_view(where, view);
    CHECK(lent.dense() == rows.dense(transposed));
    CHECK(lent.nnz() == A.nvals());
    CHECK(strictly_sorted(lent));
  }
}

TEST_CASE("blas objects: dense views in either order, and vectors") {
  const std::vector<double> numbers{1, 0, 3, 4, 5, 6};
  for (const Context& where : {context(), hypersparse_context()}) {
    for (const blas::Order order : {blas::Order::row_major, blas::Order::column_major}) {
      const Matrix<double> A = blas::to_matrix(where, Dense<double>(where, 2, 3, numbers, {order, 2}).view);
      CHECK(A.nvals() == 6);
      CHECK(dense_of(A) == numbers);
      CHECK(read_numbers(where, blas::dense_view(A).values, 6) == numbers);
      CHECK(read_view(where, blas::csr_view(A)).dense() == numbers);
    }
    const Vector<Half> u = blas::to_vector(where, Buffer<Half>(where, numbers).span());
    CHECK(blas::dense_view(u).size() == 6);
    CHECK(read_numbers(where, blas::dense_view(u).data(), 6) == numbers);
    const Vector<double> v = blas::to_vector(where, Csr<double>(where, {1, 40, {0, 3}, {7, 2, 7}, {1, 2, 3}}, 1).view);
    CHECK(v.tuples().indices == std::vector<Index>{2, 7});
    CHECK(read_view(where, blas::csr_view(v)).values == std::vector<double>{2, 4});
  }
  CHECK(blas::to_vector(context(), std::span<const double>()).size() == 0);
  CHECK(blas::to_matrix(context(), Csr<double>(context(), {2, 3, {0, 0, 0}, {}, {}}).view).nvals() == 0);
}

TEST_CASE("blas objects: a loan copies nothing that the object holds, and lasts until it changes") {
  auto A = Matrix<double>::from_tuples(3, 4, {0, 2}, {3, 1}, {5.0, 6.0}, context());
  const Counters before = context().counters();
  const auto own = blas::csr_view(A);
  CHECK(context().counters().allocations == before.allocations);
  CHECK(read_view(context(), own).values == std::vector<double>{5, 6});

  A = Matrix<double>::from_pattern(3, 4, {0, 2}, {3, 1}, 7.0, context());
  const std::size_t held = A.memory_bytes();
  const auto expanded = blas::csr_view(A);
  CHECK(A.memory_bytes() == held + 2 * sizeof(double));
  A.drop_caches();
  Matrix<double> copy = A;
  copy.set(0, 3, 1.0);
  copy.wait();
  CHECK(blas::csr_view(A).values == expanded.values);
  CHECK(read_view(context(), expanded).values == std::vector<double>{7, 7});

  A.set(1, 1, 8.0);
  A.erase(0, 3);
  CHECK(read_view(context(), blas::csr_view(A)).values == std::vector<double>{8, 7});
  A.clear();
  CHECK(read_view(context(), blas::csr_view(A)).offsets == std::vector<double>{0, 0, 0, 0});

  auto u = Vector<double>::full(3, 2.0, context());
  CHECK(read_numbers(context(), blas::dense_view(u).data(), 3) == std::vector<double>{2, 2, 2});
  const auto change = Vector<double>::from_tuples(3, {1}, {9.0}, context());
  u(structure(change)) = change;
  CHECK(read_numbers(context(), blas::dense_view(u).data(), 3) == std::vector<double>{2, 9, 2});
}

TEST_CASE("blas objects: errors name the cause") {
  const auto u = Vector<double>::from_tuples(3, {1}, {9.0}, context());
  CHECK_THROWS_WITH_AS((void)blas::dense_view(u),
                       "dense_view: the object is of size 3 but has 1 entries; it needs one at every position",
                       InvalidValue);
  const Matrix<double> huge(1, Index{1} << 40, context());
  CHECK_THROWS_WITH_AS((void)blas::csr_view(huge), doctest::Contains("from 0 to 2^31 - 1"), InvalidValue);
  const Csr<double> A(context(), {2, 2, {0, 2, 1}, {0}, {1}});
  CHECK_THROWS_WITH_AS((void)blas::to_vector(context(), A.view), "to_vector: the view is 2x2, but must be one row",
                       DimensionMismatch);
  CHECK_THROWS_WITH_AS((void)blas::to_matrix(context(), A.view),
                       doctest::Contains("to_matrix: the offsets of A decrease"), InvalidValue);
}

}  // namespace rig::test
