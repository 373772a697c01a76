// The narrow floats as value types: casts, masks, order, operators, users' text and files.
#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <vector>

#include "graphblas/graphblas.hpp"
#include "tests/io/scratch.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
using Floats = std::vector<float>;

template <class T>
Vector<T> vector_of(const std::vector<T>& values) {
  return Vector<T>::from_tuples(std::ssize(values), slice(0, std::ssize(values)), values, context());
}

template <class Object>
Floats floats_in(const Object& object) {
  const auto values = object.tuples().values;
  return {values.begin(), values.end()};
}

static_assert(sizeof(Half) == 2 && sizeof(BFloat16) == 2 && sizeof(Float8E4M3) == 1 && sizeof(Float8E5M2) == 1);
static_assert(std::is_trivial_v<Half> && std::is_same_v<decltype(Half{} + Half{}), float>);
static_assert(std::numeric_limits<Half>::max() == 65504 && std::numeric_limits<Half>::epsilon() == 0x1p-10F);
static_assert(std::numeric_limits<BFloat16>::min() == 0x1p-126F && std::numeric_limits<Float8E5M2>::max() == 57344);
static_assert(detail::Min<Float8E5M2>::identity() == kInfinity && detail::Max<Float8E5M2>::identity() == -kInfinity);
static_assert(detail::Min<Float8E4M3>::identity() == 448 && detail::Max<Float8E4M3>::identity() == -448);

TEST_CASE_TEMPLATE("narrow: operators", T, Half, BFloat16, Float8E4M3, Float8E5M2) {
  CHECK(plus<T>(1.5, 2) == 3.5);
  CHECK(minus<T>(1.5, 2) == -0.5);
  CHECK(times<T>(1.5, 2) == 3);
  CHECK(divide<T>(1.5, 2) == 0.75);
  CHECK(reciprocal<T>(4) == 0.25);
  CHECK(abs<T>(negate<T>(3)) == 3);
  CHECK(logical_or<T>(-0.0, 2) == 1);
  CHECK(less<T>(-2, 1));
  CHECK(equal<T>(-0.0, 0));
  CHECK(not_equal<T>(kNan, kNan));
  CHECK((min<T>(kNan, 2) == 2 && min<T>(2, kNan) == 2 && min<T>(-3, 2) == -3));
  CHECK((max<T>(kNan, 2) == 2 && max<T>(2, kNan) == 2 && max<T>(-3, 2) == 2));
}

TEST_CASE_TEMPLATE("narrow: casts, masks and order", T, Half, BFloat16, Float8E4M3, Float8E5M2) {
  const Vector<T> u = vector_of<T>({2.5, kNan, -0.0, -384, 0.25});
  CHECK(floats_in(Vector<std::int8_t>(u)) == Floats{2, 0, 0, -128, 0});
  CHECK(floats_in(Vector<bool>(u)) == Floats{1, 1, 0, 1, 1});
  CHECK(Vector<Complex<float>>(u).get(0) == Complex<float>{2.5, 0});
  CHECK(*Vector<Float8E5M2>(u).get(3) == -384);
  CHECK(floats_in(Vector<T>(vector_of<int>({-3, 0, 96}))) == Floats{-3, 0, 96});
  CHECK(floats_in(Vector<T>(vector_of<Complex<double>>({{1.5, 7}}))) == Floats{1.5});

  Vector<int> marked(u.size(), context());
  marked(values(u)) = 1;
  CHECK(marked.tuples().indices == std::vector<Index>{0, 1, 3, 4});
  const Vector<Index> order = sort_order(u);
  CHECK(order.tuples().values == std::vector<Index>{3, 2, 4, 0, 1});
}

TEST_CASE("narrow: a 64-bit integer is rounded once") {
  constexpr std::int64_t kTie = (std::int64_t{1} << 60) + (std::int64_t{1} << 52);
  const Floats expected{0x1p60F, 0x1.02p60F, -0x1.02p60F, -0x1p60F};
  const std::vector<std::int64_t> integers{kTie, kTie + 1, -kTie - 1, -kTie + 1};
  CHECK(floats_in(Vector<BFloat16>(vector_of(integers))) == expected);
  for (std::size_t k = 0; k < integers.size(); ++k) CHECK(BFloat16(integers[k]) == expected[k]);
  CHECK(BFloat16(std::numeric_limits<std::uint64_t>::max()) == 0x1p64F);
}

TEST_CASE("narrow: the operator's type decides where a result is rounded") {
  const Vector<Half> u = vector_of<Half>({2048, 1});
  const auto ones = Vector<Half>::full(2, 1, context());
  const Vector<float> in_half = ewise_add(u, ones, plus<Half>);
  const Vector<float> in_float = ewise_add(u, ones, plus<float>);
  CHECK(floats_in(in_half) == Floats{2048, 2});
  CHECK(floats_in(in_float) == Floats{2049, 2});
  CHECK(reduce(u, plus<float>) == 2049);
  CHECK(reduce(vector_of<Float8E4M3>({3, kNan, -7}), min<Float8E4M3>) == -7);
}

TEST_CASE("narrow: users' text names the types, and its math is in float") {
  const auto op = RIG_LAMBDA((Half x) {
    static_assert(std::is_same_v<decltype(std::sqrt(x) + std::pow(x, 2) + std::abs(x)), float>);
    rig::BFloat16 y = std::sqrt(x);
    y += std::numeric_limits<Float8E5M2>::epsilon();
    return -y;
  });
  const Vector<BFloat16> w = apply(vector_of<Half>({4, 9}), op);
  CHECK(floats_in(w) == Floats{-2.25, -3.25});
}

TEST_CASE_TEMPLATE("narrow: files", T, Half, BFloat16, Float8E4M3, Float8E5M2) {
  using Limits = std::numeric_limits<T>;
  const Scratch scratch;
  const std::string path = scratch.path("narrow.mtx");
  const T top = Limits::has_infinity ? Limits::infinity() : Limits::max();
  const auto A = Matrix<T>::from_tuples(2, 2, {0, 0, 1, 1}, {0, 1, 0, 1},
                                        {T(0.1), T::from_bits(1), Limits::lowest(), top}, context());
  experimental::write_matrix(path, A);
  CHECK(floats_in(read_matrix<T>(path, context())) == floats_in(A));

  std::ofstream(path) << "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 " << 1.25 * Limits::max() << "\n";
  CHECK_THROWS_AS(read_matrix<T>(path, context()), ParseError);
}

}  // namespace
}  // namespace rig::test
