// The element-wise operations, apply, select and the reductions, by example.
#include <climits>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

TEST_CASE("ewise_add passes lone entries through") {
  in_every_setting([](const Setting& s) {
    CHECK(text(ewise_add(s.vector("5 5 . ."), s.vector("5 . 3 ."), minus<double>)) == "0 5 3 .");
    CHECK(text(Vector<double>(ewise_add(s.vector("5 5 . 0 ."), s.vector("3 . 3 . 0"), less<double>))) == "0 1 1 0 0");
    CHECK(text(Vector<double>(ewise_add(s.vector("1.5 1.5 ."), s.vector("2.5 . 2.5"), plus<int>))) == "3 1 2");
    CHECK(text(ewise_add(s.vector("5 5 ."), s.vector("3 . 3"), pair<Index>)) == "1 5 3");
    CHECK(text(ewise_add(s.vector("5"), s.vector("3"), plus_times<double>)) == "8");
    CHECK(text(ewise_mult(s.vector("5"), s.vector("3"), plus_times<double>)) == "15");
  });
}

TEST_CASE("ewise_union applies its operator everywhere") {
  in_every_setting([](const Setting& s) {
    CHECK(text(ewise_union(s.vector("5 5 . ."), 100, s.vector("5 . 3 ."), 1, minus<double>)) == "0 4 97 .");
    CHECK(text(ewise_union(s.vector("5 5 ."), 0, s.vector("3 . 3"), 0, less<double>)) == "0 0 1");
  });
}

TEST_CASE("an empty Scalar is no default and no bound operand") {
  const Setting s;
  const Scalar<double> empty(s.context);
  auto w = s.vector("1 . 3");
  CHECK_THROWS_AS(w = ewise_union(w, empty, w, 1, minus<double>), InvalidValue);
  CHECK_THROWS_AS(w = apply(w, bind_first(minus<double>, empty)), InvalidValue);
  CHECK_THROWS_AS(w = select(w, bind_second(less<double>, empty)), InvalidValue);
  CHECK(text(w) == "1 . 3");
}

TEST_CASE("select by position and by value") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix("1 2 3; 4 5 6; 7 8 9");
    CHECK(text(select(A, tril(-1))) == ". . .; 4 . .; 7 8 .");
    CHECK(text(select(transposed(A), tril(-1))) == ". . .; 2 . .; 3 6 .");
    CHECK(text(select(A, triu(-1))) == "1 2 3; 4 5 6; . 8 9");
    CHECK(text(select(A, diag(1))) == ". 2 .; . . 6; . . .");
    CHECK(text(select(A, offdiag(1))) == "1 . 3; 4 5 .; 7 8 9");
    CHECK(text(select(A, column_gt(1))) == ". . 3; . . 6; . . 9");
    CHECK(text(select(A, column_le(0))) == "1 . .; 4 . .; 7 . .");
    CHECK(text(select(A, row_le(-1))) == ". . .; . . .; . . .");
    CHECK(text(select(A, tril(-5))) == ". . .; . . .; . . .");
    CHECK(text(select(A, tril(5))) == text(A));
    CHECK(text(select(A, tril(INT64_MAX))) == text(A));
    CHECK(text(select(A, triu(INT64_MIN))) == text(A));
    CHECK(text(select(s.vector("nan -0.0 0 1"), bind_second(not_equal<double>, 0))) == "nan . . 1");
    CHECK(text(select(s.vector<int>("0 1 2"), bind_second(greater_equal<double>, 1.5))) == ". . 2");
  });
}

TEST_CASE("apply by position and with a bound operand") {
  in_every_setting([](const Setting& s) {
    CHECK(text(apply(s.vector("9 . 9"), row_index(10))) == "10 . 12");
    CHECK(text(apply(s.vector("9 . 9"), column_index(10))) == "10 . 10");
    const auto B = s.matrix("1 2; . 4");
    CHECK(text(apply(B, diag_index(10))) == "10 11; . 10");
    CHECK(text(apply(transposed(B), bind_first(minus<Index>, 10))) == "9 .; 8 6");
    CHECK(text(apply(B, bind_first(minus<Index>, 10))) == "9 8; . 6");
    CHECK(text(Matrix<double>(rig::transposed(transposed(B)))) == "1 2; . 4");
  });
}

