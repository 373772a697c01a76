#include <doctest/doctest.h>

#include "graphblas/errors.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

/// Each bit of `number` picks one thing that the product must cope with.
template <class T, class OffsetType, class ColumnType, class X = T>
void check_spmv(int number) {
  const std::uint64_t seed = seed_for("blas spmv", number);
  INFO("case ", number, ", seed ", seed);
  Random random(seed);
  const Placing placing = (number & 4) != 0 ? Placing::ragged : Placing::aligned;
  const bool transposed = (number & 8) != 0;
  const Rows rows = random_rows(random, random.between(20, 70), random.between(1, 50),
                                (number & 1) != 0 ? Lengths::even : Lengths::skewed);
  const Csr<T, OffsetType, ColumnType> A(context(), rows, number >> 1 & 1, placing);
  const Index inner = transposed ? rows.nrows : rows.ncols;
  const Index outer = transposed ? rows.ncols : rows.nrows;
  const auto given = random_numbers(random, inner);
  const Buffer<X> x(context(), given, placing);
  for (const auto& [alpha, beta] : {std::pair{1.0, 0.0}, {-2.0, 0.0}, {0.5, 3.0}}) {
    const auto old = beta == 0 ? nans(outer) : random_numbers(random, outer);
    const Buffer<X> y(context(), old, placing);
    blas::spmv(context(), alpha, transposed ? blas::transposed(A.view) : A.view, x.span(), beta, y.span());
    CHECK(y.read() == rounded<X>(multiply_add(alpha, rows.dense(transposed), given, beta, old, inner, 1)));
  }
  CHECK(x.read() == given);
  CHECK(A.values.read() == rows.values);
}

}  // namespace

TEST_CASE("blas spmv: either base, direction and index width, on arrays that lie anywhere") {
  const Context& tested = context();
  const Counters before = tested.counters();
  for (int number = 0; number < 16 * sweep_width(); ++number) {
    check_spmv<float, std::int32_t, std::int32_t>(number);
    if ((number & 8) == 0) check_spmv<double, std::int64_t, std::int32_t>(number);
    check_spmv<float, std::int64_t, std::int64_t>(number);
  }
  if (!tested.is_gpu()) return;
  auto earlier = before.kernels;
  for (const char* path : {"spmv.groups", "spmv.tiles"}) CHECK(tested.counters().kernels[path] > earlier[path]);
}

TEST_CASE("blas spmv: narrow values are summed in float and rounded once") {
  for (const int number : {0, 6}) {
    check_spmv<Half, std::int32_t, std::int32_t>(number);
    check_spmv<Float8E4M3, std::int32_t, std::int32_t, BFloat16>(number);
  }
  check_spmv<Float8E5M2, std::int32_t, std::int32_t>(1);
  check_spmv<Half, std::int32_t, std::int32_t, float>(8);
}

TEST_CASE("blas spmv: no entries, no rows, no columns, and alpha = 0") {
  for (const auto& [nrows, ncols] : {std::pair<Index, Index>{3, 2}, {3, 0}, {0, 2}, {0, 0}}) {
    const Csr<float> A(context(), {nrows, ncols, std::vector<double>(nrows + 1), {}, {}}, 1);
    const Buffer<float> x(context(), nans(ncols));
    const Buffer<float> y(context(), nans(nrows));
    blas::spmv(context(), 1, A.view, x.span(), 0, y.span());
    CHECK(y.read() == std::vector<double>(nrows, 0));
    blas::spmv(context(), 1, transposed(A.view), y.span(), 0, x.span());
    CHECK(x.read() == std::vector<double>(ncols, 0));
  }
  const Csr<float> A(context(), {2, 2, {0, 1, 2}, {0, 1}, nans(2)});
  const Buffer<float> y(context(), {1, 2});
  blas::spmv(context(), 0, A.view, Buffer<float>(context(), nans(2)).span(), 3, y.span());
  CHECK(y.read() == std::vector<double>{3, 6});
}

TEST_CASE("blas spmv: x and y may be one array") {
  const Csr<float> A(context(), {3, 3, {0, 1, 2, 3}, {2, 0, 1}, {1, 2, 3}});
  const Buffer<float> x(context(), {1, 10, 100});
  blas::spmv(context(), 1, A.view, x.span(), 0, x.span());
  CHECK(x.read() == std::vector<double>{100, 2, 30});
}

TEST_CASE("blas spmv: values and 32-bit columns are not copied") {
  constexpr Index kEntries = 20000;
  const Rows rows{2, 1, {0, 1, kEntries}, std::vector<double>(kEntries, 0), std::vector<double>(kEntries, 1)};
  const Csr<float> A(context(), rows, 1);
  const Buffer<float> x(context(), {2});
  const Buffer<float> y(context(), nans(2));
  const Context small = make_context(small_tuning(), {.memory_limit = 2 * kEntries});
  blas::spmv(small, 1, A.view, x.span(), 0, y.span());
  small.synchronize();
  CHECK(y.read() == std::vector<double>{2, 2 * (kEntries - 1)});
}

