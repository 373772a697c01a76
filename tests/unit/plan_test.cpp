// The SpMV plan: when it is built, and that it gives what the matrix itself gives.
#include "graphblas/runtime/device.hpp"
#include "kernels/portable/slicing.hpp"
#include "kernels/sentinel.hpp"
#include "kernels/tiles.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/random.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr Descriptor kUnplanned{.direction = Direction::pull, .repeatable = true};
constexpr Descriptor kPull{.direction = Direction::pull};

RIG_STRUCT(Span, std::int32_t low; std::int32_t high;);

/// Row 1 is a hub, and every seventh row is empty.
Matrix<Index> scattered_matrix(Index columns, const Context& on = context()) {
  constexpr Index kRows = 150;
  Random random(seed_for("scattered matrix", 0));
  std::vector<Index> from;
  std::vector<Index> to;
  std::vector<Index> weights;
  for (Index row = 1; row < kRows; row += row % 7 == 6 ? 2 : 1) {
    for (Index k = row == 1 ? 60 : random.between(3, 14); k > 0; --k) {
      from.push_back(row);
      to.push_back(random.between(0, columns - 1));
      weights.push_back(random.between(1, 99));
    }
  }
  return Matrix<Index>::from_tuples(kRows, columns, from, to, weights, minus<Index>, on);
}

Vector<Index> numbered(const Matrix<Index>& A) {
  return apply(Vector<Index>::full(A.ncols(), 1, A.context()), row_index());
}

/// Rows of 4 to 6 entries that follow the diagonal, in runs that lie `gap` apart. Every eleventh is empty.
Matrix<Index> banded_matrix(Index rows, Index gap, const Context& on = context()) {
  Matrix<Index>::Tuples tuples;
  for (Index row = 0; row < rows; ++row) {
    for (Index k = 0; k < 4 + row % 3 && row % 11 != 5; ++k) {
      tuples.rows.push_back(row);
      tuples.columns.push_back(row + k / 3 * gap + k % 3);
      tuples.values.push_back(row * 7 + k);
    }
  }
  return Matrix<Index>::from_tuples(rows, rows + gap + 3, tuples.rows, tuples.columns, tuples.values, on);
}

std::int64_t planned_products(const Context& on) {
  return on.counters().kernels["spmv.panels"] + on.counters().kernels["spmv.narrow"] +
         on.counters().kernels["spmv.striped"] + on.counters().kernels["spmv.slices"];
}

template <class T>
bool same(const Vector<T>& u, const Vector<T>& v) {
  const auto x = u.tuples();
  const auto y = v.tuples();
  return x.indices == y.indices && std::ranges::equal(x.values, y.values, detail::has_same_bytes<T>);
}

template <class T, class Semiring>
void check_planned(const Matrix<Index>& A, const Vector<Index>& u, const Semiring& semiring, const Mask& mask = {}) {
  Vector<T> expected(A.nrows(), A.context());
  Vector<T> found = expected;
  const std::int64_t before = planned_products(A.context());
  expected(mask) = mxv(A, u, semiring, kUnplanned);
  found(mask) = mxv(A, u, semiring, kPull);
  CHECK(planned_products(A.context()) == before + 1);
  CHECK(expected.nvals() > 0);
  CHECK(same(found, expected));
}

TEST_CASE("a plan gives the unplanned product" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  for (const Index columns : {500, 1 << 18}) {  // The second has gaps too wide to pack.
    INFO(columns);
    const Matrix<Index> A = scattered_matrix(columns);
    const Vector<Index> u = numbered(A);
    check_planned<Index>(A, u, kPlusMinus);
    if (columns > 500) continue;
    const Vector<bool> mask = select(Vector<bool>::full(A.nrows(), true, context()), row_le(20));
    check_planned<Index>(A, select(u, row_le(200)), kPlusMinus, ~structure(mask));
    check_planned<Index>(apply(A, one<Index>), u, kPlusMinus);
    check_planned<std::int8_t>(A, u, plus_second<std::int8_t>);
  }
}

