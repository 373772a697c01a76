// The public names of the operators, the edge cases of their arithmetic, and complex numbers.
#include <climits>
#include <complex>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

TEST_CASE("each name stands for its operator") {
  const auto on_6_and_3 = [](const auto&... op) { return std::vector<int>{op(6, 3)...}; };
  CHECK(on_6_and_3(first<int>, second<int>, pair<int>, plus<int>, minus<int>, times<int>, divide<int>, min<int>,
                   max<int>) == std::vector{6, 3, 1, 9, 3, 18, 2, 3, 6});
  CHECK(on_6_and_3(bitwise_or<int>, bitwise_and<int>, bitwise_xor<int>, bitwise_xnor<int>) == std::vector{7, 2, 5, -6});
  const auto truth_tables = [](const auto&... op) {
    return std::vector<int>{op(0, 0) * 1000 + op(0, 2) * 100 + op(2, 0) * 10 + op(2, 2)...};
  };
  CHECK(truth_tables(logical_or<int>, logical_and<int>, logical_xor<int>, logical_xnor<int>) ==
        std::vector{111, 1, 110, 1001});
  CHECK(truth_tables(equal<int>, not_equal<int>, less<int>, less_equal<int>, greater<int>, greater_equal<int>) ==
        std::vector{1001, 110, 100, 1101, 10, 1011});
  const auto on_minus_4 = [](const auto&... op) { return std::vector<int>{op(-4)...}; };
  CHECK(on_minus_4(identity<int>, one<int>, negate<int>, reciprocal<int>, abs<int>, logical_not<int>,
                   bitwise_not<int>) == std::vector{-4, 1, 4, 0, 4, 0, 3});
}

TEST_CASE("each semiring is named for its monoid and its multiply") {
  const auto is = []<class Add, class Multiply, class Ring>(const Ring& /*ring*/, const Add& /*add*/,
                                                            const Multiply& /*multiply*/) {
    return std::is_same_v<Ring, decltype(semiring(Add{}, Multiply{}))>;
  };
  using T = float;
  CHECK((is(plus_times<T>, plus<T>, times<T>) && is(plus_min<T>, plus<T>, min<T>) &&
         is(plus_first<T>, plus<T>, first<T>) && is(plus_second<T>, plus<T>, second<T>) &&
         is(plus_pair<T>, plus<T>, pair<T>)));
  CHECK((is(min_plus<T>, min<T>, plus<T>) && is(min_times<T>, min<T>, times<T>) && is(min_max<T>, min<T>, max<T>) &&
         is(min_first<T>, min<T>, first<T>) && is(min_second<T>, min<T>, second<T>) &&
         is(min_secondi<T>, min<T>, secondi<T>)));
  CHECK((is(max_plus<T>, max<T>, plus<T>) && is(max_times<T>, max<T>, times<T>) && is(max_min<T>, max<T>, min<T>) &&
         is(max_first<T>, max<T>, first<T>) && is(max_second<T>, max<T>, second<T>)));
  CHECK((is(any_pair<T>, any<T>, pair<T>) && is(any_first<T>, any<T>, first<T>) &&
         is(any_second<T>, any<T>, second<T>) && is(any_secondi<T>, any<T>, secondi<T>)));
  CHECK((is(or_and<bool>, logical_or<bool>, logical_and<bool>) &&
         is(and_or<bool>, logical_and<bool>, logical_or<bool>) &&
         is(xor_and<bool>, logical_xor<bool>, logical_and<bool>) &&
         is(xnor_or<bool>, logical_xnor<bool>, logical_or<bool>)));
}

TEST_CASE("reals saturate into integers and integers wrap") {
  const Setting s;
  const auto reals = s.vector("nan inf -inf 1e30 300 -300 -2.9 -0.5");
  CHECK(text(Vector<std::int8_t>(reals)) == "0 127 -128 127 127 -128 -2 0");
  CHECK(text(Vector<std::uint8_t>(reals)) == "0 255 0 255 255 0 0 0");
  CHECK(text(Vector<std::int32_t>(reals)) == "0 2147483647 -2147483648 2147483647 300 -300 -2 0");
  CHECK(text(Vector<std::uint32_t>(reals)) == "0 4294967295 0 4294967295 300 0 0 0");
  CHECK(text(Vector<bool>(reals)) == "1 1 1 1 1 1 1 1");
  CHECK(Vector<Index>(s.vector("0x1p63")).get(0) == INT64_MAX);
  CHECK(Vector<std::int32_t>(s.vector<float>("0x1p31")).get(0) == INT32_MAX);
  CHECK(text(Vector<float>(s.vector("1e300"))) == "inf");
  CHECK(text(Vector<bool>(s.vector("-0.0"))) == "0");
  const auto integers = s.vector<int>("300 -1 256");
  CHECK(text(Vector<std::int8_t>(integers)) == "44 -1 0");
  CHECK(text(Vector<std::uint8_t>(integers)) == "44 255 0");
  CHECK(text(Vector<bool>(integers)) == "1 1 1");
}