TEST_CASE("blas spmv: the first bad column is found wherever it lies") {
  constexpr Index kEntries = 513;
  const Buffer<float> x(context(), {1});
  for (Index bad = 0; bad < kEntries; bad += 32) {
    Rows rows{1, 1, {0, kEntries}, std::vector<double>(kEntries, 0), std::vector<double>(kEntries, 1)};
    rows.columns[bad] = rows.columns.back() = 1;
    const std::string place = "columns[" + std::to_string(bad) + "] of A";
    CHECK_THROWS_WITH_AS(blas::spmv(context(), 1, Csr<float>(context(), rows).view, x.span(), 0, x.span()),
                         doctest::Contains(place.c_str()), IndexOutOfBounds);
  }
}

TEST_CASE("blas spmv: a bad column in long rows leaves y as it was") {
  constexpr Index kEntries = 600;
  const Buffer<float> x(context(), {1, 2}, Placing::ragged);
  const Buffer<float> y(context(), {7, 8});
  for (const int base : {0, 1}) {
    for (const double column : {-1.0, 2.0, -0x1p30, 0x1p30}) {
      Rows rows{2, 2, {0, 300, kEntries}, std::vector<double>(kEntries, 1), std::vector<double>(kEntries, 1)};
      rows.columns[400] = column;
      CHECK_THROWS_WITH_AS(blas::spmv(context(), 1, Csr<float>(context(), rows, base).view, x.span(), 0, y.span()),
                           doctest::Contains("columns[400] of A"), IndexOutOfBounds);
      CHECK(y.read() == std::vector<double>{7, 8});
    }
  }
}

TEST_CASE("blas spmv: malformed arrays and shapes get errors that name the cause") {
  const Buffer<float> x(context(), {1, 2, 3});
  const Buffer<float> y(context(), {7, 8});
  const auto run = [&](const auto& view) { blas::spmv(context(), 1, view, x.span(), 0, y.span()); };
  const auto with = [&](std::vector<double> offsets, std::vector<double> columns, int base = 0) {
    run(Csr<float>(context(), {2, 3, std::move(offsets), std::move(columns), {1, 1, 1}}, base).view);
  };
  CHECK_THROWS_WITH_AS(with({1, 2, 3}, {0, 1, 2}), "spmv: the offsets of A start at 1, but the base is 0",
                       InvalidValue);
  CHECK_THROWS_WITH_AS(with({0, 1000000, 3}, {0, 1, 2}),
                       "spmv: the offsets of A decrease: offsets[1] is 1000000 and offsets[2] is 3", InvalidValue);
  CHECK_THROWS_WITH_AS(with({0, 1, 2}, {0, 1, 2}, 1), "spmv: the offsets of A end at 3, but nnz is 3 and the base is 1",
                       InvalidValue);
  CHECK_THROWS_WITH_AS(with({0, 1, 3}, {0, 3, 9}),
                       "spmv: columns[1] of A is 3, but there are 3 columns and the base is 0", IndexOutOfBounds);
  CHECK_THROWS_WITH_AS(with({0, 1, 3}, {0, 1, -1}, 1),
                       "spmv: columns[2] of A is 0, but there are 3 columns and the base is 1", IndexOutOfBounds);
  CHECK_THROWS_WITH_AS(with({0, 1, 3}, {0, 1, 2}, 2), "spmv: the base of A is 2, but must be 0 or 1", InvalidValue);
  const Csr<float, std::int64_t> wide(context(), {2, 3, {0, 1, 1}, {0x1p32}, {1}});
  CHECK_THROWS_WITH_AS(run(wide.view), doctest::Contains("columns[0] of A is 4294967296"), IndexOutOfBounds);

  const Csr<float> A(context(), {2, 3, {0, 1, 3}, {0, 1, 2}, {1, 1, 1}});
  const auto changed = [&](auto member, auto value) {
    auto view = A.view;
    view.*member = value;
    run(view);
  };
  using View = blas::CsrView<float>;
  CHECK_THROWS_WITH_AS(changed(&View::values, nullptr), "spmv: the values of A are null", InvalidValue);
  CHECK_THROWS_WITH_AS(changed(&View::offsets, nullptr), "spmv: the offsets of A are null", InvalidValue);
  CHECK_THROWS_WITH_AS(changed(&View::nnz, -1), "spmv: the nnz of A cannot be -1", InvalidValue);
  CHECK_THROWS_WITH_AS(changed(&View::nrows, -2), "spmv: A is -2x3, but a dimension must be from 0 to 2^31 - 1",
                       InvalidValue);
  CHECK_THROWS_WITH_AS(changed(&View::nrows, 1), "spmv: A is 1x3 but y is of size 2", DimensionMismatch);
  CHECK_THROWS_WITH_AS(run(transposed(A.view)), "spmv: A is 3x2 but x is of size 3", DimensionMismatch);
  CHECK(y.read() == std::vector<double>{7, 8});
}

}  // namespace rig::test