TEST_CASE("apply of several operands needs one structure") {
  const auto blend = RIG_LAMBDA((double x, double y, double z) { return 100 * x + 10 * y + z; });
  in_every_setting([&](const Setting& s) {
    const auto u = s.vector("1 . 2 3");
    const Setting other{s.context, Form::unsorted};
    CHECK(text(apply(u, other.vector<int>("4 . 5 6"), s.vector("7 . 8 9"), blend)) == "147 . 258 369");
    CHECK(text(apply(Scalar<double>(5, s.context), u, u, blend, Descriptor{})) == "511 . 522 533");
    CHECK_THROWS_AS(text(apply(u, u, s.vector("1 2 . 3"), blend)), InvalidValue);
    CHECK_THROWS_AS(text(apply(u, u, s.vector("1 2 3 4"), blend)), InvalidValue);
    const auto A = s.matrix("1 2; 3 .");
    CHECK(text(apply(A, transposed(A), A, blend)) == "111 232; 323 .");
  });
}

TEST_CASE("reducing nothing gives the identity or an empty Scalar") {
  in_every_setting([](const Setting& s) {
    const auto empty = s.vector(". .");
    CHECK(reduce(empty, plus<double>) == 0);
    CHECK(reduce(empty, times<double>) == 1);
    CHECK(reduce(empty, min<double>) == std::numeric_limits<double>::infinity());
    CHECK(reduce(empty, max<double>) == -std::numeric_limits<double>::infinity());
    CHECK(reduce(empty, min<int>) == INT_MAX);
    CHECK(reduce(empty, logical_and<bool>));

    Scalar<double> total(9, s.context);
    total(accum(times<double>)) = reduce_to_scalar(empty, plus<double>);
    CHECK(total.get() == 9);
    total(accum(times<double>)) = reduce_to_scalar(s.vector("1 2"), plus<double>);
    CHECK(total.get() == 27);
    total = reduce_to_scalar(empty, plus<double>);
    CHECK_FALSE(total.get().has_value());
  });
}

TEST_CASE("the monoid decides a reduction's type and when it stops") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix<Index>("1 -1; . .; 2 3");
    CHECK(text(reduce_rows(A, plus<Index>)) == "0 . 5");
    CHECK(text(reduce_rows(transposed(A), plus<Index>)) == "3 2");
    CHECK(text(reduce_columns(A, plus<Index>)) == "3 2");
    CHECK(reduce(s.vector<std::int8_t>("100 100"), plus<std::int8_t>) == -56);
    CHECK(reduce(s.vector<std::int8_t>("100 100"), plus<Index>) == 200);
    CHECK(std::isnan(reduce(s.vector("0 inf"), times<double>)));
    CHECK(reduce(s.vector("nan 2 nan"), min<double>) == 2);
    CHECK(reduce(s.vector("nan 2 nan"), max<double>) == 2);
    CHECK(std::isnan(reduce(s.vector("nan nan"), min<double>)));
  });
}

TEST_CASE("sort_order is stable and puts NaN last") {
  in_every_setting([](const Setting& s) {
    CHECK(text(sort_order(s.vector("nan 0 . -inf -0.0 inf -nan 0 -1"))) == "3 8 1 4 7 5 0 6");
    CHECK(text(sort_order(s.vector<float>("2 -1 . 0.5"))) == "1 3 0");
    CHECK(text(sort_order(s.vector<std::uint64_t>("1e19 3 1e18"))) == "1 2 0");
    CHECK(text(sort_order(s.vector<bool>("1 0 1 0"))) == "1 3 0 2");
  });
}

}  // namespace
}  // namespace rig::test