TEST_CASE("slices give the unplanned product" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  const std::int64_t before = context().counters().kernels["spmv.slices"];
  // Whole slices and a ragged one; the longest step, and the shortest jumps without and with a step after them.
  for (const Index rows : {64, 90}) {
    for (const Index gap : {3, detail::kJump + 1, detail::kJump + 2, 2 * detail::kJump + 3}) {
      INFO(rows, " rows, gap ", gap);
      const Matrix<Index> A = banded_matrix(rows, gap);
      check_planned<Index>(A, numbered(A), kPlusMinus);
    }
  }
  const Matrix<Index> A = banded_matrix(90, 10);
  const Vector<bool> mask = select(Vector<bool>::full(A.nrows(), true, context()), row_le(40));
  check_planned<Index>(A, select(numbered(A), row_le(70)), kPlusMinus, ~structure(mask));
  check_planned<Index>(apply(A, one<Index>), numbered(A), kPlusMinus);
  CHECK(context().counters().kernels["spmv.slices"] == before + 10);
}

TEST_CASE("the items of a slice reach any column") {
  const std::array<detail::Offset, 2> offsets{0, 3};
  const std::array<detail::Column, 3> columns{0, 900'000'000, std::numeric_limits<detail::Column>::max() - 1};
  detail::StructureView row{};
  row.offsets = offsets.data();
  row.indices = columns.data();
  std::vector<Index> reached;
  Index column = 0;
  detail::slicing::for_each_item(0, row, 0, [&](detail::Column step, detail::Offset slot) {
    column += detail::distance_of(static_cast<detail::Step>(step));
    if (slot != detail::kAbsent) reached.push_back(column);
  });
  CHECK(std::ranges::equal(reached, columns));
}

/// Every layout is tried, and the clock is replaced.
Context timed_context(detail::PlanTimes times, const Context::Options& options = {}) {
  detail::Tuning tuning = small_tuning();
  tuning.panel_far_percent = 0;
  tuning.plan_times = times;
  return make_context(tuning, options);
}

TEST_CASE("panels of hubs and panels of short rows give the unplanned product" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  // By falling degree, so that the short rows need fuller bins than the hubs are given.
  const Context own = timed_context({.unplanned = 100, .panels = 50, .narrow = 900, .slices = 900});
  for (const Index rows : {60, 100, 170}) {
    INFO(rows);
    Matrix<Index> A(rows, 200, own);
    for (Index row = 0; row < rows; ++row) {
      for (Index k = 0; k < (row < 12 ? 28 : row % 9 == 0 ? 0 : 1 + row % 2); ++k) A.set(row, row + k, row * 3 + k);
    }
    A.wait();
    check_planned<Index>(A, numbered(A), kPlusMinus);
  }
  CHECK(own.counters().kernels["spmv.panels"] == 3);
}

constexpr detail::PlanTimes kNarrowWins{.unplanned = 100, .panels = 900, .narrow = 50, .slices = 900};

TEST_CASE("narrow tiles give the unplanned product" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  const Context own = timed_context(kNarrowWins);
  // All columns near, some on each side of the window's end, and the smaller of two clusters far.
  for (const Index gap : {3, detail::kNearColumns - 30, 3 * detail::kNearColumns}) {
    INFO(gap);
    const Matrix<Index> A = banded_matrix(190, gap, own);
    check_planned<Index>(A, numbered(A), kPlusMinus);
  }
  const Matrix<Index> A = banded_matrix(90, 10, own);
  const Vector<bool> mask = select(Vector<bool>::full(A.nrows(), true, own), row_le(40));
  check_planned<Index>(A, select(numbered(A), row_le(70)), kPlusMinus, ~structure(mask));
  check_planned<Index>(apply(A, one<Index>), numbered(A), kPlusMinus);
  CHECK(own.counters().kernels["spmv.narrow"] == 5);
}

