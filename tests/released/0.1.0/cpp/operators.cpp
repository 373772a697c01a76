// Every built-in operator, monoid and semiring, and the rules of arithmetic.
#include <limits>

#include "expect.hpp"

#define EXPECT_UNARY(op, entries) EXPECT_VECTOR(entries, apply(vector("-2 0 1"), op))
#define EXPECT_BINARY(op, entries) EXPECT_VECTOR(entries, ewise_mult(vector("6 0 3 0"), vector("3 5 3 0"), op))
#define EXPECT_SELECTS(op, entries) EXPECT_MATRIX(entries, select(matrix("1 2; 3 4"), op))
#define EXPECT_MONOID(op, sum, identity) \
  EXPECT(reduce(vector("6 . 3"), op) == (sum) && reduce(Vector<int>(1), op) == (identity))
#define EXPECT_RING(ring, entries) EXPECT_VECTOR(entries, mxv(matrix("2 5 .; . 0 .; . . 1"), vector("4 3 ."), ring))

namespace released {
namespace {

void unary_and_binary() {
  EXPECT_UNARY(rig::identity<int>, "-2 0 1");
  EXPECT_UNARY(rig::one<int>, "1 1 1");
  EXPECT_UNARY(rig::negate<int>, "2 0 -1");
  EXPECT_UNARY(rig::reciprocal<double>, "-0.5 inf 1");
  EXPECT_UNARY(rig::abs<int>, "2 0 1");
  EXPECT_UNARY(rig::logical_not<int>, "0 1 0");
  EXPECT_UNARY(rig::bitwise_not<int>, "1 -1 -2");
  EXPECT_UNARY(rig::bind_first(rig::minus<int>, 10), "12 10 9");
  EXPECT_UNARY(rig::bind_second(rig::minus<int>, 10), "-12 -10 -9");

  EXPECT_BINARY(rig::first<int>, "6 0 3 0");
  EXPECT_BINARY(rig::second<int>, "3 5 3 0");
  EXPECT_BINARY(rig::pair<int>, "1 1 1 1");
  EXPECT_BINARY(rig::plus<int>, "9 5 6 0");
  EXPECT_BINARY(rig::minus<int>, "3 -5 0 0");
  EXPECT_BINARY(rig::times<int>, "18 0 9 0");
  EXPECT_BINARY(rig::divide<int>, "2 0 1 0");
  EXPECT_BINARY(rig::min<int>, "3 0 3 0");
  EXPECT_BINARY(rig::max<int>, "6 5 3 0");
  EXPECT_BINARY(rig::logical_or<int>, "1 1 1 0");
  EXPECT_BINARY(rig::logical_and<int>, "1 0 1 0");
  EXPECT_BINARY(rig::logical_xor<int>, "0 1 0 0");
  EXPECT_BINARY(rig::logical_xnor<int>, "1 0 1 1");
  EXPECT_BINARY(rig::bitwise_or<int>, "7 5 3 0");
  EXPECT_BINARY(rig::bitwise_and<int>, "2 0 3 0");
  EXPECT_BINARY(rig::bitwise_xor<int>, "5 5 0 0");
  EXPECT_BINARY(rig::bitwise_xnor<int>, "-6 -6 -1 -1");
  EXPECT_BINARY(rig::equal<int>, "0 0 1 1");
  EXPECT_BINARY(rig::not_equal<int>, "1 1 0 0");
  EXPECT_BINARY(rig::less<int>, "0 1 0 0");
  EXPECT_BINARY(rig::less_equal<int>, "0 1 1 1");
  EXPECT_BINARY(rig::greater<int>, "1 0 0 0");
  EXPECT_BINARY(rig::greater_equal<int>, "1 0 1 1");
}

void by_position() {
  EXPECT_SELECTS(rig::tril(), "1 .; 3 4");
  EXPECT_SELECTS(rig::tril(-1), ". .; 3 .");
  EXPECT_SELECTS(rig::triu(), "1 2; . 4");
  EXPECT_SELECTS(rig::diag(1), ". 2; . .");
  EXPECT_SELECTS(rig::offdiag(), ". 2; 3 .");
  EXPECT_SELECTS(rig::row_le(0), "1 2; . .");
  EXPECT_SELECTS(rig::row_gt(0), ". .; 3 4");
  EXPECT_SELECTS(rig::column_le(0), "1 .; 3 .");
  EXPECT_SELECTS(rig::column_gt(0), ". 2; . 4");
  const Matrix<int> A = matrix("1 2; 3 .");
  EXPECT_MATRIX("5 5; 6 .", apply(A, rig::row_index<int>(5)));
  EXPECT_MATRIX("0 1; 0 .", apply(A, rig::column_index()));
  EXPECT_MATRIX("5 6; 4 .", apply(A, rig::diag_index<int>(5)));

  const Matrix<int> left = matrix(". . .; . . 1");
  const Matrix<int> right = matrix(".; .; 1");
  EXPECT_MATRIX(".; 1", mxm(left, right, semiring(rig::plus<int>, rig::firsti<int>)));
  EXPECT_MATRIX(".; 2", mxm(left, right, semiring(rig::plus<int>, rig::firstj<int>)));
  EXPECT_MATRIX(".; 2", mxm(left, right, semiring(rig::plus<int>, rig::secondi<int>)));
  EXPECT_MATRIX(".; 0", mxm(left, right, semiring(rig::plus<int>, rig::secondj<int>)));
}

void monoids() {
  EXPECT_MONOID(rig::plus<int>, 9, 0);
  EXPECT_MONOID(rig::times<int>, 18, 1);
  EXPECT_MONOID(rig::min<int>, 3, std::numeric_limits<int>::max());
  EXPECT_MONOID(rig::max<float>, 6, -std::numeric_limits<float>::infinity());
  EXPECT_MONOID(rig::logical_or<bool>, 1, 0);
  EXPECT_MONOID(rig::logical_and<bool>, 1, 1);
  EXPECT_MONOID(rig::logical_xor<bool>, 0, 0);
  EXPECT_MONOID(rig::logical_xnor<bool>, 1, 1);
  EXPECT_MONOID(rig::bitwise_or<std::uint8_t>, 7, 0);
  EXPECT_MONOID(rig::bitwise_and<std::uint8_t>, 2, 255);
  EXPECT_MONOID(rig::bitwise_xor<std::uint8_t>, 5, 0);
  EXPECT_MONOID(rig::bitwise_xnor<std::uint8_t>, 250, 255);
  EXPECT_MONOID(rig::monoid(rig::max<int>, -1), 6, -1);
  EXPECT_MONOID(rig::monoid(rig::min<int>, 100, 0), 3, 100);
  const int either = reduce(vector("6 . 3"), rig::any<int>);
  EXPECT(either == 6 || either == 3);
}

void semirings() {
  EXPECT_RING(rig::plus_times<int>, "23 0 .");
  EXPECT_RING(rig::plus_min<int>, "5 0 .");
  EXPECT_RING(rig::plus_first<int>, "7 0 .");
  EXPECT_RING(rig::plus_second<int>, "7 3 .");
  EXPECT_RING(rig::plus_pair<int>, "2 1 .");
  EXPECT_RING(rig::min_plus<int>, "6 3 .");
  EXPECT_RING(rig::min_times<int>, "8 0 .");
  EXPECT_RING(rig::min_max<int>, "4 3 .");
  EXPECT_RING(rig::min_first<int>, "2 0 .");
  EXPECT_RING(rig::min_second<int>, "3 3 .");
  EXPECT_RING(rig::min_secondi<int>, "0 1 .");
  EXPECT_RING(rig::max_plus<int>, "8 3 .");
  EXPECT_RING(rig::max_times<int>, "15 0 .");
  EXPECT_RING(rig::max_min<int>, "3 0 .");
  EXPECT_RING(rig::max_first<int>, "5 0 .");
  EXPECT_RING(rig::max_second<int>, "4 3 .");
  EXPECT_RING(rig::any_pair<int>, "1 1 .");
  EXPECT_RING(rig::or_and<bool>, "1 0 .");
  EXPECT_RING(rig::and_or<bool>, "1 1 .");
  EXPECT_RING(rig::xor_and<bool>, "0 0 .");
  EXPECT_RING(rig::xnor_or<bool>, "1 1 .");
  EXPECT_VECTOR("5", mxv(matrix("2 5"), vector(". 3"), rig::any_first<int>));
  EXPECT_VECTOR("3", mxv(matrix("2 5"), vector(". 3"), rig::any_second<int>));
  EXPECT_VECTOR("1", mxv(matrix("2 5"), vector(". 3"), rig::any_secondi<int>));
}

void arithmetic() {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_VECTOR("-56", ewise_mult(vector("100"), vector("100"), rig::plus<std::int8_t>));
  EXPECT_VECTOR("127 -128 0 -128 -3",
                ewise_mult(vector("5 -5 0 -128 -7"), vector("0 0 0 -1 2"), rig::divide<std::int8_t>));
  const auto reals = Vector<double>::from_tuples(4, rig::all, {-1.9, 1e9, nan, 0.5});
  EXPECT_VECTOR("-1 127 0 0", Vector<std::int8_t>(reals));
  EXPECT_VECTOR("1 1 1 1", Vector<bool>(reals));
  EXPECT(reduce(reals, rig::min<double>) == -1.9 && reduce(reals, rig::max<double>) == 1e9);
  EXPECT_BINARY(rig::plus<bool>, "1 1 1 0");
  EXPECT_BINARY(rig::minus<bool>, "0 1 0 0");
}

}  // namespace

void check_operators() {
  unary_and_binary();
  by_position();
  monoids();
  semirings();
  arithmetic();
}

}  // namespace released
