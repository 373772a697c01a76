// SpMM and SDDMM on each width of stored value against dot products on the CPU, and on inputs that are known to be
// hard.
#include <doctest/doctest.h>

#include "graphblas/graphblas.hpp"
#include "tests/conformance/paths.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/random.hpp"
#include "tests/support/table.hpp"
#include "tests/support/wide_values.hpp"

namespace rig::test {
namespace {

using experimental::Layout;

/// Weighs the two operands and the three indices differently, so that any exchange of them shows.
RIG_STRUCT(Tally,
  std::int32_t sum;
  std::int32_t count;
  std::int32_t places;
  bool operator==(const Tally& other) const { return sum == other.sum && count == other.count && places == other.places;
  }
);
RIG_STRUCT(AddTallies, using uses = rig::Uses<Tally>;
  Tally operator()(Tally x, Tally y) const { return {x.sum + y.sum, x.count + y.count, x.places + y.places}; }
);
RIG_STRUCT(TallyTerm, using uses = rig::Uses<Tally>;
  Tally operator()(std::int32_t a, std::int32_t b, Position at) const { return {a - 2 * b, 1, static_cast<std::int32_t>(at.row + 7 * at.inner + 61 * at.column)};
  }
);

/// Entry (i,j) is there with probability density(i).
template <class T>
Matrix<T> draw_matrix(Random& random, Index rows, Index columns, double (*density)(Index), Layout layout) {
  typename Matrix<T>::Tuples drawn;
  for (Index slot = 0; slot < rows * columns; ++slot) {
    if (!random.chance(density(slot / columns))) continue;
    drawn.rows.push_back(slot / columns);
    drawn.columns.push_back(slot % columns);
    drawn.values.push_back(detail::cast<T>(random.between(-4, 4)));
  }
  auto A = Matrix<T>::from_tuples(rows, columns, drawn.rows, drawn.columns, drawn.values, Context::cpu());
  experimental::pin_layout(A, layout);
  return A;
}

double everywhere(Index /*row*/) { return 1; }
double regular(Index row) { return row == 3 ? 0 : 0.8; }
double thin(Index /*row*/) { return 0.04; }
double with_hubs(Index row) { return row % 9 == 4 ? 0.95 : 0.02; }
double with_long_hubs(Index row) {
  return row == 2 || row == 3 || row == 11 ? 0.9 : 0.002 * static_cast<double>(row % 4);
}

template <class T>
Matrix<T> as_sparse(Matrix<T> A) {
  experimental::pin_layout(A, Layout::sparse);
  return A;
}

/// Runs products of small integers, whose sums are exact in any order, with Left and Right as the stored types.
template <class Left, class Right, class Semiring>
class Trial {
 public:
  explicit Trial(const Semiring& semiring) : semiring_(semiring) {}

  void sparse_times_full(Index width) {
    compare(sparse<Left>(21, 9, regular), full<Right>(9, width));
    compare(sparse<Left>(21, 170, with_hubs), full<Right>(170, width));
  }
  void scattered_times_full(Index width) { compare(sparse<Left>(40, 400, thin), full<Right>(400, width)); }
  /// Rows that end within a tile, within a strip, and several strips later.
  void long_rows_times_full(Index width, Index inner) {
    compare(sparse<Left>(12, inner, with_long_hubs), full<Right>(inner, width));
  }
  void full_times_sparse(Index width) {
    compare(full<Left>(width, 9), sparse<Right>(9, 21, regular));
    compare(full<Left>(width, 170), as_sparse(Matrix<Right>(rig::transposed(sparse<Right>(21, 170, with_hubs)))));
  }
  void full_times_full(Index inner, Index width) { compare(full<Left>(35, inner), full<Right>(inner, width)); }
  void sampled(Index inner) {
    const auto mask = sparse<std::int8_t>(14, 40, with_hubs);
    compare(full<Left>(14, inner), full<Right>(inner, 40), &mask);
  }