TEST_CASE("a plan is kept only if it is clearly faster, and a loss is remembered" *
          doctest::skip(backend() == BackendKind::cpu)) {
  struct Case {
    detail::PlanTimes times;
    const char* winner;
  };
  for (const Case known : {Case{{100, 50, 90, 90}, "spmv.panels"}, Case{{100, 96, 50, 48}, "spmv.narrow"},
                           Case{{100, 96, 50, 90, 49}, "spmv.striped"}, Case{{100, 96, 80, 50}, "spmv.slices"},
                           Case{{100, 900, 99, 96}, ""}}) {
    const Context own = timed_context(known.times);
    const Matrix<Index> A = banded_matrix(90, 10, own);
    const Vector<Index> u = numbered(A);
    const Vector<Index> expected = mxv(A, u, kPlusMinus, kUnplanned);
    const std::size_t unplanned_bytes = A.memory_bytes();
    for (int k = 0; k < 3; ++k) CHECK(same<Index>(mxv(A, u, kPlusMinus), expected));
    const bool kept = *known.winner != 0;
    CHECK(own.counters().kernels["spmv.plan"] == (known.times.panels == 50 ? 1 : 4));
    CHECK(planned_products(own) == (kept ? 3 : 0));
    CHECK(own.counters().kernels[known.winner] == planned_products(own));
    CHECK((A.memory_bytes() > unplanned_bytes + 2 * A.nvals()) == kept);
    CHECK(experimental::plan_mxv(A) == kept);
  }
}

TEST_CASE("products that cannot use a striped plan have their own, whichever come first" *
          doctest::skip(backend() == BackendKind::cpu)) {
  for (const bool holes_first : {false, true}) {
    const Context own = timed_context({.unplanned = 100, .panels = 900, .narrow = 60, .slices = 900, .striped = 50});
    const Matrix<Index> A = banded_matrix(190, detail::kNearColumns - 30, own);
    for (const bool holes : {holes_first, !holes_first})
      check_planned<Index>(A, holes ? Vector<Index>(select(numbered(A), row_le(170))) : numbered(A), kPlusMinus);
    CHECK(own.counters().kernels["spmv.striped"] == 1);
    CHECK(own.counters().kernels["spmv.narrow"] == 1);
  }
}

TEST_CASE("each semiring has its own verdict on a plan" * doctest::skip(backend() == BackendKind::cpu)) {
  const Context own = timed_context(kNarrowWins);
  const Matrix<Index> A = banded_matrix(90, 10, own);
  const Vector<Index> u = numbered(A);
  check_planned<Index>(A, u, kPlusMinus);
  const_cast<detail::Tuning&>(detail::Device::of(own).tuning()).plan_times = {100, 900, 900, 900};
  CHECK(Vector<Index>(mxv(A, u, plus_second<Index>)).nvals() > 0);
  CHECK(planned_products(own) == 1);
  check_planned<Index>(A, u, kPlusMinus);
}

TEST_CASE("a narrow plan serves new values on the same pattern" * doctest::skip(backend() == BackendKind::cpu)) {
  const Context own = timed_context(kNarrowWins);
  const Matrix<Index> A = banded_matrix(90, 10, own);
  check_planned<Index>(A, numbered(A), kPlusMinus);
  check_planned<Index>(apply(A, bind_second(times<Index>, 3)), numbered(A), kPlusMinus);
  CHECK(own.counters().kernels["spmv.narrow"] == 2);
  CHECK(own.counters().kernels["spmv.plan"] == 4);  // Neither it nor the losers are tried again.
}

TEST_CASE("a narrow plan that slices have beaten serves the next values" *
          doctest::skip(backend() == BackendKind::cpu)) {
  detail::Tuning tuning = small_tuning();
  tuning.slice_calls = 2;
  const Context own = make_context(tuning);
  Matrix<Index> A = banded_matrix(90, 10, own);
  for (int k = 0; k < 2; ++k) check_planned<Index>(A, numbered(A), kPlusMinus);
  CHECK(own.counters().kernels["spmv.slices"] == 1);
  A = apply(A, bind_second(times<Index>, 3));
  check_planned<Index>(A, numbered(A), kPlusMinus);
  CHECK(own.counters().kernels["spmv.striped"] == 2);
}

