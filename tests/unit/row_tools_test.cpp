// The row-wise operations, in what the conformance suite cannot show: odd values, sharing, errors and empty shapes.
#include <cmath>
#include <limits>

#include "tests/support/messages.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// x -> scale x + shift. Their composition does not commute.
RIG_STRUCT(Affine, std::uint32_t scale; std::uint32_t shift;);
RIG_STRUCT(AndThen, Affine operator()(Affine f, Affine g) const { return {g.scale * f.scale, g.scale * f.shift + g.shift}; });
RIG_STRUCT(Steeper, bool operator()(Affine f, Affine g) const { return f.scale > g.scale; });

std::vector<std::uint32_t> shifts_of(const std::vector<Affine>& maps) {
  std::vector<std::uint32_t> shifts;
  shifts.reserve(maps.size());
  for (const Affine& map : maps) shifts.push_back(map.shift);
  return shifts;
}

TEST_CASE("NaN comes last in the order of top_k, argmax_rows and argmin_rows") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix("nan 1 -inf 2; . nan nan nan; -inf nan . inf; 3 3 nan 3");
    CHECK(text(top_k(A, 2)) == ". 1 . 2; . nan nan .; -inf . . inf; 3 3 . .");
    CHECK(text(top_k(A, 3, less<double>)) == ". 1 -inf 2; . nan nan nan; -inf nan . inf; 3 3 . 3");
    CHECK(text(argmax_rows(A)) == "3 1 3 0");
    CHECK(text(argmin_rows(A)) == "2 1 0 0");
  });
}

TEST_CASE("in a long row too, NaN is kept only once the numbers are used up") {
  constexpr Index kLength = 400;
  std::vector<double> values(kLength, std::nan(""));
  for (Index k = kLength - 20; k < kLength; ++k) values[k] = -static_cast<double>(k);
  const auto u = Vector<double>::from_tuples(kLength, all, values, context());
  for (const Index k : {5, 25, 40}) {
    std::vector<Index> wanted;
    wanted.reserve(k);
    for (Index index = 0; index < k - 20; ++index) wanted.push_back(index);
    for (Index number = 0; number < std::min<Index>(k, 20); ++number) wanted.push_back(kLength - 20 + number);
    CHECK(Vector<double>(top_k(u, k)).tuples().indices == wanted);
  }
}

TEST_CASE("the row-wise operations take a struct, and a scan keeps the order of its terms") {
  constexpr std::uint32_t kMaps = 3000;
  std::vector<Affine> maps;
  std::vector<Affine> composed;
  for (std::uint32_t k = 0; k < kMaps; ++k) {
    maps.push_back({2 * (k % 1000) + 1, k});
    composed.push_back(k == 0 ? maps[0] : AndThen{}(composed.back(), maps.back()));
  }
  const auto u = Vector<Affine>::from_tuples(kMaps, all, maps, context());
  CHECK(shifts_of(Vector<Affine>(scan(u, monoid(AndThen{}, Affine{1, 0}))).tuples().values) == shifts_of(composed));

  const Vector<Affine> steepest = top_k(u, 4, Steeper{});
  CHECK(shifts_of(Vector<Affine>(values_of(steepest)).tuples().values) ==
        std::vector<std::uint32_t>{998, 999, 1999, 2999});
  const Matrix<Affine> columns = concatenate(std::array{steepest, u}, 1, 2);
  CHECK(Vector<Index>(argmax_rows(transposed(columns), Steeper{})).tuples().values == std::vector<Index>{999, 999});
  CHECK(shifts_of(Matrix<Affine>(sample_rows(columns, {999, 5}, 2)).tuples().values) ==
        std::vector<std::uint32_t>{999, 999, 5});
  CHECK(message_of<InvalidValue>([&] { Matrix<Affine>(sample_rows(columns, all, 1, {.weighted = true})).wait(); }) ==
        "sample_rows: weights must be real numbers");
}

TEST_CASE("the row-wise operations take narrow floats") {
  const Setting s;
  const Matrix<Half> A = s.matrix("1.5 nan -2 4; . 0.25 . 0.5");
  const Vector<Half> scales = s.vector("2 0.25");
  CHECK(text(top_k(A, 2)) == "1.5 . . 4; . 0.25 . 0.5");
  CHECK(text(scan_rows(A, plus<Half>)) == "1.5 nan nan nan; . 0.25 . 0.75");
  CHECK(text(apply(A, by_row(scales), divide<Half>)) == "0.75 nan -1 2; . 1 . 2");
  CHECK(text(reduce_columns(A, plus<float>)) == "1.5 nan -2 4.5");
  CHECK(text(block_diagonal(std::array{scales, scales})) == "2 .; 0.25 .; . 2; . 0.25");
}

