// mxv, vxm, masked mxm and kronecker, by example.
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

TEST_CASE("in vxm the vector is the first operand") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix<Index>("1 2; . 4");
    const auto u = s.vector<Index>("10 20");
    for (const Direction direction : {Direction::automatic, Direction::push, Direction::pull}) {
      CHECK(text(vxm(u, A, kPlusMinus, {.direction = direction})) == "9 24");
      CHECK(text(vxm(u, transposed(A), kPlusMinus, {.direction = direction})) == "27 16");
      CHECK(text(mxv(A, u, kPlusMinus, {.direction = direction})) == "-27 -16");
      CHECK(text(mxv(transposed(A), u, kPlusMinus, {.direction = direction})) == "-9 -24");
    }
  });
}

TEST_CASE("a stored zero is a term and a missing entry is none") {
  in_every_setting([](const Setting& s) {
    CHECK(text(mxv(s.matrix("1 -1; 0 .; . ."), s.vector("1 1"), plus_times<double>)) == "0 0 .");
    CHECK(text(mxv(s.matrix<bool>("0"), s.vector<bool>("1"), or_and<bool>)) == "0");
    CHECK(text(mxv(s.matrix("0 1; . 1"), s.vector("inf 1"), plus_times<double>)) == "nan 1");
    CHECK(text(mxv(s.matrix("0 0"), s.vector("0 5"), plus_pair<Index>)) == "2");
  });
}

TEST_CASE("integer min-plus wraps and any gives one of the terms") {
  in_every_setting([](const Setting& s) {
    CHECK(text(mxv(s.matrix<int>("1"), s.vector<int>("2147483647"), min_plus<int>)) == "-2147483648");
    const std::string term = text(mxv(s.matrix("1 2 3"), s.vector("1 1 1"), any_first<double>));
    CHECK((term == "1" || term == "2" || term == "3"));
  });
}

/// What the operator gives for the one term at (1, 2, 3) in mxm, mxv and vxm, and for the entry (1, 2) in ewise_mult.
template <class Op>
std::string positions_seen(const Context& context, const Op& op) {
  const auto A = Matrix<bool>::from_pattern(5, 5, {1}, {2}, true, context);
  const auto Bt = Matrix<bool>::from_pattern(5, 5, {3}, {2}, true, context);
  const auto u = Vector<bool>::from_pattern(5, {2}, true, context);
  const auto ring = semiring(min<Index>, op);
  auto C = Matrix<Index>::from_pattern(5, 5, {1}, {3}, -1, context);
  C(structure(C)) = mxm(A, transposed(Bt), ring);
  const Vector<Index> column = mxv(A, u, ring, {.direction = Direction::pull});
  const Vector<Index> row = vxm(u, transposed(Bt), ring, {.direction = Direction::pull});
  const Matrix<Index> both = ewise_mult(A, A, op);
  std::string seen;
  for (const auto entry : {C.get(1, 3), column.get(1), row.get(3), both.get(1, 2)})
    seen += std::to_string(entry.value_or(9));
  return seen;
}

TEST_CASE("positional operators see the indices after transposition") {
  for (const Context& where : {context(), hypersparse_context()}) {
    CHECK(positions_seen(where, firsti<Index>) == "1101");
    CHECK(positions_seen(where, firstj<Index>) == "2222");
    CHECK(positions_seen(where, secondi<Index>) == "2221");
    CHECK(positions_seen(where, secondj<Index>) == "3032");
  }
}

TEST_CASE("kronecker lets its first operand choose the block") {
  in_every_setting([](const Setting& s) {
    CHECK(text(kronecker(s.matrix("10 20"), s.matrix("1 .; . 2"), minus<double>)) == "9 . 19 .; . 8 . 18");
    CHECK(text(kronecker(s.matrix("5"), s.matrix("3"), plus_times<double>)) == "15");
    CHECK(text(kronecker(s.matrix("1 1"), s.matrix("1 1"), firstj<Index>)) == "0 0 1 1");
  });
}

