// Sums of many floats on the CPU. One term after another, each of these would be wrong in its third or fourth digit.
#include <cmath>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr Index kTerms = 100003;
constexpr float kTerm = 0.1F;

bool on_cpu() { return backend() == BackendKind::cpu; }

void check_sum(std::optional<float> sum, Index terms = kTerms) {
  const double exact = static_cast<double>(terms) * kTerm;
  CHECK(std::abs(sum.value_or(0) - exact) < 1e-6 * exact);
}

/// kTerms entries in its first row, and none in its second, so that it stays sparse.
Matrix<float> long_row(float value) {
  auto A = Matrix<float>::from_pattern(2, kTerms + 1, std::vector<Index>(kTerms), slice(0, kTerms), value,
                                       untuned_context());
  experimental::pin_layout(A, experimental::Layout::sparse);
  return A;
}

TEST_SUITE("long sums" * doctest::skip(!on_cpu())) {
  TEST_CASE("long sums: reductions") {
    const Matrix<float> A = long_row(kTerm);
    check_sum(reduce(A, plus<float>));
    check_sum(Vector<float>(reduce_rows(A, plus<float>)).get(0));
    check_sum(Vector<float>(reduce_columns(Matrix<float>(transposed(A)), plus<float>)).get(0));
    const auto terms = Vector<float>::full(kTerms, kTerm, A.context());
    check_sum(Vector<float>(scatter(terms, std::vector<Index>(kTerms), 1, plus<float>)).get(0));
    const auto ones = Matrix<float>::full(1, 20000000, 1, A.context());
    CHECK(Vector<float>(reduce_rows(ones, plus<float>)).get(0) == 2e7F);
  }

  TEST_CASE("long sums: mxv gives the same bits by every route") {
    const Matrix<float> A = long_row(kTerm);
    auto u = Vector<float>::full(kTerms + 1, 1, A.context());
    const auto sum = [&](Direction direction) {
      return Vector<float>(mxv(A, u, plus_times<float>, {.direction = direction})).get(0);
    };
    const std::optional<float> plain = sum(Direction::pull);
    check_sum(plain);
    u.erase(kTerms);
    CHECK(sum(Direction::pull) == plain);
    CHECK(sum(Direction::push) == plain);
  }

  TEST_CASE("long sums: mxm") {
    const Matrix<float> A = long_row(kTerm);
    const Matrix<float> B = transposed(long_row(1));
    const auto corner = Matrix<bool>::from_pattern(2, 2, {0}, {0}, true, A.context());
    const auto masked = [&](const Matrix<float>& left, const Matrix<float>& right, Method method) {
      Matrix<float> C(2, 2, A.context());
      C(structure(corner)) = mxm(left, right, plus_times<float>, {.method = method});
      return C.get(0, 0);
    };
    check_sum(masked(A, B, Method::dot));
    check_sum(masked(A, B, Method::saxpy));
    const auto wide = Matrix<float>::full(2, kTerms + 1, kTerm, A.context());
    const auto tall = Matrix<float>::full(kTerms + 1, 2, 1, A.context());
    check_sum(Matrix<float>(mxm(A, B, plus_times<float>)).get(0, 0));
    check_sum(Matrix<float>(mxm(A, tall, plus_times<float>)).get(0, 1));
    check_sum(Matrix<float>(mxm(wide, B, plus_times<float>)).get(1, 0));
    check_sum(Matrix<float>(mxm(wide, tall, plus_times<float>)).get(1, 1), kTerms + 1);
    check_sum(masked(wide, tall, Method::automatic), kTerms + 1);
  }

  TEST_CASE("long sums: no term is lost or taken twice at the end of a block") {
    for (const Index terms : {1, 31, 32, 33, 64, 65, 96, 97, 225, 1024, 1025}) {
      CAPTURE(terms);
      const auto A = Matrix<float>::from_pattern(3, terms, std::vector<Index>(terms, 1), slice(0, terms), 1, context());
      const Vector<float> u = apply(Vector<bool>::full(terms, true, context()), row_index(1));
      const auto wanted = static_cast<float>(terms * (terms + 1)) / 2;
      for (const Direction direction : {Direction::pull, Direction::push})
        CHECK(Vector<float>(mxv(A, u, plus_times<float>, {.direction = direction})).get(1) == wanted);
      CHECK(reduce(u, plus<float>) == wanted);
    }
  }

  TEST_CASE("long sums: pagerank in float on a star") {
    constexpr Index kLeaves = 50000;
    const auto out = Matrix<bool>::from_pattern(kLeaves + 1, kLeaves + 1, std::vector<Index>(kLeaves),
                                                slice(1, kLeaves + 1), true, untuned_context());
    const auto result = pagerank<float>(Matrix<bool>(ewise_add(out, transposed(out), pair<bool>)),
                                        {.tolerance = 1e-5, .iterations = 100});
    CHECK(result.converged);
    CHECK(std::abs(result.scores.get(0).value_or(0) - 0.85 / 1.85) < 1e-5);
  }
}

TEST_CASE("long sums: repeats in build are added accurately, and by other operators from left to right") {
  const Index terms = backend() == BackendKind::emulator ? 5000 : kTerms;
  const std::vector<Index> same(terms);
  check_sum(Vector<float>::from_tuples(1, same, std::vector(terms, kTerm), plus<float>, context()).get(0), terms);
  CHECK(Vector<float>::from_tuples(1, same, std::vector(terms, 1.0F), minus<float>, context()).get(0) ==
        static_cast<float>(2 - terms));
}

}  // namespace
}  // namespace rig::test