TEST_CASE("integer arithmetic is defined for every operand") {
  const Setting s;
  CHECK(text(ewise_mult(s.vector<int>("7 -7 0 -2147483648 -7"), s.vector<int>("0 0 0 -1 2"), divide<int>)) ==
        "2147483647 -2147483648 0 -2147483648 -3");
  CHECK(reciprocal<int>(0) == INT_MAX);
  CHECK(plus<int>(INT_MAX, 1) == INT_MIN);
  CHECK(times<int>(65536, 65536) == 0);
  CHECK(times<std::uint16_t>(65535, 65535) == 1);
  CHECK(abs<int>(INT_MIN) == INT_MIN);
  CHECK(negate<int>(INT_MIN) == INT_MIN);
  CHECK_FALSE(minus<bool>(true, true));
  CHECK(divide<bool>(true, false));
  CHECK(negate<bool>(true));
  CHECK(reciprocal<bool>(false));
}

RIG_STRUCT(AnyComplexOperator,
  template <class T>
  T operator()(T x, T y, int which) const {
    namespace op = rig::detail;
    const T results[] = {op::Plus<T>{}(x, y), op::Minus<T>{}(x, y), op::Times<T>{}(x, y), op::Divide<T>{}(x, y),
                         op::Pair<T>{}(x, y), op::cast<T>(op::Equal<T>{}(x, y)), op::cast<T>(op::NotEqual<T>{}(x, y)),
                         op::Negate<T>{}(x), op::Reciprocal<T>{}(y), op::cast<T>(op::Abs<T>{}(x))};
    return results[which];
  }
);

TEST_CASE_TEMPLATE("complex operators agree with std::complex of", Part, float, double) {
  using Standard = std::complex<Part>;
  const std::vector<Complex<Part>> left{{3, 4}, {0, 0}, {1, -2}, {-5, 0}, {1, 2}, {1e30F, 1e30F}};
  const std::vector<Complex<Part>> right{{1, 2}, {2, 1}, {1, -2}, {0, 2}, {4, 0}, {2, 2}};
  const auto u = Vector<Complex<Part>>::from_tuples(6, all, left, context());
  const auto v = Vector<Complex<Part>>::from_tuples(6, all, right, context());
  for (int which = 0; which < 10; ++which) {
    const auto results =
        Vector<Complex<Part>>(apply(u, v, Scalar<int>(which, context()), AnyComplexOperator{})).tuples().values;
    for (std::size_t k = 0; k < left.size(); ++k) {
      const Standard x{left[k].real, left[k].imag};
      const Standard y{right[k].real, right[k].imag};
      const Standard expected =
          std::array<Standard, 10>{x + y, x - y, x * y, x / y, 1, x == y, x != y, -x, Part{1} / y, std::abs(x)}.at(
              which);
      INFO("operator ", which, " on pair ", k);
      CHECK(std::abs(Standard{results.at(k).real, results.at(k).imag} - expected) <=
            4 * std::numeric_limits<Part>::epsilon() * std::abs(expected));
    }
  }
}

TEST_CASE("complex values in casts and masks and products") {
  using Z = Complex<double>;
  const Setting s;
  const auto u = Vector<Z>::from_tuples(3, all, {Z{2.5, 1}, Z{0, 3}, Z{0, 0}}, s.context);
  CHECK(text(Vector<int>(u)) == "2 0 0");
  CHECK(text(Vector<bool>(u)) == "1 1 0");
  CHECK(Vector<Complex<float>>(u).get(0) == Complex<float>{2.5, 1});
  CHECK(Vector<Z>(s.vector<int>("-4")).get(0) == Z{-4, 0});
  auto w = s.vector(". . .");
  w(values(u)) = 1;
  CHECK(text(w) == "1 1 .");
  CHECK(reduce(u, plus<Z>) == Z{2.5, 4});
  const auto A = Matrix<Z>::from_tuples(1, 3, {0, 0}, {0, 1}, {Z{0, 2}, Z{1, 1}}, s.context);
  for (const Direction direction : {Direction::push, Direction::pull})
    CHECK(Vector<Z>(mxv(A, u, plus_times<Z>, {.direction = direction})).get(0) == Z{-5, 8});
}

}  // namespace
}  // namespace rig::test