TEST_CASE("a layout that finds no room does not keep the next from being tried" *
          doctest::skip(backend() == BackendKind::cpu)) {
  const Matrix<Index> original = banded_matrix(2000, 10);
  const Context own = timed_context({.unplanned = 100, .panels = 10, .narrow = 50, .slices = 90},
                                    {.memory_limit = 3 * original.memory_bytes()});
  const Matrix<Index> A = original.to(own);
  REQUIRE(experimental::plan_mxv(A));
  check_planned<Index>(A, numbered(A), kPlusMinus);
  CHECK(own.counters().kernels["spmv.narrow"] == 1);
}

TEST_CASE("a plan that is timed by the real clock changes no result" * doctest::skip(backend() == BackendKind::cpu)) {
  detail::Tuning tuning = small_tuning();
  tuning.plan_times.reset();
  const Context own = make_context(tuning);
  for (const Matrix<Index>& A : {banded_matrix(90, 10, own), scattered_matrix(500, own)}) {
    const Vector<Index> u = numbered(A);
    Vector<Index> expected = Vector<Index>::full(A.nrows(), 1, own);
    Vector<Index> found = expected;
    expected(accum(plus<Index>)) = mxv(A, u, kPlusMinus, kUnplanned);
    found(accum(plus<Index>)) = mxv(A, u, kPlusMinus);
    CHECK(same(found, expected));
  }
  CHECK(own.counters().kernels["spmv.plan"] >= 3);
}

TEST_CASE("a LinearOperator takes a plan, except on a repeatable context" *
          doctest::skip(backend() == BackendKind::cpu)) {
  for (const bool repeatable : {false, true}) {
    const Context own = make_context(small_tuning(), {.repeatable = repeatable});
    for (const Matrix<double>& A :
         {Matrix<double>(banded_matrix(90, 10, own)), Matrix<double>(scattered_matrix(500, own))}) {
      const Vector<double> x = apply(Vector<double>::full(A.ncols(), 1, own), row_index());
      Vector<double> expected = Vector<double>::full(A.nrows(), 0, own);
      expected(accum(plus<double>)) = mxv(A, x, plus_times<double>, kUnplanned);
      const Buffer<double> y(own, nans(A.nrows()));
      const blas::LinearOperator product(A);
      A.drop_caches();
      product.dot(blas::dense_view(x), y.span());
      CHECK(y.read() == expected.tuples().values);
    }
    CHECK(planned_products(own) == (repeatable ? 0 : 2));
  }
}

TEST_CASE("a LinearOperator's plan never takes the room for its transpose" *
          doctest::skip(backend() == BackendKind::cpu)) {
  const Matrix<double> original = banded_matrix(2000, 10);
  const auto transposes_within = [&](std::size_t limit, bool repeatable) {
    const Context own = make_context(small_tuning(), {.memory_limit = limit, .repeatable = repeatable});
    const blas::LinearOperator product(original.to(own));
    const Buffer<double> x(own, std::vector<double>(original.nrows()));
    const Buffer<double> y(own, nans(original.ncols()));
    try {
      product.transpose_dot(x.span(), y.span());
    } catch (const OutOfMemory&) {
      return false;
    }
    return true;
  };
  const std::size_t bytes = original.memory_bytes();
  for (std::size_t limit = 2 * bytes; limit < 7 * bytes; limit += bytes / 2)
    CHECK(transposes_within(limit, false) == transposes_within(limit, true));
  CHECK(transposes_within(7 * bytes, false));
}

TEST_CASE("a plan never shows a user's monoid its identity" * doctest::skip(backend() == BackendKind::cpu)) {
  const auto widen = RIG_LAMBDA((Span x, Span y) { return Span{std::min(x.low, y.low), std::max(x.high, y.high)}; });
  const auto point = RIG_LAMBDA((Index a, Index x) { return Span{static_cast<int>(a + x), static_cast<int>(a + x)}; });
  const Matrix<Index> A = scattered_matrix(500);
  check_planned<Span>(A, numbered(A), semiring(monoid(widen, Span{-1, -1}), point));
}

TEST_CASE("a sum may have the bits of the sentinel" * doctest::skip(backend() == BackendKind::cpu)) {
  Matrix<Index> A = scattered_matrix(500);
  A.set(7, 0, detail::kSentinel<Index>);
  A.set(14, 0, detail::kSentinel<Index> - 1);
  A.set(14, 1, 2);
  A.wait();
  check_planned<Index>(A, numbered(A), kPlusMinus);
}

