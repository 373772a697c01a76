// mxm by rows at the library's own thresholds, its two phases, and its use of memory.
#include <doctest/doctest.h>

#include <map>
#include <random>

#include "graphblas/graphblas.hpp"
#include "tests/support/setting.hpp"
#include "tests/support/wide_values.hpp"

namespace rig::test {
namespace {

using Entries = std::map<std::pair<Index, Index>, Index>;

/// Row i gets about lengths[i % lengths.size()] entries.
Matrix<Index> with_row_lengths(Index rows, Index columns, const std::vector<Index>& lengths, const Context& context) {
  std::mt19937_64 random(rows + columns);
  Matrix<Index>::Tuples tuples;
  for (Index row = 0; row < rows; ++row) {
    for (Index k = 0; k < lengths[row % lengths.size()]; ++k) {
      tuples.rows.push_back(row);
      tuples.columns.push_back(static_cast<Index>(random() % columns));
      tuples.values.push_back(static_cast<Index>(random() % 9));
    }
  }
  auto A = Matrix<Index>::from_tuples(rows, columns, tuples.rows, tuples.columns, tuples.values, plus<Index>, context);
  experimental::pin_layout(A, experimental::Layout::sparse);
  return A;
}

Entries entries_of(const Matrix<Index>& A) {
  const auto tuples = A.tuples();
  Entries entries;
  for (std::size_t k = 0; k < tuples.rows.size(); ++k) entries[{tuples.rows[k], tuples.columns[k]}] = tuples.values[k];
  return entries;
}

Entries product_by_loop(const Matrix<Index>& A, const Matrix<Index>& B) {
  const Entries right = entries_of(B);
  Entries product;
  for (const auto& [at, a] : entries_of(A)) {
    for (auto b = right.lower_bound({at.second, 0}); b != right.lower_bound({at.second + 1, 0}); ++b) {
      product[{at.first, b->first.second}] += a - b->second;
    }
  }
  return product;
}

Matrix<double> sparse_ones(Index rows, Index columns, const Context& context) {
  auto A = Matrix<double>::full(rows, columns, 1, context);
  experimental::pin_layout(A, experimental::Layout::sparse);
  return A;
}

/// Its sums depend on their order.
Matrix<float> sevenths_of(const Matrix<Index>& A) { return apply(A, bind_second(times<float>, 1.0F / 7)); }

TEST_CASE("saxpy is right in every bin, with narrow and wide rows" * doctest::test_suite("kernels")) {
  detail::Tuning tuning;
  SUBCASE("and narrow slots") {}
  SUBCASE("and wide slots") { tuning.saxpy.narrow_slots = 0; }
  SUBCASE("reading B row by row") { tuning.saxpy.long_run = 1; }
  SUBCASE("laying B's rows end to end") { tuning.saxpy.long_run = 1 << 20; }
  const Context context = make_context(tuning);
  // With few columns the values find their slots through a bitmap, and with many through a hash table.
  for (const Index columns : {Index{3000}, Index{1} << 20}) {
    const auto A = with_row_lengths(12, 300, {0, 2, 1, 12, 60, 0, 0, 400}, context);
    const auto B = with_row_lengths(300, columns, {3, 0, 20, 150}, context);
    const Entries expected = product_by_loop(A, B);
    Matrix<Index> C = mxm(A, B, kPlusMinus);
    CHECK((entries_of(C) == expected));
    const Matrix<Index> upper = select(C, column_gt(columns / 2));
    Matrix<Index> lower(12, columns, context);
    lower(~structure(upper)) = mxm(A, B, kPlusMinus);
    C(structure(upper), replace) = mxm(A, B, kPlusMinus, {.method = Method::saxpy});
    CHECK((entries_of(C) == entries_of(upper)));
    CHECK((entries_of(ewise_add(lower, upper, plus<Index>)) == expected));
  }
  if (backend() == BackendKind::cpu) return;
  for (const char* bin : {"registers", "hash.small", "hash.large", "bitmap", "bitmap.sliding"}) {
    CHECK_MESSAGE(context.counters().kernels.contains(std::string("symbolic.") + bin), bin);
  }
}

TEST_CASE("rows of every length that a warp sorts come out in order" * doctest::test_suite("kernels")) {
  const Context context = make_context();
  // On both sides of each number of items that a lane can hold.
  std::vector<Index> lengths;
  for (const Index items : {1, 2, 3, 4, 6, 8, 12, 16, 24}) lengths.insert(lengths.end(), {16 * items, 16 * items + 1});
  const auto rows = std::ssize(lengths);
  const std::vector<Index> once = lengths;
  lengths.insert(lengths.end(), once.begin(), once.end());
  Matrix<Index>::Tuples pairs;
  for (Index k = 0; k < 2 * rows; ++k) {
    pairs.rows.push_back(k % rows);
    pairs.columns.push_back(k);
  }
  const auto A = Matrix<Index>::from_pattern(rows, 2 * rows, pairs.rows, pairs.columns, 20, context);
  const auto B = with_row_lengths(2 * rows, 1 << 20, lengths, context);
  const Entries expected = product_by_loop(A, B);
  CHECK((entries_of(mxm(A, B, kPlusMinus)) == expected));
  CHECK((entries_of(mxm_numeric(mxm_symbolic(A, B), A, B, kPlusMinus)) == expected));
}

TEST_CASE("a few short rows among longer ones are sorted with them, and not merged" * doctest::test_suite("kernels")) {
  for (const std::size_t period : {1, 32}) {
    const Context context = make_context();
    std::vector<Index> lengths(period, 14);
    lengths[0] = 4;
    const auto A = with_row_lengths(320, 50, lengths, context);
    const auto B = with_row_lengths(50, 9000, {5}, context);
    const Entries expected = product_by_loop(A, B);
    CHECK((entries_of(mxm(A, B, kPlusMinus)) == expected));
    if (backend() != BackendKind::cpu) {
      CHECK(context.counters().kernels.contains("numeric.registers") == (period == 1));
      CHECK(context.counters().kernels.contains("numeric.sorted") == (period == 32));
    }
    CHECK((entries_of(mxm_numeric(mxm_symbolic(A, B), A, B, kPlusMinus)) == expected));
  }
}

TEST_CASE("a tiny product takes one launch and one wait, and has the bits of the two phases" *
          doctest::test_suite("kernels") * doctest::skip(backend() == BackendKind::cpu)) {
  const Context context = make_context();
  for (const Index side : {16, 33, detail::kTinySide, detail::kTinySide + 1}) {
    const Matrix<float> A = sevenths_of(with_row_lengths(side, side, {3, 0, 9, 1}, context));
    const auto B = with_row_lengths(side, side, {2, 12, 0}, context);
    const auto expected = Matrix<float>(mxm_numeric(mxm_symbolic(A, B), A, B, plus_times<float>)).tuples();
    Matrix<float> C(side, side, context);
    experimental::pin_layout(C, experimental::Layout::sparse);
    const Counters before = context.counters();
    C = mxm(A, B, plus_times<float>);
    CHECK((context.counters().launches == before.launches + 1) == (side <= detail::kTinySide));
    CHECK((context.counters().read_backs == before.read_backs + 1) == (side <= detail::kTinySide));
    const auto found = C.tuples();
    CHECK((found.rows == expected.rows && found.columns == expected.columns && found.values == expected.values));
  }
}

TEST_CASE("a tiny product may be empty, or have more entries than were guessed" * doctest::test_suite("kernels")) {
  const Context context = make_context();
  const auto B = with_row_lengths(50, 200, {150, 0, 0, 0, 0, 0, 0, 0, 0, 0}, context);
  for (const Index inner : {0, 1}) {
    const auto A = Matrix<Index>::from_tuples(3, 50, {0, 2}, {inner, inner}, {4, 5}, context);
    CHECK((entries_of(mxm(A, B, kPlusMinus)) == product_by_loop(A, B)));
  }
  if (backend() != BackendKind::cpu) CHECK(context.counters().kernels.at("numeric.tiny") == 2);
}

TEST_CASE("short rows of every number of products, among longer ones" * doctest::test_suite("kernels")) {
  detail::Tuning tuning;
  tuning.hypersparse_above = Index{1} << 31;
  const Context context = make_context(tuning);
  // With few columns most products share one. With the most, a column and a product's number take more than a word.
  for (const Index columns : {Index{90}, Index{1} << 23, (Index{1} << 31) - 1}) {
    const auto A = with_row_lengths(70, 500, {1, 3, 0, 8, 9, 2, 16, 25, 32, 4, 33, 5, 60}, context);
    const auto B = with_row_lengths(500, columns, {7, 0, 1, 40, 3, 12}, context);
    const Entries expected = product_by_loop(A, B);
    CHECK((entries_of(mxm(A, B, kPlusMinus)) == expected));
    CHECK((entries_of(mxm_numeric(mxm_symbolic(A, B), A, B, kPlusMinus)) == expected));

    // A workspace limit rules sorting out.
    const Matrix<float> sevenths = sevenths_of(A);
    CHECK(Matrix<float>(mxm(sevenths, B, plus_times<float>)).tuples().values ==
          Matrix<float>(mxm(sevenths, B, plus_times<float>, {.workspace_limit = 1 << 20})).tuples().values);
  }
  if (backend() != BackendKind::cpu) CHECK(context.counters().kernels.at("numeric.sorted") == 9);
}

TEST_CASE("merged rows take turns where a warp cannot gather them all" * doctest::test_suite("kernels")) {
  const Context context = make_context();
  std::vector<Index> lengths(400, 0);
  std::fill_n(lengths.begin(), 40, 4);
  const auto A = with_row_lengths(400, 50, lengths, context);
  const auto B = with_row_lengths(50, 9000, {7}, context);
  CHECK((entries_of(mxm(A, B, kPlusMinus)) == product_by_loop(A, B)));
}

TEST_CASE("saxpy on values too large for the kernels of short rows" * doctest::test_suite("kernels")) {
  const auto product = [](const Context& context) {
    const Matrix<Wide> C = mxm(with_row_lengths(9, 40, {1, 0, 5, 20}, context),
                               with_row_lengths(40, 200, {2, 9}, context), wide_semiring());
    const auto tuples = C.tuples();
    return std::tuple{tuples.rows, tuples.columns, tuples.values};
  };
  CHECK((product(make_context()) == product(Context::cpu())));
  CHECK((product(make_context({.tiny_products = 0})) == product(Context::cpu())));
}

TEST_CASE("a bitmap covers only the span of its row" * doctest::test_suite("kernels")) {
  const Context context = make_context();
  constexpr Index kColumns = Index{1} << 22;
  const auto A = with_row_lengths(3, 100, {150, 0, 200}, context);
  // The second band is wider than the bitmap.
  for (const Index band : {Index{5000}, Index{500'000}}) {
    auto tuples = with_row_lengths(100, band, {300, 0}, context).tuples();
    for (Index& column : tuples.columns) column += kColumns - band - 77;
    const auto B = Matrix<Index>::from_tuples(100, kColumns, tuples.rows, tuples.columns, tuples.values, context);
    CHECK((entries_of(mxm(A, B, kPlusMinus)) == product_by_loop(A, B)));
  }
  if (backend() != BackendKind::cpu) CHECK(context.counters().kernels.at("symbolic.bitmap.sliding") == 2);
}

TEST_CASE("a few long rows are multiplied by sorting, with the bits of the two phases" *
          doctest::test_suite("kernels")) {
  const Context context = make_context();
  // With few columns a slot has more terms than a warp has lanes.
  for (const Index columns : {Index{5}, Index{1} << 20}) {
    const auto A = with_row_lengths(3, 2000, {500, 0, 90}, context);
    const auto B = with_row_lengths(2000, columns, {3, 0, 1}, context);
    const Matrix<Index> C = mxm(A, B, kPlusMinus);
    CHECK((entries_of(C) == product_by_loop(A, B)));
    const Matrix<Index> upper = select(C, column_gt(columns / 2));
    Matrix<Index> lower(3, columns, context);
    lower(~structure(upper)) = mxm(A, B, kPlusMinus);
    CHECK((entries_of(lower) == entries_of(select(C, column_le(columns / 2)))));

    const Matrix<float> sevenths = sevenths_of(A);
    CHECK(Matrix<float>(mxm(sevenths, B, plus_times<float>)).tuples().values ==
          Matrix<float>(mxm_numeric(mxm_symbolic(A, B), sevenths, B, plus_times<float>)).tuples().values);
  }
  if (backend() != BackendKind::cpu) CHECK(context.counters().kernels.at("numeric.regroup") == 6);
}

TEST_CASE("a plan serves operands of its structure, and no others") {
  const auto A = with_row_lengths(20, 30, {2, 0, 9}, context());
  const auto B = with_row_lengths(25, 30, {5, 1}, context());
  const MxmPlan plan = mxm_symbolic(A, transposed(B));
  const Entries expected = product_by_loop(A, transposed(B));
  CHECK(plan.nvals() == std::ssize(expected));
  CHECK(plan.structure().tuples().columns == Matrix<Index>(mxm(A, transposed(B), kPlusMinus)).tuples().columns);

  const Matrix<Index> negated = apply(A, negate<Index>);
  const std::int64_t read_backs = context().counters().read_backs;
  Matrix<Index> C = mxm_numeric(plan, negated, transposed(B), kPlusMinus);
  CHECK(context().counters().read_backs == read_backs);
  CHECK((entries_of(C) == product_by_loop(negated, transposed(B))));

  auto tuples = A.tuples();
  const auto rebuilt = [&] {
    return Matrix<Index>::from_tuples(20, 30, tuples.rows, tuples.columns, tuples.values, context());
  };
  C = mxm_numeric(plan, rebuilt(), transposed(B), kPlusMinus);
  CHECK((entries_of(C) == expected));
  tuples.rows[0] = 1;  // As many entries, one of them elsewhere.
  CHECK_THROWS_WITH_AS(C = mxm_numeric(plan, rebuilt(), transposed(B), kPlusMinus),
                       "mxm_numeric: A has another structure than the plan was made for", InvalidValue);
  CHECK_THROWS_AS(C = mxm_numeric(plan, B, transposed(B), kPlusMinus), DimensionMismatch);
  CHECK((entries_of(C) == expected));
}

TEST_CASE("the square of a 2^60 x 2^60 matrix, whole and by a plan") {
  constexpr Index kSize = Index{1} << 60;
  const auto A = Matrix<Index>::from_tuples(kSize, kSize, {0, kSize - 1}, {kSize - 1, 5}, {2, 3}, context());
  const Entries expected{{{0, 5}, -1}};
  CHECK((entries_of(mxm(A, A, kPlusMinus)) == expected));
  CHECK((entries_of(mxm_numeric(mxm_symbolic(A, A), A, A, kPlusMinus)) == expected));
  Matrix<Index> C(kSize, kSize, context());
  C(~structure(A)) = mxm(A, A, kPlusMinus);
  CHECK((entries_of(C) == expected));
}

TEST_CASE("the workspace of mxm follows the result, not the products") {
  const Index n = backend() == BackendKind::emulator ? 64 : 256;
  const Context context = make_context({}, {.memory_limit = std::size_t{256} << 20});
  const Matrix<double> A = sparse_ones(n, n, context);
  const Matrix<double> C = mxm(A, A, plus_times<double>);
  CHECK(context.counters().peak_bytes < 32 * n * n);
  CHECK(C.tuples().values == std::vector<double>(n * n, static_cast<double>(n)));
}

TEST_CASE("workspace_limit is kept by working in batches of rows") {
  const auto scratch_of = [](std::size_t limit) {
    const Context context = make_context();
    const Matrix<double> A = sparse_ones(2000, 1, context);
    const auto B = Matrix<double>::from_tuples(1, 100, {0}, {7}, {2}, context);
    const Matrix<double> C = mxm(A, B, plus_times<double>, {.workspace_limit = limit});
    const Counters counters = context.counters();
    CHECK(reduce(C, plus<double>) == 4000);
    return counters.peak_bytes - counters.bytes;
  };
  CHECK(scratch_of(1024) <= 1024);
  if (backend() != BackendKind::cpu) CHECK(scratch_of(0) > 1024);
}

TEST_CASE("a product that cannot fit names its size and changes nothing") {
  const Context context = make_context({}, {.memory_limit = 100'000});
  const Matrix<double> column = sparse_ones(150, 1, context);
  const Matrix<double> row = sparse_ones(1, 200, context);
  auto C = Matrix<double>::from_tuples(150, 200, {1}, {2}, {3}, context);
  CHECK_THROWS_WITH_AS(C = mxm(column, row, plus_times<double>),
                       doctest::Contains("the result has 30000 entries and needs 360000 bytes"), OutOfMemory);
  CHECK(C.nvals() == 1);
  CHECK(C.get(1, 2) == 3);
}

TEST_CASE("without room to sort the products, mxm goes by rows" * doctest::skip(backend() == BackendKind::cpu)) {
  const Context context = make_context({}, {.memory_limit = 600'000});
  const Matrix<double> C = mxm(sparse_ones(8, 128, context), sparse_ones(128, 64, context), plus_times<double>);
  CHECK(context.counters().kernels["by_rows"] == 1);
  CHECK(C.tuples().values == std::vector<double>(std::size_t{8} * 64, 128));
}

TEST_CASE("more than 2^31 result entries, and more than 2^31 products" * doctest::skip(backend() != BackendKind::gpu)) {
  const Context context = make_context();
  constexpr Index kSide = 46341;
  const Matrix<double> column = sparse_ones(kSide, 1, context);
  Matrix<float> C = mxm(column, sparse_ones(1, kSide, context), plus_times<float>);
  CHECK(C.nvals() == kSide * kSide);
  CHECK(reduce(C, plus<double>) == kSide * kSide);
  C.clear();
  C = mxm(Matrix<double>::full(kSide, 1, 1, context), Matrix<double>::full(1, kSide, 1, context), plus_times<float>);
  CHECK(reduce(C, plus<double>) == kSide * kSide);
  const Matrix<double> square = sparse_ones(1400, 1400, context);
  C = mxm(square, square, plus_times<float>);
  CHECK(reduce(C, plus<double>) == 1400.0 * 1400 * 1400);
}

TEST_CASE("rows of B with more than 2^26 entries, under a short mask" * doctest::skip(backend() != BackendKind::gpu)) {
  const Context context = make_context();
  constexpr Index kColumns = (Index{1} << 26) + 1;
  auto C = Matrix<float>::from_tuples(1, kColumns, {0, 0}, {5, kColumns - 1}, {0, 0}, context);
  C(structure(C)) =
      mxm(sparse_ones(1, 2, context), sparse_ones(2, kColumns, context), plus_times<float>, {.method = Method::saxpy});
  CHECK(C.tuples().values == std::vector<float>{2, 2});
}

}  // namespace
}  // namespace rig::test
