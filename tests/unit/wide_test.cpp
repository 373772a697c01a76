// Short, wide products: when they are chosen, and what the conformance suite's small shapes do not reach.
#include "graphblas/operations/mxm_wide.hpp"
#include "tests/support/setting.hpp"
#include "tests/support/wide_values.hpp"

namespace rig::test {
namespace {

doctest::skip wide_needs_kernels() { return {backend() == BackendKind::cpu}; }

/// About one position in `sparsity` has an entry. Every seventh row has none, and columns 3 and 4 have all the others.
/// The indices are multiples of `step`.
template <class T>
Matrix<T> with_hub_columns(Index rows, Index columns, Index sparsity, const Context& where, Index step = 1) {
  typename Matrix<T>::Tuples drawn;
  for (Index slot = 0; slot < rows * columns; ++slot) {
    const Index row = slot / columns;
    const Index column = slot % columns;
    if (row % 7 == 2 || (column != 3 && column != 4 && slot * slot % 10007 % sparsity != 0)) continue;
    drawn.rows.push_back(row);
    drawn.columns.push_back(column * step);
    drawn.values.push_back(static_cast<T>(slot % 23 - 9) / static_cast<T>(3));
  }
  return Matrix<T>::from_tuples(rows, columns * step, drawn.rows, drawn.columns, drawn.values, where);
}

Index wide_products_on(const Context& where) { return where.counters().kernels["numeric.wide"]; }

template <class T>
bool same_entries(const Matrix<T>& A, const Matrix<T>& B) {
  const auto x = A.tuples();
  const auto y = B.tuples();
  return x.rows == y.rows && x.columns == y.columns && x.values == y.values;
}

template <class Semiring>
void check_against_saxpy(Index rows, Index step, const Semiring& ring) {
  using Result = typename decltype(Semiring::add)::Value;
  const Context where = make_context(small_tuning());
  const auto A = with_hub_columns<Index>(rows, 150, 4, where);
  const auto B = with_hub_columns<Index>(150, 2 * rows + 9, 40, where, step);
  const Matrix<Result> wide = mxm(A, B, ring);
  CHECK(wide_products_on(where) == 1);
  const Matrix<Result> expected = mxm(A.to(Context::cpu()), B.to(Context::cpu()), ring);
  CHECK(same_entries(wide, expected));
}

RIG_STRUCT(
    WeighPlaces, Index operator()(Index a, Index b, Position at) const { return a - 2 * b + at.row * 3 + at.inner * 1000 + at.column % 1'000'003 * 7;
    });

TEST_CASE("a wide product of any number of stripes, with true positions" * wide_needs_kernels()) {
  for (const Index rows : {8, 32, 33, 200}) {
    INFO(rows, " rows");
    for (const Index step : {Index{1}, Index{1} << 40})
      check_against_saxpy(rows, step, semiring(plus<Index>, WeighPlaces{}));
  }
}

TEST_CASE("a wide product of large sums" * wide_needs_kernels()) { check_against_saxpy(33, 1, wide_semiring()); }

TEST_CASE("a repeatable wide product does not depend on the cached transpose" * wide_needs_kernels()) {
  const Context where = make_context(small_tuning(), {.repeatable = true});
  const auto B = with_hub_columns<float>(150, 90, 9, where);
  for (const Index sparsity : {1, 6, 12, 24, 48, 200}) {
    const auto A = with_hub_columns<float>(8, 150, sparsity, where);
    B.drop_caches();
    const Index before = wide_products_on(where);
    const Matrix<float> first = mxm(A, B, plus_times<float>);
    std::ignore = Matrix<float>(transposed(B));
    CHECK(same_entries(first, Matrix<float>(mxm(A, B, plus_times<float>))));
    CHECK((wide_products_on(where) - before) % 2 == 0);
  }
  CHECK(wide_products_on(where) > 0);
  CHECK(wide_products_on(where) < 12);
}

TEST_CASE("a mask of few entries leaves a wide product to the other methods" * wide_needs_kernels()) {
  const Context where = make_context(small_tuning());
  const auto A = with_hub_columns<Index>(8, 150, 2, where);
  const auto B = with_hub_columns<Index>(150, 90, 9, where);
  const auto few = Matrix<bool>::from_pattern(8, 90, {0, 5}, {7, 20}, true, where);
  Matrix<Index> C(8, 90, where);
  C(structure(few), replace) = mxm(A, B, kPlusMinus);
  CHECK(wide_products_on(where) == 0);
  C(~structure(few), replace) = mxm(A, B, kPlusMinus);
  CHECK(wide_products_on(where) == 1);
}

TEST_CASE("one long dot product is enough to make a product wide" * wide_needs_kernels()) {
  detail::Tuning tuning = small_tuning();
  tuning.lone_dot_cost = 10;
  const Context where = make_context(tuning);
  const auto A = with_hub_columns<Index>(8, 150, 2, where);
  Matrix<Index> B = with_hub_columns<Index>(150, 90, 30, where);
  B.at(all, {20}) = 3;
  for (const Index column : {7, 20}) {
    const auto one = Matrix<bool>::from_pattern(8, 90, {5}, {column}, true, where);
    Matrix<Index> C(8, 90, where);
    Matrix<Index> expected = C;
    C(structure(one)) = mxm(A, B, kPlusMinus);
    expected(structure(one)) = mxm(A, B, kPlusMinus, {.method = Method::dot});
    CHECK(same_entries(C, expected));
    CHECK(wide_products_on(where) == (column == 20 ? 1 : 0));
  }
}

TEST_CASE("a wide product without room goes by rows" * wide_needs_kernels()) {
  detail::Tuning tuning = small_tuning();
  tuning.wide_carry_bytes = 1 << 24;
  const auto product = [&](std::size_t limit) {
    const Context where = make_context(tuning, {.memory_limit = limit});
    const Matrix<Index> C =
        mxm(with_hub_columns<Index>(4, 150, 2, where), with_hub_columns<Index>(150, 90, 2, where), kPlusMinus);
    CHECK(wide_products_on(where) == 1);
    return std::pair{C.to(Context::cpu()), where.counters()};
  };
  auto [expected, roomy] = product(0);
  auto [actual, tight] = product(roomy.peak_bytes - 1);
  CHECK(roomy.kernels["by_rows"] == 0);
  CHECK(tight.kernels["by_rows"] > 0);
  CHECK(same_entries(actual, expected));
}

TEST_CASE("the work from which a wide product pays" * cpu_only()) {
  const detail::Tuning tuning;
  constexpr Index kVertices = 1 << 20;
  const auto least = [&](Index rows, Index row_length, bool adds_transpose) {
    return detail::wide_break_even({.rows = rows,
                                    .inner = kVertices,
                                    .columns = kVertices,
                                    .left_slots = rows * row_length,
                                    .right_slots = 30 * kVertices,
                                    .adds_transpose = adds_transpose,
                                    .sum_bytes = 8},
                                   tuning);
  };
  CHECK(least(8, 100, false) == least(32, 100, false));
  CHECK(least(32, 100, false) < least(33, 100, false));
  CHECK(least(64, 100, false) < least(64, 100, true));
  CHECK(least(64, tuning.slow_row, false) < least(64, tuning.slow_row - 1, false));
  CHECK(!least(100'000, 100, false));

  const auto may = [&](Index rows, Index columns, const Descriptor& descriptor = {}) {
    return detail::may_be_wide({Rank::matrix, rows, columns}, descriptor, tuning);
  };
  CHECK(may(tuning.wide_rows, kVertices));
  CHECK(!may(tuning.wide_rows + 1, kVertices));
  CHECK(may(64, 64 * tuning.wide_aspect));
  CHECK(!may(64, 64 * tuning.wide_aspect - 1));
  CHECK(!may(64, kVertices, {.method = Method::saxpy}));
  CHECK(!may(64, kVertices, {.workspace_limit = 1}));
}

}  // namespace
}  // namespace rig::test
