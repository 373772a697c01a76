// SpMV by tiles of the size that users get, with and without a narrow plan, against the CPU back end.
#include "kernels/tiles.hpp"

#include "tests/support/setting.hpp"
#include "tests/support/wide_values.hpp"

namespace rig::test {
namespace {

constexpr Index kTile = detail::kMostTileSlots;
constexpr Index kCrowd = 700;
constexpr Index kColumns = Index{3} * detail::kNearColumns;

/// So many rows of each length, one after another.
using Runs = std::vector<std::pair<Index, Index>>;

const std::vector<Runs>& shapes() {
  static const std::vector<Runs> all{
      {{1, 2}},
      {{2, kTile}, {3, 0}},
      {{5, 3}, {1, 6 * kTile + 9}, {40, 1}, {1, kTile - 65}, {2, 0}, {9, 300}},
      {{kTile + 70, 1}, {100, 7}},
      {{kCrowd, 0}, {20, 9}, {1, kTile}, {kCrowd, 0}, {30, 80}, {kCrowd, 0}},
  };
  return all;
}

/// The last entry of a longer row lies far from the others.
Matrix<Index> matrix_of(const Runs& runs) {
  Matrix<Index>::Tuples tuples;
  Index row = 0;
  for (const auto& [count, length] : runs) {
    for (const Index end = row + count; row < end; ++row) {
      for (Index k = 0; k < length; ++k) {
        tuples.rows.push_back(row);
        tuples.columns.push_back(k > 5 && k == length - 1 ? kColumns - 1 - row : row + 2 * k);
        tuples.values.push_back(row % 13 + k % 7);
      }
    }
  }
  return Matrix<Index>::from_tuples(row, kColumns, tuples.rows, tuples.columns, tuples.values, Context::cpu());
}

/// For the path spmv.tiles, spmv.narrow or spmv.striped.
Context tiled_context(const std::string& path) {
  detail::Tuning tuning;
  tuning.tiled_slots = tuning.plan_slots = tuning.narrow_calls = 1;
  tuning.streamed_length = tuning.regular_length = tuning.regular_ratio = 0;
  tuning.crowded_rows = kCrowd - 100;
  tuning.plan_times = {.unplanned = 2,
                       .panels = 9,
                       .narrow = path == "spmv.narrow" ? 1.0 : 9.0,
                       .slices = 9,
                       .striped = path == "spmv.striped" ? 1.0 : 9.0};
  return make_context(tuning);
}

/// product(A, u) gives a vector.
template <class Product>
void check_against_cpu(const Product& product,
                       std::initializer_list<std::string> paths = {"spmv.tiles", "spmv.narrow", "spmv.striped"}) {
  const Vector<Index> u = apply(Vector<Index>::full(kColumns, 1, Context::cpu()), row_index());
  for (const std::string& path : paths) {
    const Context own = tiled_context(path);
    for (std::size_t shape = 0; shape < shapes().size(); ++shape) {
      INFO("shape ", shape, " by ", path);
      const Matrix<Index> A = matrix_of(shapes()[shape]);
      const auto expected = product(A, u).tuples();
      const auto found = product(A.to(own), u.to(own)).tuples();
      CHECK(found.indices == expected.indices);
      CHECK((found.values == expected.values));
    }
    CHECK(own.counters().kernels[path] == std::ssize(shapes()));
  }
}

TEST_CASE("tiles sum rows of any length" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  check_against_cpu([](const auto& A, const auto& u) { return Vector<Index>(mxv(A, u, kPlusMinus)); });
}

TEST_CASE("tiles add onto a full vector" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  check_against_cpu([](const auto& A, const auto& u) {
    Vector<Index> w = apply(Vector<Index>::full(A.nrows(), 1, A.context()), row_index());
    w(accum(plus<Index>)) = mxv(A, u, kPlusMinus);
    return w;
  });
}

TEST_CASE("tiles pass over forbidden rows and absent entries" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  const auto is_kept = RIG_LAMBDA((Index k) { return k % 3 != 0 && k / 5000 != 1; });
  check_against_cpu(
      [&](const auto& A, const auto& u) {
        const Vector<Index> rows = apply(Vector<Index>::full(A.nrows(), 1, A.context()), row_index());
        const Vector<Index> mask = select(Vector<Index>(apply(rows, bind_second(plus<Index>, 2))), is_kept);
        Vector<Index> w(A.nrows(), A.context());
        w(structure(mask)) = mxv(A, Vector<Index>(select(u, is_kept)), kPlusMinus, {.direction = Direction::pull});
        return w;
      },
      {"spmv.tiles", "spmv.narrow"});
}

TEST_CASE("tiles give a positional multiply its row" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  constexpr auto kRows = semiring(plus<Index>, firsti<Index>);
  check_against_cpu([&](const auto& A, const auto& u) { return Vector<Index>(mxv(A, u, kRows)); }, {"spmv.tiles"});
}

TEST_CASE("tiles take sums too large to stage at once" * doctest::test_suite("kernels") *
          doctest::skip(backend() == BackendKind::cpu)) {
  check_against_cpu([](const auto& A, const auto& u) { return Vector<Wide>(mxv(A, u, wide_semiring())); },
                    {"spmv.tiles"});
}

TEST_CASE("striped tiles round as the others do" * doctest::skip(backend() == BackendKind::cpu)) {
  const Context own = tiled_context("spmv.tiles");
  const Matrix<float> A = apply(matrix_of(shapes()[2]).to(own), random_uniform<float>());
  const auto iso = Vector<float>::full(kColumns, 0.3F, own);
  const Vector<float> each = apply(iso, RIG_LAMBDA((float x, Index /*row*/, Index /*column*/) { return x; }));
  const auto product = [&](const Vector<float>& u) -> Vector<float> {
    return mxv(A, u, plus_times<float>, {.repeatable = true});
  };
  CHECK(product(iso) == product(each));
  CHECK(own.counters().kernels["spmv.plain"] == 1);
}

RIG_STRUCT(Huge, std::int64_t parts[400];);

TEST_CASE("sums too large for a tile go by rows") {
  const auto add = RIG_LAMBDA((Huge x, const Huge& y) { return x.parts[399] += y.parts[399], x; });
  const auto term = RIG_LAMBDA((Index a, Index x) { Huge huge{}; return huge.parts[399] = a * x, huge; });
  const Matrix<Index> A = matrix_of({{5, 1}, {1, 300}}).to(context());
  const auto u = Vector<Index>::full(kColumns, 2, context());
  const Vector<Huge> w = mxv(A, u, semiring(monoid(add, Huge{}), term));
  CHECK(w.get(5).value().parts[399] == Vector<Index>(mxv(A, u, plus_times<Index>)).get(5));
}

TEST_CASE("a repeatable product has the same bits however a mask of all rows is stored") {
  detail::Tuning tuning;
  tuning.tiled_slots = 1;
  const Context own = make_context(tuning, {.repeatable = true});
  const Matrix<float> A = apply(Matrix<float>(matrix_of({{300, 27}}).to(own)), bind_second(divide<float>, 7));
  const Vector<float> u = apply(Vector<float>::full(kColumns, 1, own), row_index());
  const auto under = [&](experimental::Layout layout) {
    auto mask = Vector<bool>::full(A.nrows(), true, own);
    experimental::pin_layout(mask, layout);
    Vector<float> w(A.nrows(), own);
    w(structure(mask)) = mxv(A, u, plus_times<float>);
    return w.tuples().values;
  };
  CHECK(under(experimental::Layout::full) == under(experimental::Layout::bitmap));
}

TEST_CASE("the first product by tiles needs no profile, and knows a full result" *
          doctest::skip(backend() == BackendKind::cpu)) {
  const Context own = tiled_context("spmv.tiles");
  const Matrix<Index> A = matrix_of({{100, 7}}).to(own);
  const Vector<Index> u = Vector<Index>::full(kColumns, 1, own);
  const Vector<Index> first = mxv(A, u, kPlusMinus);
  CHECK(experimental::layout(first) == experimental::Layout::full);
  CHECK(first.tuples().values == Vector<Index>(mxv(A, u, kPlusMinus)).tuples().values);
}

}  // namespace
}  // namespace rig::test