TEST_CASE("kronecker under a mask costs what the mask has") {
  const Context small = make_context({}, {.memory_limit = 64 << 20});
  const auto ones = Matrix<double>::full(1000, 1000, 1, small);
  auto C = Matrix<double>::from_pattern(1'000'000, 1'000'000, {0, 999'999}, {5, 999'999}, 7, small);
  C(structure(C)) = kronecker(ones, ones, times<double>);
  CHECK(text(C) == "(0,5)=1 (999999,999999)=1");
  CHECK_THROWS_AS(C = kronecker(ones, ones, times<double>), OutOfMemory);
  CHECK(text(C) == "(0,5)=1 (999999,999999)=1");

  const auto column = Matrix<double>::full(46341, 1, 1, small);
  CHECK_THROWS_AS(C = kronecker(column, transposed(column), times<double>), OutOfMemory);
  CHECK(Matrix<double>::full(46341, 46341, 1, small).nvals() == 2'147'488'281);
}

TEST_CASE("products with a dimension of zero") {
  in_every_setting([](const Setting& s) {
    Matrix<double> none(0, 0, s.context);
    none(structure(none)) = mxm(none, none, plus_times<double>);
    CHECK(none.nvals() == 0);
    const Matrix<double> thin(2, 0, s.context);
    auto C = s.matrix("4 .; . 6");
    C(structure(C), accum(plus<double>)) = mxm(thin, transposed(thin), plus_times<double>);
    CHECK(text(C) == "4 .; . 6");
    C(structure(C)) = mxm(thin, transposed(thin), plus_times<double>);
    CHECK(text(C) == ". .; . .");
    CHECK(text(mxv(thin, Vector<double>(0, s.context), plus_times<double>)) == ". .");
  });
}

TEST_CASE("a masked product of dense factors") {
  in_every_setting([](const Setting& s) {
    auto C = s.matrix(". 1; 1 .");
    C(structure(C)) = mxm(s.matrix("1 2 3; 4 5 6"), s.matrix("1 0; 0 1; 1 1"), plus_times<double>);
    CHECK(text(C) == ". 5; 10 .");
    C = s.matrix("nan nan; nan nan");
    C(structure(C)) = mxm(s.matrix(". .; . 2"), s.matrix("1 1; 3 4"), plus_times<double>);
    CHECK(text(C) == ". .; 6 8");
  });
}

TEST_CASE("a masked product reaches the last column of a very wide operand") {
  constexpr Index kWidth = 2'200'000;
  const Setting s;
  auto C = Matrix<double>::from_pattern(2, kWidth, {0, 0, 1}, {0, kWidth - 1, kWidth - 1}, 0, s.context);
  C(structure(C)) = mxm(s.matrix("1 2; . 3"), Matrix<double>::full(2, kWidth, 1, s.context), plus_times<double>);
  CHECK(text(C) == "(0,0)=3 (0,2199999)=3 (1,2199999)=3");
}

TEST_CASE("mxv with no entries or only one" * doctest::test_suite("kernels")) {
  Matrix<double> A(5000, 5000, untuned_context());
  const auto ones = Vector<double>::full(5000, 1, A.context());
  CHECK(text(mxv(A, ones, plus_times<double>)) == "");
  A.set(4999, 0, 3);
  CHECK(text(mxv(A, ones, plus_times<double>)) == "4999=3");
  CHECK(text(mxv(A, ones, plus_times<double>, {.direction = Direction::push})) == "4999=3");
}

TEST_CASE("a repeatable push gives the same bits on every run") {
  const Matrix<float> A = apply(experimental::generate_graph("urand:7:40", context()),
                                RIG_LAMBDA((bool, Index i, Index j) { return 1.0f / static_cast<float>(1 + i * j % 97);
  }));
  const auto u = Vector<float>::full(A.nrows(), 0.1F, context());
  const auto sums = [&] {
    return Vector<float>(vxm(u, A, plus_times<float>, {.direction = Direction::push, .repeatable = true}))
        .tuples()
        .values;
  };
  const std::vector<float> once = sums();
  REQUIRE(once.size() == 128);
  for (int run = 0; run < 5; ++run) CHECK(sums() == once);
}

}  // namespace
}  // namespace rig::test
