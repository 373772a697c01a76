// Users' types and operators, and all that their text may use. rig::check compiles that text where there is no GPU.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <graphblas/installation.hpp>
#include <limits>
#include <type_traits>

#include "expect.hpp"

namespace released {

// clang-format off
RIG_STRUCT(Interval, float low; float high;);
RIG_STRUCT(Widen, float margin; Interval operator()(float x) const { return {x - margin, x + margin}; });
RIG_STRUCT(Hull, Interval operator()(Interval a, Interval b) const {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
});
RIG_STRUCT(Labelled, using uses = rig::Uses<Interval>; Interval span; Index label;);

// Each of these is true at x = 1.
RIG_STRUCT(UsesMath, bool operator()(double x) const {
  const double zero = x - 1;
  const double ones = std::abs(-x) * std::fabs(-x) * std::sqrt(x) * std::cbrt(x) * std::hypot(x, zero) *
      std::pow(x, 3.0) * std::exp(zero) * std::exp2(zero) * std::cos(zero) * std::cosh(zero) * std::erfc(zero) *
      std::tgamma(x) * std::ceil(x) * std::floor(x) * std::trunc(x) * std::round(x) * std::rint(x) *
      std::nearbyint(x) * std::fmin(x, 2.0) * std::fmax(x, zero) * std::fdim(x, zero) * std::fma(x, x, zero) *
      std::ldexp(x, 0) * std::copysign(x, 2.0) * std::nextafter(x, x) * std::clamp(x + 5, zero, x);
  const double zeros = std::expm1(zero) + std::log(x) + std::log2(x) + std::log10(x) + std::log1p(zero) +
      std::sin(zero) + std::tan(zero) + std::asin(zero) + std::acos(x) + std::atan(zero) + std::sinh(zero) +
      std::tanh(zero) + std::asinh(zero) + std::acosh(x) + std::atanh(zero) + std::atan2(zero, x) + std::erf(zero) +
      std::lgamma(x) + std::fmod(x, x) + std::remainder(x, x);
  return std::fabs(ones - 1) + std::fabs(zeros) < 1e-12 && std::lround(x) == 1 && std::llround(x) == 1 &&
         !std::isnan(x) && !std::isinf(x) && std::isfinite(x) && std::signbit(-x);
});
RIG_STRUCT(UsesTypes, bool operator()(float x) const {
  using Real = std::numeric_limits<float>;
  using Whole = std::numeric_limits<int16_t>;
  static_assert(Real::digits == 24 && Real::has_infinity && Whole::is_integer && Whole::is_signed);
  static_assert(std::is_same_v<std::conditional_t<true, std::remove_cvref_t<const Index&>, void>, std::int64_t>);
  static_assert(std::is_integral_v<uint8_t> && std::is_floating_point_v<float> && std::is_arithmetic_v<int8_t>);
  static_assert(std::is_signed_v<std::ptrdiff_t> && std::is_unsigned_v<std::size_t>);
  static_assert(sizeof(uint16_t) + sizeof(int32_t) + sizeof(uint32_t) + sizeof(int64_t) + sizeof(uint64_t) == 26);
  const auto bits = std::bit_cast<std::uint32_t>(x);
  const rig::Complex<float> z{x, x};
  const float narrow = rig::Half(x) * rig::BFloat16(x) * rig::Float8E4M3(x) * rig::Float8E5M2(x);
  return std::popcount(bits) == 7 && std::countl_zero(bits) == 2 && std::countr_zero(bits) == 23 &&
         Real::lowest() < Real::min() && Real::epsilon() < x && Real::max() < Real::infinity() &&
         std::isnan(Real::quiet_NaN()) && (z * z).imag == 2 && narrow == 1;
});
// clang-format on

namespace {

int known_to_the_host(int x) { return x + 1; }

void structs() {
  const Vector<Interval> each = apply(vector("1 . 4"), Widen{.margin = 0.5F});
  const auto hull = rig::monoid(Hull{}, Interval{99, -99});
  const Interval extent = reduce(each, hull);
  EXPECT(extent.low == 0.5F && extent.high == 4.5F);

  Vector<Labelled> labelled = apply(each, RIG_LAMBDA((Interval x, Index row, Index) { return Labelled{x, row}; }));
  labelled.erase_if(RIG_LAMBDA((Labelled x) { return x.span.low < 1; }));
  EXPECT(labelled.nvals() == 1 && labelled.get(2).value().label == 2);

  Vector<Interval> merged = Vector<Interval>::from_tuples(3, {0, 0}, {Interval{1, 2}, Interval{5, 6}}, Hull{});
  merged(rig::accum(Hull{})) = each;
  EXPECT(merged.get(0).value().low == 0.5F && merged.get(0).value().high == 6);
}

void signatures() {
  const Vector<int> u = vector("1 . 3");
  EXPECT_VECTOR("11 . 19", apply(u, u, Scalar<int>(10), RIG_LAMBDA((auto x, auto y, auto z) { return x * y + z; })));
  EXPECT_VECTOR(". . 3", select(u, RIG_LAMBDA((rig::experimental::Ignored, Index row, Index) { return row > 0; })));
  const auto place = RIG_LAMBDA((int, int, rig::Position at) { return 100 * at.row + 10 * at.inner + at.column; });
  EXPECT_MATRIX(".; 120", mxm(matrix(". . .; . . 1"), matrix(".; .; 1"), semiring(rig::plus<Index>, place)));
  const int step = 5;
  EXPECT_VECTOR("7 . 9", apply(u, rig::host_only([&](int x) { return known_to_the_host(x) + step; })));
  EXPECT_VECTOR("1", apply(vector("1"), UsesMath{}));
  EXPECT_VECTOR("1", apply(vector("1"), UsesTypes{}));
}

void checking() {
  if (rig::experimental::describe_nvrtc().version.empty()) {
    skip("without NVRTC, operators are not compiled for the GPU");
    EXPECT_THROWS(rig::DeviceError, rig::check(UsesMath{}));
    return;
  }
  rig::check(UsesMath{});
  rig::check(UsesTypes{});
  rig::check(RIG_LAMBDA((Labelled x) { return x.span.low; }));
  rig::check(rig::monoid(Hull{}, Interval{99, -99}));
  rig::check(rig::semiring(rig::max<float>, RIG_LAMBDA((float x, float y) { return std::min(x, y); })));
  rig::check<float, int>(RIG_LAMBDA((auto x, auto y) { return x * y; }));
  EXPECT_THROWS(rig::CompileError, rig::check(RIG_LAMBDA((int x) { return known_to_the_host(x); })));
}

}  // namespace

void check_user_code() {
  structs();
  signatures();
  checking();
}

}  // namespace released