  [[nodiscard]] std::string missing(const std::vector<std::string>& paths) const {
    std::set<std::string> taken;
    for (const auto& [path, count] : context_.counters().kernels) taken.insert(path);
    return never_ran(paths, taken);
  }

 private:
  using Result = typename decltype(Semiring::add)::Value;

  static Context packing_context() {
    detail::Tuning tuning = small_tuning();
    tuning.packed_width = detail::Tuning{}.packed_width;
    return make_context(tuning);
  }

  template <class T>
  Matrix<T> sparse(Index rows, Index columns, double (*density)(Index)) {
    return draw_matrix<T>(random_, rows, columns, density, Layout::sparse);
  }
  template <class T>
  Matrix<T> full(Index rows, Index columns) {
    return draw_matrix<T>(random_, rows, columns, everywhere, Layout::full);
  }

  void compare(const Matrix<Left>& A, const Matrix<Right>& B, const Matrix<std::int8_t>* mask = nullptr) {
    INFO(A.nrows(), "x", A.ncols(), " times ", B.nrows(), "x", B.ncols(), ", seed ", run_seed());
    const auto allowed = mask != nullptr ? *mask : sparse<std::int8_t>(A.nrows(), B.ncols(), everywhere);
    Matrix<Result> expected(A.nrows(), B.ncols(), Context::cpu());
    expected(structure(allowed)) = mxm(as_sparse(A), as_sparse(B), semiring_, {.method = Method::dot});

    Matrix<Result> actual(A.nrows(), B.ncols(), context_);
    const auto mask_there = allowed.to(context_);
    const auto left = A.to(context_);
    const auto right = B.to(context_);
    actual(mask != nullptr ? Mask(structure(mask_there)) : Mask()) = mxm(left, right, semiring_);
    const auto ours = actual.to(Context::cpu()).tuples();
    const auto theirs = expected.tuples();
    CHECK((ours.rows == theirs.rows && ours.columns == theirs.columns));
    CHECK((ours.values == theirs.values));
  }

