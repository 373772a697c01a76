// The choice between dot products and saxpy under a mask, where one of them does many times the work of the other.
#include "kernels/portable/work.hpp"
#include "tests/io/scratch.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr auto kCount = plus_pair<Index>;

/// Positions, added a rectangle at a time.
struct Blocks {
  std::vector<Index> rows;
  std::vector<Index> columns;

  Blocks& add(Index first_row, Index row_end, Index first_column, Index column_end) {
    for (Index i = first_row; i < row_end; ++i) {
      for (Index j = first_column; j < column_end; ++j) {
        rows.push_back(i);
        columns.push_back(j);
      }
    }
    return *this;
  }
  [[nodiscard]] Matrix<bool> matrix(Index size, const Context& where) const {
    return Matrix<bool>::from_pattern(size, size, rows, columns, true, where);
  }
};

/// With B as stored and as a transpose, each with its other form cached or not, and in a hypersparse space too.
void check_choice(const Blocks& mask, const Blocks& left, const Blocks& right, Index size, Method better) {
  for (const Index dimension : {size, Index{1} << 40}) {
    const Context where = make_context();
    const auto M = mask.matrix(dimension, where);
    const auto A = left.matrix(dimension, where);
    const auto B = right.matrix(dimension, where);
    const auto Bt = Blocks{right.columns, right.rows}.matrix(dimension, where);
    Matrix<Index> expected(dimension, dimension, where);
    expected(structure(M)) = mxm(A, B, kCount, {.method = better});
    B.drop_caches();

    const char* path = better == Method::dot ? "mxm.dot" : "mxm.saxpy";
    const auto check = [&](const auto& operand) {
      const Index before = where.counters().kernels[path];
      Matrix<Index> C(dimension, dimension, where);
      C(structure(M)) = mxm(A, operand, kCount);
      CHECK(where.counters().kernels[path] == before + 1);
      CHECK(C.nvals() == expected.nvals());
      CHECK(reduce(C, plus<Index>) == reduce(expected, plus<Index>));
    };
    for (const bool cached : {false, true}) {
      INFO("dimension ", dimension, ", cached ", cached);
      check(B);
      if (cached || better == Method::dot) check(transposed(Bt));  // Otherwise the transpose may decide.
      for (const auto* each : {&B, &Bt}) std::ignore = Matrix<bool>(transposed(*each));
    }
    CHECK(where.counters().kernels["mxm.count_dot"] + where.counters().kernels["mxm.count_saxpy"] > 0);
  }
}

TEST_CASE("masked mxm takes dot products where every row of A meets a hub of B") {
  constexpr Index kSize = 3000;
  constexpr Index kHubs = 3;
  const Blocks lower = Blocks().add(kHubs, kSize, 0, kHubs);
  const Blocks upper = Blocks().add(0, kHubs, kHubs, kSize);
  check_choice(Blocks(lower).add(kHubs, kSize, kSize - 1, kSize), lower, upper, kSize, Method::dot);
}

TEST_CASE("masked mxm takes saxpy where long rows of A meet long columns of B in few places") {
  constexpr Index kSide = 8;
  constexpr Index kLength = 2000;
  check_choice(Blocks().add(0, kSide, 0, kSide), Blocks().add(0, kSide, 0, kLength + 1),
               Blocks().add(kLength, 2 * kLength, 0, kSide), 2 * kLength, Method::saxpy);
}

TEST_CASE("masked mxm does not sample past a few dear sums among many cheap ones" * cpu_only()) {
  constexpr Index kSide = 16;
  constexpr Index kLength = 20'000;
  constexpr Index kHub = 2 * kLength;
  Blocks mask = Blocks().add(0, kSide, 0, kSide);
  for (Index i = kSide; i < kLength; ++i) mask.add(i, i + 1, i, i + 1);
  check_choice(mask, Blocks().add(0, kSide, 0, kLength + 1).add(kSide, kLength, kHub, kHub + 1),
               Blocks().add(kLength, kHub, 0, kSide).add(kHub, kHub + 1, kSide, 4 * kSide), kHub + 1, Method::saxpy);
}

