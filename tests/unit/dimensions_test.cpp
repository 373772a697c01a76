// Dimensions of up to 2^60, with memory that follows the entries.
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr Index kHuge = Index{1} << 60;
constexpr Index kLast = kHuge - 1;

TEST_CASE("a dimension is from 0 to 2^60") {
  CHECK(Matrix<double>(kHuge, 0, context()).nrows() == kHuge);
  CHECK_THROWS_AS(Matrix<double>(kHuge + 1, 1, context()), InvalidValue);
  CHECK_THROWS_AS(Vector<double>(-1, context()), InvalidValue);
  CHECK_THROWS_AS(Vector<double>(3, context()).resize(kHuge + 1), InvalidValue);
  CHECK_THROWS_AS(Vector<double>::full(kHuge, 1, context()), OutOfMemory);
  CHECK_THROWS_AS(text(diagonal(Vector<double>(kHuge, context()), 1)), InvalidValue);
}

TEST_CASE("operations on a 2^60 x 2^60 matrix need a few kilobytes") {
  const Context small = make_context({}, {.memory_limit = 1 << 20});
  const auto A = Matrix<double>::from_tuples(kHuge, kHuge, {0, kLast}, {kLast, 5}, {2, 3}, small);
  const std::string last = std::to_string(kLast);

  auto C = Matrix<double>::from_pattern(kHuge, kHuge, {0, 7}, {5, 7}, 1, small);
  C(structure(C)) = mxm(A, A, plus_times<double>);
  CHECK(text(C) == "(0,5)=6");
  CHECK(text(Matrix<double>(transposed(A))) == "(5," + last + ")=3 (" + last + ",0)=2");
  CHECK(text(extract(A, all, all)) == text(A));
  CHECK(text(extract(A, slice(kLast, -1, -1), slice(5, kHuge))) ==
        "(0,0)=3 (" + last + "," + std::to_string(kLast - 5) + ")=2");
  CHECK(text(reduce_rows(A, plus<double>)) == "0=2 " + last + "=3");
  C(structure(A)) = 7;
  CHECK(text(C) == "(0,5)=6 (0," + last + ")=7 (" + last + ",5)=7");
  C(~structure(A), replace) = C;
  CHECK(text(C) == "(0,5)=6");
  CHECK_THROWS_AS(C(~structure(A)) = 7, OutOfMemory);
  CHECK_THROWS_AS(C = kronecker(A, A, times<double>), DimensionMismatch);
  CHECK(text(C) == "(0,5)=6");
  CHECK(text(bfs(A).levels) == "0=0 5=2 " + last + "=1");
}

TEST_CASE("one value everywhere leaves a hypersparse partner hypersparse") {
  constexpr Index kSize = Index{1} << 30;
  const Context small = make_context({}, {.memory_limit = 1 << 20});
  const auto H = Matrix<double>::from_tuples(kSize, kSize, {5}, {9}, {3}, small);
  const auto twos = Matrix<double>::full(kSize, kSize, 2, small);
  Matrix<double> C(kSize, kSize, small);
  C(structure(H)) = twos;
  C(accum(plus<double>)) = ewise_mult(twos, H, times<double>);
  CHECK(text(C) == "(5,9)=8");
}

TEST_CASE("a change to a full matrix that cannot be written out fails at once") {
  auto A = Matrix<double>::full(100'000, 100'000, 1, make_context({}, {.memory_limit = 1 << 20}));
  CHECK_THROWS_AS(A.set(0, 0, 2), OutOfMemory);
  CHECK_THROWS_AS(A.erase(0, 0), OutOfMemory);
  CHECK(A.nvals() == 10'000'000'000);
  CHECK(A.get(0, 0) == 1);
}

TEST_CASE("a transposed matrix serves as a mask and as a graph") {
  in_every_setting([](const Setting& s) {
    const Matrix<double> A = s.matrix(". 1 0; . . 1; . . .");
    Matrix<double> C = s.matrix(". . .; . . .; . . .");
    C(values(transposed(A))) = 4;
    CHECK(text(C) == ". . .; 4 . .; . 4 .");
    C(~structure(transposed(A))) = 5;
    CHECK(text(C) == "5 5 5; 4 5 5; . 4 5");
    CHECK(text(bfs(transposed(A), {.source = 2}).levels) == "1 1 0");
  });
}

TEST_CASE("an empty 2^32 x 2^32 matrix is not taken for full") {
  const Matrix<double> A(Index{1} << 32, Index{1} << 32, context());
  CHECK(A.nvals() == 0);
  CHECK(reduce(A, plus<double>) == 0);
  CHECK(reduce(Matrix<double>(transposed(A)), plus<double>) == 0);
  CHECK_FALSE(A.get(7, 7).has_value());
}

}  // namespace
}  // namespace rig::test
