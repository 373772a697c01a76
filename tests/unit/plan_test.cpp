// The SpMV plan: when it is built, and that it gives what the matrix itself gives.
#include "graphblas/runtime/device.hpp"
#include "kernels/sentinel.hpp"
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

std::int64_t planned_products(const Context& on) { return on.counters().kernels["spmv.panels"]; }

template <class T>
bool same(const Vector<T>& u, const Vector<T>& v) {
  const auto x = u.tuples();
  const auto y = v.tuples();
  return x.indices == y.indices && std::ranges::equal(x.values, y.values, detail::has_same_bytes<T>);
}

template <class T, class Ring>
void check_planned(const Matrix<Index>& A, const Vector<Index>& u, const Ring& ring, const Mask& mask = {}) {
  Vector<T> expected(A.nrows(), A.context());
  Vector<T> found = expected;
  const std::int64_t before = planned_products(A.context());
  expected(mask) = mxv(A, u, ring, kUnplanned);
  found(mask) = mxv(A, u, ring, kPull);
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
  tuning.plan_calls = 3;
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

TEST_CASE("a matrix with locality, a repeatable context and a full memory get no plan") {
  const Matrix<bool> mesh = experimental::generate_graph("mesh:5", context());
  CHECK(!experimental::plan_mxv<float>(mesh));
  CHECK(!experimental::plan_mxv(scattered_matrix(500, make_context(small_tuning(), {.repeatable = true}))));

  const Matrix<Index> original = scattered_matrix(500);
  const Matrix<Index> A = original.to(make_context(small_tuning(), {.memory_limit = 2 * original.memory_bytes()}));
  CHECK(!experimental::plan_mxv(A));
  CHECK(same<Index>(mxv(A, numbered(A), kPlusMinus), mxv(original, numbered(original), kPlusMinus)));
}

}  // namespace
}  // namespace rig::test