TEST_CASE("masked mxm takes saxpy where it has as many products as the merges would have steps" * cpu_only()) {
  constexpr Index kSize = 500;
  constexpr Index kLength = 40;
  Blocks graph;
  Blocks half;
  for (Index i = 0; i < kSize; ++i) {
    for (Index k = 0; k < kLength; ++k) {
      const Index j = (7 * i + 11 * k) % kSize;
      graph.add(i, i + 1, j, j + 1);
      if (k % 2 == 0) half.add(i, i + 1, j, j + 1);
    }
  }
  check_choice(half, graph, graph, kSize, Method::saxpy);
}

TEST_CASE("masked mxm takes dot products with a dense B that fits in the cache" * cpu_only()) {
  constexpr Index kRows = 4000;
  constexpr Index kInner = 1000;
  Blocks left;
  for (Index i = 0; i < kRows; ++i) left.add(i, i + 1, i % 950, i % 950 + 50);
  const Blocks mask = Blocks().add(0, kRows, 0, 1);
  const Context where = make_context();
  const auto A = Matrix<bool>::from_pattern(kRows, kInner, left.rows, left.columns, true, where);
  const auto M = Matrix<bool>::from_pattern(kRows, 4, mask.rows, mask.columns, true, where);
  Matrix<bool> B(kInner, 4, where);
  B = true;
  B.erase(0, 3);
  std::ignore = Matrix<bool>(transposed(B));
  Matrix<Index> C(kRows, 4, where);
  C(structure(M)) = mxm(A, B, kCount);
  CHECK(reduce(C, plus<Index>) == 50 * kRows);
  CHECK(where.counters().kernels["mxm.dot"] == 1);
}

TEST_CASE("masked mxm counts on an early end of its sums only where they do meet terms") {
  constexpr Index kSide = 8;
  constexpr Index kLength = 2000;
  const Context where = make_context();
  const auto on = [&](const Blocks& blocks) { return blocks.matrix(2 * kLength, where); };
  const auto mask = on(Blocks().add(0, kSide, 0, kSide));
  const auto A = on(Blocks().add(0, kSide, 0, kLength));
  for (const Index first : {Index{0}, kLength}) {
    const auto B = on(Blocks().add(first, first + kLength, 0, kSide));
    std::ignore = Matrix<bool>(transposed(B));
    const char* path = first == 0 ? "mxm.dot" : "mxm.saxpy";
    const Index before = where.counters().kernels[path];
    Matrix<bool> C(2 * kLength, 2 * kLength, where);
    C(structure(mask)) = mxm(A, B, any_pair<bool>);
    CHECK(C.nvals() == (first == 0 ? kSide * kSide : 0));
    CHECK(where.counters().kernels[path] == before + 1);
  }
}

TEST_CASE("masked mxm prices a staged row by what lies outside its window, and by the matches there") {
  detail::work::DotModel model{};
  model.limits.window_bits = 32;
  model.limits.filter_bits = 64;
  const auto outside = [&](const std::vector<detail::Column>& row) {
    return model.outside_window(row.data(), std::ssize(row));
  };
  constexpr detail::Column kHighest = std::numeric_limits<detail::Column>::max();
  CHECK(outside({5}) == 0);
  CHECK(outside({0, 9, 31}) == 0);
  CHECK(outside({0, 1, 31, 32, 1000}) == 2);
  CHECK(outside({0, 968, 969, 999, 1000}) == 2);
  CHECK(outside({kHighest - 40, kHighest - 39, kHighest - 38, kHighest}) == 1);

  CHECK(model.bisected(32, 0) == 0);
  CHECK(model.bisected(32, 16) == 0.125F);
  model.meeting = 1.0F / 64;
  CHECK(model.bisected(32, 16) == 0.25F);
  CHECK(model.bisected(1000, 1000) == 1);
}

}  // namespace
}  // namespace rig::test
