// Masks, accumulators, replace, casts and aliasing, by example.
#include "graphblas/core/host_arrays.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

template <class T = double, class... How>
std::string written(const Setting& s, const char* output, const char* result, const How&... how) {
  auto w = s.vector<T>(output);
  w(how...) = s.vector(result);
  return text(w);
}

TEST_CASE("replace and an accumulator under a mask") {
  in_every_setting([](const Setting& s) {
    const auto m = s.vector("1 1 1 . . .");
    const auto write = [&](const auto&... how) {
      return written(s, "10 10 . 10 10 .", "1 . 3 4 . 6", values(m), how...);
    };
    CHECK(write() == "1 . 3 10 10 .");
    CHECK(write(replace) == "1 . 3 . . .");
    CHECK(write(accum(minus<double>)) == "9 10 3 10 10 .");
    CHECK(write(replace, accum(minus<double>)) == "9 10 3 . . .");
  });
}

TEST_CASE("what each kind of mask allows") {
  in_every_setting([](const Setting& s) {
    const auto m = s.vector("1 0 -0.0 nan 0.5 .");
    const auto empty = s.vector(". . . . . .");
    const auto write = [&](const auto&... how) { return written(s, "9 9 9 9 9 9", "1 2 3 4 5 6", how...); };
    CHECK(write(values(m)) == "1 9 9 4 5 9");
    CHECK(write(structure(m)) == "1 2 3 4 5 9");
    CHECK(write(~values(m)) == "9 2 3 9 9 6");
    CHECK(write(~structure(m)) == "9 9 9 9 9 6");
    CHECK(write(~~structure(m)) == "1 2 3 4 5 9");
    CHECK(write(values(m), replace) == "1 . . 4 5 .");
    CHECK(write(~values(m), replace) == ". 2 3 . . 6");
    CHECK(write(~Mask{}) == "9 9 9 9 9 9");
    CHECK(write(~Mask{}, replace) == ". . . . . .");
    CHECK(write(~Mask{}, accum(minus<double>), replace) == ". . . . . .");
    CHECK_THROWS_AS(written(s, "9 9", "1 2 3", ~Mask{}, replace), DimensionMismatch);
    CHECK(write(replace) == "1 2 3 4 5 6");
    CHECK(write(values(empty)) == "9 9 9 9 9 9");
    CHECK(write(~values(empty)) == "1 2 3 4 5 6");
    CHECK(write(values(s.vector<std::int32_t>("256 0 . . . ."))) == "1 9 9 9 9 9");
  });
}

TEST_CASE("a transposed operand does not transpose the mask") {
  in_every_setting([](const Setting& s) {
    auto C = s.matrix(". .; . .");
    C(structure(s.matrix(". 1; . ."))) = transposed(s.matrix("1 2; 3 4"));
    CHECK(text(C) == ". 3; . .");
  });
}

TEST_CASE("casts around the accumulator and the semiring") {
  in_every_setting([](const Setting& s) {
    CHECK(written(s, "1.5 1.5 .", "2.75 . 2.75", accum(plus<std::int32_t>)) == "3 1.5 2.75");
    CHECK(written<std::int32_t>(s, "10 1 .", "0.5 . 2.75", accum(times<double>)) == "5 1 2");
    CHECK(written(s, "5 5 .", "7 . 7", accum(less<double>)) == "1 5 7");
    CHECK(text(mxv(s.matrix("1.5 2.5"), s.vector("2.5 2.5"), plus_times<std::int32_t>)) == "6");
    CHECK(text(Vector<std::int32_t>(mxv(s.matrix("0.5 0.5"), s.vector("1 1"), plus_times<double>))) == "1");
  });
}

TEST_CASE("an accumulating vxm casts its matrix") {
  in_every_setting([](const Setting& s) {
    auto w = s.vector("1 1");
    w(accum(plus<double>)) = vxm(s.vector("0.5 0.25"), s.matrix<Index>(". 2; 4 ."), plus_times<double>);
    CHECK(text(w) == "2 2");
  });
}

TEST_CASE("assigning a whole vector leaves the output its type") {
  in_every_setting([](const Setting& s) {
    auto w = s.vector(". .");
    w.at(all) = s.vector<Index>("3 4");
    w.set(1, 0.5);
    CHECK(text(w) == "3 0.5");
  });
}

TEST_CASE("operands and mask are read as they were before the call") {
  in_every_setting([](const Setting& s) {
    auto A = s.matrix("1 2; 3 .");
    A(structure(s.matrix("1 1; 1 1"))) = mxm(A, A, plus_times<double>);
    CHECK(text(A) == "7 2; 3 6");
    A = s.matrix("1 2; 3 .");
    A(values(A), accum(plus<double>)) = mxm(A, A, plus_times<double>);
    CHECK(text(A) == "8 4; 6 .");
    A = s.matrix("1 2; 3 .");
    A(accum(plus<double>)) = transposed(A);
    CHECK(text(A) == "2 5; 5 .");
    A = s.matrix("8 . -2");
    A = apply(A, one<double>);
    CHECK(text(A) == "1 . 1");

    auto w = s.vector("1 0 .");
    w(~values(w), replace) = s.vector("7 8 9");
    CHECK(text(w) == ". 8 9");
    w = s.vector("1 2 3");
    w.at({1, 2, 0}) = w;
    CHECK(text(w) == "3 1 2");
    w = s.vector("1 2 3");
    w = extract(w, {1, 2, 0});
    CHECK(text(w) == "2 3 1");

    auto order = s.vector<Index>("1 2 0");
    order.at(order) = order;
    CHECK(text(order) == "0 1 2");
  });
}

TEST_CASE("one value under the output's own structure is what it is under a copy, and is stored once") {
  const Setting s;
  for (const char* entries : {"1 . 3; . 0 .", "1 2; 3 4", ". .; . ."}) {
    INFO(std::string(entries));
    for (const Scalar<Index>& value : {Scalar<Index>(7, s.context), Scalar<Index>(s.context)}) {
      auto A = s.matrix(entries);
      A.set(1, 0, 5);
      const auto copy = A;
      auto expected = A;
      expected(structure(copy)) = value;
      A(structure(A)) = value;
      CHECK(text(A) == text(expected));
      CHECK(detail::core::is_iso(detail::Access::object(A)) == (A.nvals() > 0));
    }
  }
}

TEST_CASE("a plain assignment takes the result's shape and context") {
  const Setting s;
  Matrix<double> C(7, 7, make_context());
  C = apply(s.matrix("1 . 3"), one<double>);
  CHECK(text(C) == "1 . 1");
  CHECK(C.context() == s.context);
  C = transposed(C);
  CHECK(text(C) == "1; .; 1");
}

}  // namespace
}  // namespace rig::test