TEST_CASE("a broadcast of full vectors, and scan_rows, share the matrix's structure") {
  const Context own = make_context();
  constexpr Index kRows = 4;
  constexpr Index kEntries = 4096;
  std::vector<Index> rows(kEntries);
  for (Index k = 0; k < kEntries; ++k) rows[k] = k % kRows;
  const auto A = Matrix<Index>::from_tuples(kRows, 100 * kEntries, rows, slice(0, kEntries), rows, own);
  const Vector<Index> u = iota(kRows, own);
  const auto check_takes_only_values = [&](const std::function<Matrix<Index>()>& make) {
    make().wait();  // What is cached on the structure is there from now on.
    const std::int64_t before = own.counters().bytes;
    const Matrix<Index> result = make();
    CHECK(result.nvals() == kEntries);
    CHECK(own.counters().bytes - before < 9 * kEntries);  // Columns of its own would make it 12.
  };
  check_takes_only_values([&] { return apply(A, by_row(u), minus<Index>); });
  check_takes_only_values([&] { return scan_rows(A, plus<Index>); });
}

TEST_CASE("a Scalar may stand beside by_row and by_column") {
  in_every_setting([](const Setting& s) {
    auto A = s.matrix<Index>("1 5 .; 7 2 9; 8 8 8");
    const auto lowest = s.vector<Index>("1 6 .");
    const Scalar<Index> margin(2, s.context);
    const auto clears = RIG_LAMBDA((Index x, Index low, Index by) { return x >= low + by; });
    CHECK(text(select(A, by_row(lowest), margin, clears)) == ". 5 .; . . 9; . . .");
    A.erase_if(by_column(lowest), margin, clears);
    CHECK(text(A) == "1 5 .; . 2 9; . . 8");
  });
}

TEST_CASE("reduce_columns builds a transpose only for a floating-point sum that must repeat") {
  const Setting s{context(), Form::sparse};
  const auto A = s.matrix("1 . -0 nan 0 .; -1 . -0 1 . .; . . . . . inf");
  const std::int64_t before = s.context.counters().transposes;
  const Vector<double> sums = reduce_columns(A, plus<double>);
  CHECK(text(sums) == "0 . 0 nan 0 inf");
  CHECK(text(reduce_columns(s.matrix<Index>("1 . 2; -1 . 3"), plus<Index>, {.repeatable = true})) == "0 . 5");
  CHECK(s.context.counters().transposes == before);
  CHECK(text(reduce_columns(A, plus<double>, {.repeatable = true})) == text(sums));
  CHECK(s.context.counters().transposes == before + 1);

  const auto unread = [&] {
    return s.context.counters().kernels["columns.atomic"] + s.context.counters().kernels["columns.pushed"];
  };
  const std::int64_t without_transpose = unread();
  CHECK(text(reduce_columns(A, plus<double>)) == text(sums));
  CHECK(unread() == without_transpose);
}

TEST_CASE("the row-wise operations name what is wrong, and leave the output as it was") {
  const Setting s;
  auto C = s.matrix<Index>("1 2 3; 4 5 6");
  auto w = s.vector<Index>("1 2");
  const auto order = s.vector<std::int32_t>("0 1 2");
  const auto square = s.matrix<Index>("1 .; . 1");
  const auto mismatch = message_of<DimensionMismatch>;
  const auto invalid = message_of<InvalidValue>;
  CHECK(mismatch([&] { C = apply(C, by_column(w), minus<Index>); }) ==
        "apply: the matrix is 2x3 but the vector of by_column is of size 2");
  CHECK(mismatch([&] { C = select(transposed(C), by_row(w), greater<Index>); }) ==
        "select: the matrix is 3x2 but the vector of by_row is of size 2");
  CHECK(mismatch([&] { C.erase_if(by_column(w), greater<Index>); }) ==
        "erase_if: the matrix is 2x3 but the vector of by_column is of size 2");
  CHECK(invalid([&] { C = top_k(C, -1); }) == "top_k: k must be at least 0, but it is -1");
  CHECK(mismatch([&] { w(replace) = argmin_rows(transposed(C)); }) ==
        "argmin_rows: the output is of size 2 but the result is of size 3");
  CHECK(invalid([&] { w = iota(-1, s.context); }).starts_with("iota: "));

  CHECK(invalid([&] { C = concatenate(std::array{C, C, C}, 2, 2); }) ==
        "concatenate: 3 tiles cannot be laid out as 2 by 2");
  CHECK(invalid([&] { C = concatenate(std::array{C}, -1, -1); }).starts_with("concatenate: "));
  CHECK(invalid([&] { C = concatenate(std::vector<Matrix<Index>>{}, 0, 1); }) == "concatenate: there are no tiles");
  CHECK(invalid([&] { C = block_diagonal(std::vector<Matrix<Index>>{}); }) == "block_diagonal: there are no tiles");
  CHECK(mismatch([&] { C = concatenate(std::array{C, square}, 2, 1); }) ==
        "concatenate: tile 1 is 2x2 but tile 0 is 2x3");
  const Matrix<Index> tall(Index{1} << 60, 3, s.context);
  CHECK(mismatch([&] { C = concatenate(std::array{C, tall}, 1, 2); }).starts_with("concatenate: tile 1 is"));
  CHECK(invalid([&] { C = block_diagonal(std::vector(9, tall)); }).starts_with("block_diagonal: "));
  for (const std::vector<Index>& counts :
       {std::vector<Index>{1, 1}, {4, -1}, {}, {3, std::numeric_limits<Index>::max()}}) {
    CHECK(mismatch([&] { split(C, {2}, counts); }) ==
          "split: the tiles' numbers of columns must be at least 0, and add up to the 3 columns of A");
  }

  CHECK(mismatch([&] { w = sweep(w, order, C, kPlusMinus); }) == "sweep: the matrix is 2x3 but the start is of size 2");
  CHECK(mismatch([&] { w = sweep(w, order, square, kPlusMinus); }) ==
        "sweep: the order is of size 3 but the start is of size 2");
  CHECK(mismatch([&] { w = peel(w, C, min_plus<Index>); }) == "peel: the matrix is 2x3 but the vector is of size 2");
  CHECK(mismatch([&] { C = propagate(C, square, min_plus<Index>); }) ==
        "propagate: the matrix is 2x2 but the start is 2x3");
  CHECK(text(C) == "1 2 3; 4 5 6");
  CHECK(text(w) == "1 2");
}

