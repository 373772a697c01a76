// The narrow floats' conversions against the host functions of the CUDA Toolkit, bit for bit: on the host, in a kernel
// that knows the types, and through the casts that learn them at run time.
#include <doctest/doctest.h>

#ifdef RIG_HAS_CUDA

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "graphblas/graphblas.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

RIG_STRUCT(InEveryFormat, Half half; BFloat16 bfloat; Float8E4M3 e4m3; Float8E5M2 e5m2;);
RIG_STRUCT(FromEveryFormat, float half, bfloat, e4m3, e5m2;);

template <class T>
constexpr std::uint32_t kCodes = 1U << (8 * sizeof(T));

template <class T>
Vector<T> on_device(const std::vector<T>& values) {
  return Vector<T>::from_tuples(std::ssize(values), slice(0, std::ssize(values)), values, untuned_context());
}

template <class T, class Theirs>
float toolkit_widened(std::uint32_t code) {
  const auto bits = static_cast<typename T::Bits>(code);
  if constexpr (std::is_same_v<T, Half>) {
    return Theirs(__half_raw{bits});
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return Theirs(__nv_bfloat16_raw{bits});
  } else {
    Theirs x;
    x.__x = bits;
    return static_cast<float>(x);
  }
}

/// Every number of T and every tie between two of them, each with its neighbours in Real, and the extremes of Real.
template <class T, class Real>
std::vector<Real> boundaries() {
  using Limits = std::numeric_limits<Real>;
  using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  const auto infinity = std::bit_cast<Bits>(Limits::infinity());
  std::vector<Real> values{Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity()};
  for (int bit = 0; bit < Limits::digits - 1; ++bit) values.push_back(std::bit_cast<Real>(infinity | Bits{1} << bit));
  double step = 0;
  for (std::uint32_t code = 0; code <= std::numeric_limits<T>::max().bits; ++code) {
    const double exact = T::from_bits(code);
    if (code < std::numeric_limits<T>::max().bits) step = T::from_bits(code + 1) - exact;
    for (const auto x : {static_cast<Real>(exact), static_cast<Real>(exact + step / 2)})
      values.insert(values.end(), {std::nextafter(x, Real{0}), x, std::nextafter(x, Limits::infinity())});
  }
  for (std::size_t k = 0, count = values.size(); k < count; ++k) values.push_back(-values[k]);
  return values;
}

template <class T, class Theirs, class Real>
void check_rounding(T InEveryFormat::* member) {
  const std::vector<Real> values = boundaries<T, Real>();
  const Vector<Real> u = on_device(values);
  const Vector<InEveryFormat> typed = apply(u, RIG_LAMBDA((auto x) { return InEveryFormat{x, x, x, x}; }));
  const std::vector<InEveryFormat> by_kernel = typed.tuples().values;
  const std::vector<T> by_cast = Vector<T>(u).tuples().values;
  REQUIRE(by_cast.size() == values.size());
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Theirs reference(values[k]);
    const unsigned expected = *reinterpret_cast<const typename T::Bits*>(&reference);
    const unsigned host = T(values[k]).bits;
    const unsigned kernel = (by_kernel[k].*member).bits;
    const unsigned run_time = by_cast[k].bits;
    if (host != expected || kernel != expected || run_time != expected)
      FAIL(values[k], " is ", expected, ", not ", host, " (host), ", kernel, " (kernel), ", run_time, " (run time)");
  }
}

template <class T, class Theirs>
void check_widening(float FromEveryFormat::* member) {
  std::vector<std::uint32_t> codes(kCodes<T>);
  std::iota(codes.begin(), codes.end(), 0);
  std::vector<T> values(codes.size());
  std::ranges::transform(codes, values.begin(), T::from_bits);
  const Vector<FromEveryFormat> typed =
      apply(on_device(codes), RIG_LAMBDA((std::uint32_t code) {
              return FromEveryFormat{Half::from_bits(code), BFloat16::from_bits(code), Float8E4M3::from_bits(code),
                                     Float8E5M2::from_bits(code)};
            }));
  const std::vector<FromEveryFormat> by_kernel = typed.tuples().values;
  const std::vector<double> by_cast = Vector<double>(on_device(values)).tuples().values;
  const auto bits = [](float x) { return std::bit_cast<std::uint32_t>(x); };
  for (const std::uint32_t code : codes) {
    const float expected = toolkit_widened<T, Theirs>(code);
    // What becomes of a NaN's payload between float and double is the processor's affair.
    const bool cast_agrees = std::isnan(expected) ? std::isnan(by_cast[code])
                                                  : std::bit_cast<std::uint64_t>(by_cast[code]) ==
                                                        std::bit_cast<std::uint64_t>(double{expected});
    if (bits(values[code]) != bits(expected) || bits(by_kernel[code].*member) != bits(expected) || !cast_agrees)
      FAIL("code ", code, " is not widened to ", expected);
  }
}

template <class Real>
void check_rounding_from() {
  check_rounding<Half, __half, Real>(&InEveryFormat::half);
  check_rounding<BFloat16, __nv_bfloat16, Real>(&InEveryFormat::bfloat);
  check_rounding<Float8E4M3, __nv_fp8_e4m3, Real>(&InEveryFormat::e4m3);
  check_rounding<Float8E5M2, __nv_fp8_e5m2, Real>(&InEveryFormat::e5m2);
}

TEST_CASE("narrow: floats round as in the CUDA Toolkit") { check_rounding_from<float>(); }

TEST_CASE("narrow: doubles round as in the CUDA Toolkit") { check_rounding_from<double>(); }

TEST_CASE("narrow: every code widens as in the CUDA Toolkit") {
  check_widening<Half, __half>(&FromEveryFormat::half);
  check_widening<BFloat16, __nv_bfloat16>(&FromEveryFormat::bfloat);
  check_widening<Float8E4M3, __nv_fp8_e4m3>(&FromEveryFormat::e4m3);
  check_widening<Float8E5M2, __nv_fp8_e5m2>(&FromEveryFormat::e5m2);
}

}  // namespace
}  // namespace rig::test

#else

TEST_CASE("narrow: conversions agree with the CUDA Toolkit, which this build lacks" * doctest::skip()) {}

#endif