TEST_CASE("a pushed sum may have the bits of the sentinel") {
  constexpr auto kSentinel = detail::kSentinel<Index>;
  constexpr auto kXor = semiring(bitwise_xor<Index>, first<Index>);
  const auto A = Matrix<bool>::from_pattern(3, 3, {0, 0, 1, 1, 2}, {0, 2, 0, 1, 0}, true, context());
  const auto pushed = [&](std::vector<Index> values) {
    const auto u = Vector<Index>::from_tuples(3, {0, 1, 2}, values, context());
    return Vector<Index>(vxm(u, A, kXor, {.direction = Direction::push})).tuples().values;
  };
  CHECK(pushed({kSentinel, 1, 2}) == std::vector<Index>{kSentinel ^ 3, 1, kSentinel});
  CHECK(pushed({kSentinel ^ 1, 1, 0}) == std::vector<Index>{kSentinel, 1, kSentinel ^ 1});
  CHECK(pushed({4, 1, 2}) == std::vector<Index>{7, 1, 4});
}

TEST_CASE("a plan is built once reuse repays it, and follows the matrix" *
          doctest::skip(backend() == BackendKind::cpu)) {
  detail::Tuning tuning = small_tuning();
  tuning.panel_calls = 3;
  tuning.narrow_calls = tuning.slice_calls = 1000;
  const Context own = make_context(tuning);
  Matrix<Index> A = scattered_matrix(500, own);
  const Vector<Index> u = numbered(A);
  const auto planned_in = [&](int products) {
    const std::int64_t before = planned_products(own);
    for (int k = 0; k < products; ++k) {
      CHECK(same<Index>(mxv(A, u, kPlusMinus), mxv(A, u, kPlusMinus, kUnplanned)));
    }
    return planned_products(own) - before;
  };
  CHECK(planned_in(2) == 0);
  const std::size_t unplanned_bytes = A.memory_bytes();
  CHECK(planned_in(2) == 2);
  CHECK(A.memory_bytes() > unplanned_bytes + 12 * A.nvals());

  A = apply(A, bind_second(times<Index>, 3));
  CHECK(planned_in(3) == 1);
  A.drop_caches();
  CHECK(A.memory_bytes() <= unplanned_bytes);
  CHECK(experimental::plan_mxv(A));
  CHECK(planned_in(1) == 1);
  A.erase(1, A.tuples().columns.front());
  CHECK(planned_in(3) == 0);
}

constexpr std::int64_t kLimit = 1 << 20;

/// Leaves a thousand bytes of kLimit, and the caches as they are.
detail::Array<std::byte> fill_memory(const Context& limited) {
  return detail::Device::of(limited).allocate<std::byte>(kLimit - limited.counters().bytes - 1000);
}

TEST_CASE("a plan gives way to a product that needs its room" * doctest::skip(backend() == BackendKind::cpu)) {
  const Context own = timed_context(kNarrowWins, {.memory_limit = kLimit});
  const Matrix<Index> A = banded_matrix(2000, 10, own);
  const Vector<Index> u = numbered(A);
  const auto expected = Vector<Index>(mxv(A, u, kPlusMinus)).tuples().values;
  auto ballast = fill_memory(own);
  const Vector<Index> found = mxv(A, u, kPlusMinus);
  ballast = {};
  CHECK(found.tuples().values == expected);
  CHECK(planned_products(own) == 1);
}

TEST_CASE("a repeatable context and a full memory get no plan") {
  CHECK(!experimental::plan_mxv(scattered_matrix(500, make_context(small_tuning(), {.repeatable = true}))));

  const Matrix<Index> original = scattered_matrix(500);
  const Matrix<Index> A = original.to(make_context(small_tuning(), {.memory_limit = kLimit}));
  auto ballast = fill_memory(A.context());
  CHECK(!experimental::plan_mxv(A));
  ballast = {};
  const Vector<Index> found = mxv(A, numbered(A), kPlusMinus);
  CHECK(same<Index>(found, mxv(original, numbered(original), kPlusMinus)));
}

}  // namespace
}  // namespace rig::test