TEST_CASE("the row-wise operations on shapes without rows, columns or entries") {
  const auto is_empty = [](const Matrix<Index>& C, Index rows, Index columns) {
    return C.nrows() == rows && C.ncols() == columns && C.nvals() == 0;
  };
  for (const Cell shape : {Cell{0, 0}, Cell{0, 3}, Cell{3, 0}, Cell{2, 3}}) {
    const Index m = shape.row;
    const Index n = shape.column;
    INFO(m, "x", n);
    const Matrix<Index> A(m, n, context());
    const Vector<Index> u = iota(m, context());
    CHECK(is_empty(apply(A, by_row(u), minus<Index>), m, n));
    CHECK(is_empty(top_k(A, 2), m, n));
    CHECK(is_empty(scan_rows(A, plus<Index>), m, n));
    CHECK(is_empty(sample_rows(A, all, 2), m, n));
    CHECK(is_empty(sample_rows(A, all, 2, {.weighted = true}), m, n));
    CHECK(is_empty(sample_rows(A, all, 2, {.replace = true, .weighted = true}), m, n));
    CHECK(is_empty(concatenate(std::array{A, A}, 1, 2), m, 2 * n));
    CHECK(is_empty(block_diagonal(std::array{A, A}), 2 * m, 2 * n));
    CHECK(is_empty(split(A, {m, 0}, {0, n}).at(1), m, n));
    const Matrix<Index> graph(n, n, context());
    CHECK(is_empty(propagate(A, graph, min_plus<Index>), m, n));
    CHECK(is_empty(sweep(A, Matrix<std::int32_t>(m, n, context()), graph, kPlusMinus), m, n));
    CHECK(Vector<Index>(argmax_rows(A)) == Vector<Index>(m, context()));
    CHECK(Vector<Index>(reduce_columns(A, plus<Index>)) == Vector<Index>(n, context()));
    CHECK(Vector<Index>(indices_of(A)).size() == 0);
    CHECK(Vector<Index>(values_of(A)).size() == 0);
  }
}

TEST_CASE("tiles may come from a range that makes each as it is asked for") {
  struct Made {
    struct Place {
      using value_type = Matrix<double>;
      using difference_type = std::ptrdiff_t;
      Index k;
      Matrix<double> operator*() const { return Matrix<double>::from_pattern(1, 2, {0}, {k % 2}, 1, context()); }
      Place& operator++() { return ++k, *this; }
      Place operator++(int) { return {k++}; }
      bool operator==(const Place&) const = default;
    };
    [[nodiscard]] static Place begin() { return {0}; }
    [[nodiscard]] static Place end() { return {3}; }
    [[nodiscard]] static std::size_t size() { return 3; }
  };
  CHECK(text(concatenate(Made{}, 3, 1)) == "1 .; . 1; 1 .");
}

TEST_CASE("iota is on the context that it is given, or on the output's, or on the default one" * cpu_only()) {
  CHECK((Vector<Index>(iota(3, context())).context() == context()));
  Vector<Index> w(3, context());
  w(replace) = iota(3);
  CHECK((w.context() == context()));
  w = iota(2);
  CHECK((w.context() == Context()));
  CHECK(text(w) == "0 1");
}

TEST_CASE("the launches of concatenate and top_k do not grow with the tiles, or with k") {
  const Setting s{untuned_context(), Form::sparse};
  const auto launches_of = [&](const std::function<Matrix<Index>()>& make) {
    const std::int64_t before = s.context.counters().launches;
    CHECK(make().nvals() > 0);
    return s.context.counters().launches - before;
  };
  const auto tile = s.matrix<Index>("1 . 2; . . 3");
  const auto stack_of = [&](Index count) {
    return launches_of([&]() -> Matrix<Index> { return concatenate(std::vector(count, tile), count, 1); });
  };
  const std::int64_t for_few = stack_of(8);
  CHECK(stack_of(256) <= for_few);
  const Matrix<Index> wide = concatenate(std::vector(64, tile), 1, 64);
  const std::int64_t for_one = launches_of([&] { return top_k(wide, 1); });
  CHECK(launches_of([&] { return top_k(wide, 32); }) <= for_one);
}

}  // namespace
}  // namespace rig::test