  Semiring semiring_;
  Context context_ = packing_context();
  Random random_{seed_for("dense products", 0)};
};

template <class Left, class Right, class Semiring>
auto trial_of(const Semiring& semiring) {
  return Trial<Left, Right, Semiring>(semiring);
}

const std::vector<std::string> kPackedPaths{"spmm.cpu",  "spmm.rows",    "spmm.tiles",  "spmm.packed",
                                            "sddmm.cpu", "sddmm.groups", "sddmm.packed"};

Matrix<float> floats(std::string_view rows, Layout layout) {
  const Table table = parse_table(Rank::matrix, rows);
  Matrix<float> A(table.shape.rows, table.shape.columns, context());
  for (const auto& [cell, value] : table.entries) A.set(cell.row, cell.column, static_cast<float>(value));
  experimental::pin_layout(A, layout);
  return A;
}

std::string written(std::string_view rows) { return to_text(parse_table(Rank::matrix, rows)); }

TEST_CASE("dense products of floats at every size of group" * doctest::test_suite("kernels")) {
  auto trial = trial_of<float, float>(plus_times<float>);
  for (const Index width : {1, 3, 4, 8, 12, 13, 16, 28, 32, 36, 64, 128, 131, 260}) {
    trial.sparse_times_full(width);
    trial.sampled(width);
  }
  CHECK(trial.missing(kPackedPaths) == "");
  CHECK(trial.missing({"spmm.padded", "spmm.strided", "sddmm.strided", "sddmm.threads"}) == "");
}

TEST_CASE("full times full takes several rows at a time" * doctest::test_suite("kernels")) {
  auto trial = trial_of<float, float>(plus_times<float>);
  for (const Index inner : {1, 4, 7, 10}) {
    for (const Index width : {3, 8, 150}) trial.full_times_full(inner, width);
  }
  CHECK(trial.missing({"spmm.cpu", "spmm.blocks"}) == "");
  auto positional = trial_of<std::int64_t, std::int64_t>(semiring(monoid(AddTallies{}, Tally{}), TallyTerm{}));
  positional.full_times_full(9, 13);
  CHECK(positional.missing({"spmm.cpu", "spmm.blocks"}) == "");
}

TEST_CASE("regular scattered rows go by tiles only with a narrow full operand" * doctest::test_suite("kernels")) {
  for (const Index width : {1, 3, 8, 9}) {
    auto trial = trial_of<float, float>(plus_times<float>);
    trial.scattered_times_full(width);
    CHECK(trial.missing({"spmm.cpu", width <= 8 ? "spmm.tiles" : "spmm.rows"}) == "");
  }
}

TEST_CASE("SpMM adds up rows that span many blocks" * doctest::test_suite("kernels")) {
  auto trial = trial_of<float, float>(plus_times<float>);
  trial.long_rows_times_full(2, 7000);
  trial.long_rows_times_full(8, 7000);
  trial.long_rows_times_full(70, 1000);
  CHECK(trial.missing({"spmm.cpu", "spmm.tiles", "spmm.refold"}) == "");
}

TEST_CASE("SpMM on values too large to stage, and on sums too large to share" * doctest::test_suite("kernels")) {
  trial_of<Complex<double>, float>(plus_times<Complex<double>>).sparse_times_full(6);
  auto wide = trial_of<std::int64_t, std::int64_t>(wide_semiring());
  wide.long_rows_times_full(3, 400);
  CHECK(wide.missing({"spmm.cpu", "spmm.tiles", "spmm.refold"}) == "");
}

TEST_CASE("dense products that cast values of 1 and 2 bytes" * doctest::test_suite("kernels")) {
  auto bytes = trial_of<std::int16_t, std::int8_t>(plus_times<double>);
  bytes.sparse_times_full(48);
  bytes.sparse_times_full(17);
  bytes.sampled(144);
  CHECK(bytes.missing(kPackedPaths) == "");

  auto halves = trial_of<std::int8_t, std::int16_t>(min_plus<std::int8_t>);
  halves.sparse_times_full(24);
  halves.sampled(72);
  CHECK(halves.missing(kPackedPaths) == "");
}

TEST_CASE("dense products on a struct with a positional multiply" * doctest::test_suite("kernels")) {
  auto trial = trial_of<std::int32_t, std::int32_t>(semiring(monoid(AddTallies{}, Tally{}), TallyTerm{}));
  trial.sparse_times_full(136);
  trial.sparse_times_full(47);
  trial.full_times_sparse(40);
  for (const Index inner : {12, 20, 140}) trial.sampled(inner);
  CHECK(trial.missing(kPackedPaths) == "");
}

TEST_CASE("dense products that ignore both operands and stop at once" * doctest::test_suite("kernels")) {
  auto trial = trial_of<float, float>(any_pair<std::int8_t>);
  trial.sparse_times_full(5);
  trial.sampled(9);
  CHECK(trial.missing({"spmm.cpu", "spmm.rows", "spmm.tiles", "sddmm.cpu", "sddmm.groups"}) == "");
}

TEST_CASE("SpMM gives the same bits without room to pad its full operand" *
          doctest::skip(backend() == BackendKind::cpu)) {
  Random random(seed_for("unpadded", 0));
  const auto fractions = [](const Matrix<float>& M) {
    return Matrix<float>(apply(M, bind_second(divide<float>, 7.0F)));
  };
  const auto X = fractions(draw_matrix<float>(random, 300, 201, everywhere, Layout::full));
  const auto check = [&](double (*density)(Index), const char* kernel) {
    const auto A = fractions(draw_matrix<float>(random, 45, 300, density, Layout::sparse));
    const auto product = [&](std::size_t limit, const char* path) {
      const Context own = make_context(small_tuning(), {.memory_limit = limit});
      const Matrix<float> left = as_sparse(A.to(own));
      const Matrix<float> Y = mxm(left, X.to(own), plus_times<float>);
      CHECK(own.counters().kernels[path] == 1);
      CHECK(own.counters().kernels[kernel] >= 1);
      return Y.to(Context::cpu()).tuples().values;
    };
    CHECK(product(10 * X.memory_bytes(), "spmm.padded") == product(19 * X.memory_bytes() / 10, "no_plan"));
  };
  check(with_hubs, "spmm.tiles");
  check([](Index /*row*/) { return 0.1; }, "spmm.rows");
}

TEST_CASE("a full operand of 2,200,000 columns" * doctest::test_suite("conformance")) {
  // The emulator takes microseconds for each thread.
  const Index width = backend() == BackendKind::emulator ? 22'000 : 2'200'000;
  const Matrix<float> C =
      mxm(floats("1 2 ; . 3", Layout::sparse), Matrix<float>::full(2, width, 1, context()), plus_times<float>);
  const std::vector<float> values = C.to(Context::cpu()).tuples().values;
  CHECK(std::ranges::count(values, 3.0F) == 2 * width);
}

TEST_CASE("SpMM never reads the old output" * doctest::test_suite("conformance")) {
  auto C = Matrix<float>::full(2, 2, std::numeric_limits<float>::quiet_NaN(), context());
  C = mxm(floats(". . ; . 2", Layout::sparse), floats("1 1 ; 3 4", Layout::full), plus_times<float>);
  CHECK(text(C) == written(". . ; 6 8"));
}

TEST_CASE("SDDMM with an inner dimension of 0 leaves no entries" * doctest::test_suite("conformance")) {
  auto C = floats("4 . ; . 6", Layout::sparse);
  C(structure(C)) =
      mxm(Matrix<float>::full(2, 0, 1, context()), Matrix<float>::full(0, 2, 1, context()), plus_times<float>);
  CHECK(C.nvals() == 0);
}

TEST_CASE("SDDMM follows the strides of both operands" * doctest::test_suite("conformance")) {
  const auto pattern = floats(". 1 ; 1 .", Layout::sparse);
  const auto U = floats("1 2 3 ; 4 5 6", Layout::full);
  const auto Ut = floats("1 4 ; 2 5 ; 3 6", Layout::full);
  const auto V = floats("1 0 ; 0 1 ; 1 1", Layout::full);
  const auto Vt = floats("1 0 1 ; 0 1 1", Layout::full);
  const auto sampled = [&](const auto& left, const auto& right) {
    Matrix<float> C(2, 2, context());
    C(structure(pattern)) = mxm(left, right, plus_times<float>);
    return text(C);
  };
  const std::string expected = written(". 5 ; 10 .");
  CHECK(sampled(U, V) == expected);
  CHECK(sampled(U, rig::transposed(Vt)) == expected);
  CHECK(sampled(rig::transposed(Ut), V) == expected);
  CHECK(sampled(rig::transposed(Ut), rig::transposed(Vt)) == expected);
}

TEST_CASE("SpMM and SDDMM neither wait nor transpose once they know the pattern" * doctest::test_suite("conformance")) {
  const auto A = floats("1 . 2 ; . . . ; . 3 .", Layout::sparse);
  const auto X = floats("1 2 ; 3 4 ; 5 6", Layout::full);
  Matrix<float> Y = mxm(A, X, plus_times<float>);
  Matrix<float> C(3, 3, context());
  const Counters before = context().counters();
  Y = mxm(A, X, plus_times<float>);
  C(structure(A), replace) = mxm(X, rig::transposed(X), plus_times<float>);
  CHECK(Y.nvals() == 4);
  CHECK(context().counters().read_backs == before.read_backs);
  CHECK(context().counters().transposes == before.transposes);
}

}  // namespace
}  // namespace rig::test
