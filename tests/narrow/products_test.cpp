// The products on narrow data: the results of the same data in float, in no more memory.
#include <doctest/doctest.h>

#include <vector>

#include "graphblas/graphblas.hpp"
#include "graphblas/runtime/device.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

constexpr Index kSize = 96;
constexpr Index kWidth = 24;

/// About one position in `sparsity` has an entry. The values are quarters up to 1.75, which every format holds; sums
/// of their products are exact in float, but most are not in 8 bits.
template <class T>
Matrix<T> make_matrix(Index rows, Index columns, Index sparsity, const Context& context) {
  std::vector<Index> i;
  std::vector<Index> j;
  std::vector<T> values;
  for (Index k = 0; k < rows * columns; ++k) {
    if (k * k % 1009 % sparsity != 0) continue;
    i.push_back(k / columns);
    j.push_back(k % columns);
    values.emplace_back(static_cast<float>(k * 7 % 11 - 3) / 4);
  }
  return Matrix<T>::from_tuples(rows, columns, i, j, values, context);
}

template <class T>
struct Operands {
  Context context = make_context();
  Matrix<T> sparse = make_matrix<T>(kSize, kSize, 24, context);
  Matrix<T> full = make_matrix<T>(kSize, kWidth, 1, context);
  Vector<T> ones = Vector<T>::full(kSize, 1, context);
};

struct Outcome {
  std::vector<float> values;
  std::int64_t kept_bytes;     // The operands with their caches.
  std::int64_t working_bytes;  // The most that a further product adds to those.
};

template <class T, class Product>
Outcome run(const Product& product) {
  const Operands<T> operands;
  const std::vector<float> values = product(operands).tuples().values;
  operands.context.synchronize();
  const Counters before = operands.context.counters();
  // The peak cannot be reset, so what is in use is raised to it.
  detail::Device& device = detail::Device::of(operands.context);
  const auto ballast = device.allocate<std::byte>(before.peak_bytes - before.bytes);
  const std::int64_t level = operands.context.counters().bytes;
  product(operands).wait();
  return {values, before.bytes, operands.context.counters().peak_bytes - level};
}

template <class T, class Product>
void check_like_float(const Product& product) {
  const Outcome narrow = run<T>(product);
  const Outcome wide = run<float>(product);
  CHECK(!wide.values.empty());
  CHECK(narrow.values == wide.values);
  CHECK(narrow.kept_bytes < wide.kept_bytes);
  CHECK(narrow.working_bytes <= wide.working_bytes);
}

TEST_CASE("narrow products: mxv") {
  check_like_float<Float8E4M3>([](const auto& x) { return Vector<float>(mxv(x.sparse, x.ones, plus_times<float>)); });
}

TEST_CASE("narrow products: mxm under a mask") {
  check_like_float<BFloat16>([](const auto& x) {
    Matrix<float> C(kSize, kSize, x.context);
    C(structure(x.sparse)) = mxm(x.sparse, transposed(x.sparse), plus_times<float>, {.method = Method::dot});
    return C;
  });
}

TEST_CASE("narrow products: mxm") {
  check_like_float<Float8E5M2>([](const auto& x) { return Matrix<float>(mxm(x.sparse, x.sparse, plus_times<float>)); });
}

TEST_CASE("narrow products: SpMM") {
  check_like_float<Half>([](const auto& x) { return Matrix<float>(mxm(x.sparse, x.full, plus_times<float>)); });
}

/// The encodings, in which a NaN equals itself.
template <class T>
std::vector<int> codes_of(const Matrix<T>& A) {
  std::vector<int> codes;
  for (const T value : A.tuples().values) codes.push_back(value.bits);
  return codes;
}

template <class T>
void check_rounded_once(const Matrix<T>& A, const Matrix<T>& X) {
  const Matrix<float> sums = mxm(A, X, plus_times<float>);
  CHECK(codes_of(Matrix<T>(mxm(A, X, plus_times<float>))) == codes_of(Matrix<T>(sums)));
}

Context packing_context() {
  detail::Tuning tuning = small_tuning();
  tuning.packed_width = detail::Tuning{}.packed_width;
  return make_context(tuning);
}

TEST_CASE_TEMPLATE("narrow products: SpMM rounds its float sums once", T, Half, BFloat16, Float8E4M3) {
  const Context context = packing_context();
  for (const Index width : {16, 19}) {
    check_rounded_once(make_matrix<T>(40, 30, 3, context), make_matrix<T>(30, width, 1, context));
    auto long_rows = make_matrix<T>(3, 9000, 2, context);  // Each spans several strips.
    experimental::pin_layout(long_rows, experimental::Layout::sparse);
    check_rounded_once(long_rows, make_matrix<T>(9000, width, 1, context));
  }
}

TEST_CASE_TEMPLATE("narrow products: SpMM converts every code as a cast does", T, Half, BFloat16) {
  constexpr Index kCodes = 1 << 16;
  constexpr Index kColumns = 256;
  const Context context = packing_context();
  typename Matrix<T>::Tuples every;
  for (std::uint32_t code = 0; code < kCodes; ++code) {
    every.rows.push_back(code / kColumns);
    every.columns.push_back(code % kColumns);
    every.values.push_back(T::from_bits(code));
  }
  constexpr Index kRows = kCodes / kColumns;
  const auto X = Matrix<T>::from_tuples(kRows, kColumns, every.rows, every.columns, every.values, context);
  // These factors make ties, subnormal numbers and overflows.
  for (const float factor : {1.0F, 1.5F, 0.375F}) {
    const auto diagonal = Matrix<T>::from_pattern(kRows, kRows, slice(0, kRows), slice(0, kRows), factor, context);
    CHECK(codes_of(Matrix<T>(mxm(diagonal, X, plus_times<float>))) ==
          codes_of(Matrix<T>(apply(X, bind_first(times<float>, factor)))));
  }
}

TEST_CASE("narrow products: an accumulator gets the float sums of SpMM") {
  const auto A = Matrix<Half>::from_tuples(2, 4, {0, 0}, {0, 1}, {2048, 1}, context());
  auto Y = Matrix<Half>::full(2, 8, -2048, context());
  Y(accum(plus<float>)) = mxm(A, Matrix<Half>::full(4, 8, 1, context()), plus_times<float>);
  CHECK(Y.get(0, 5).value_or(0) == 1);
}

TEST_CASE("narrow products: SDDMM") {
  check_like_float<Half>([](const auto& x) {
    Matrix<float> C(kSize, kSize, x.context);
    C(structure(x.sparse)) = mxm(x.full, transposed(x.full), plus_times<float>);
    return C;
  });
}

}  // namespace
}  // namespace rig::test
