// What the C text of a type or operator may use, and the glue that makes a value type or an operator of it.
// The front ends write the calls of these macros, and graphblas/runtime/spelling.cpp names the parts.
#pragma once

#include "kernels/cuda/hardware.hpp"
#include "kernels/cuda/user_scope.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses, modernize-macro-to-enum, readability-identifier-naming): the names are C's.
#define restrict __restrict__
#define _Bool bool  // NOLINT(bugprone-reserved-identifier)

// clang-format off
#ifndef INFINITY
#define INFINITY std::numeric_limits<float>::infinity()
#endif
#ifndef NAN
#define NAN std::numeric_limits<float>::quiet_NaN()
#endif
#ifndef INT32_MAX
#define INT32_MAX 2147483647
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295U
#define INT64_MAX 9223372036854775807L
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615UL
#endif

// C has no overloads: sqrt of a float is a double, and abs of one an int.
#define RIG_C_UNARY_MATH(name) inline auto name(double x) { return ::name(x); }
#define RIG_C_BINARY_MATH(name) inline double name(double x, double y) { return ::name(x, y); }

#define RIG_C_TYPE(name, size, alignment) \
  static_assert(sizeof(name) == size, "the text of a type gives another size than GxB_Type_new was told"); \
  struct alignas(alignment) rig_defined { using rig_native = name; unsigned char bytes[size]; };
#define RIG_C_OPERATOR(parameters, call, ...) \
  struct rig_defined : ::rig::detail::Builtin { \
    rig_part0 operator() parameters const { rig_local<rig_part0> rig_z; __VA_ARGS__ call; return rig_z.stored(); } \
  };
#define RIG_C_UNARY(name) \
  RIG_C_OPERATOR((const rig_part1& rig_1), name(&rig_z.value, &rig_x.value), rig_local<rig_part1> rig_x(rig_1);)
#define RIG_C_BINARY(name) \
  RIG_C_OPERATOR((const rig_part1& rig_1, const rig_part2& rig_2), name(&rig_z.value, &rig_x.value, &rig_y.value), \
                 rig_local<rig_part1> rig_x(rig_1); rig_local<rig_part2> rig_y(rig_2);)
#define RIG_C_INDEX_UNARY(name) \
  RIG_C_OPERATOR((const rig_part1& rig_1, const rig_part2& rig_2, GrB_Index rig_i, GrB_Index rig_j), \
                 name(&rig_z.value, &rig_x.value, rig_i, rig_j, &rig_y.value), \
                 rig_local<rig_part1> rig_x(rig_1); rig_local<rig_part2> rig_y(rig_2);)
// `rig_part3` is the type of theta.
#define RIG_C_INDEX_BINARY(name) \
  struct rig_defined : ::rig::detail::Builtin { \
    rig_part3 rig_3; \
    rig_part0 operator()(const rig_part1& rig_1, const rig_part2& rig_2, const ::rig::detail::Place& rig_at) const { \
      rig_local<rig_part0> rig_z; rig_local<rig_part1> rig_x(rig_1); rig_local<rig_part2> rig_y(rig_2); \
      rig_local<rig_part3> rig_theta(rig_3); \
      name(&rig_z.value, &rig_x.value, rig_at.row, rig_at.inner, &rig_y.value, rig_at.second_row, rig_at.column, \
           &rig_theta.value); \
      return rig_z.stored(); \
    } \
  };
// clang-format on

namespace rig_c {

using GrB_Index = std::uint64_t;
using std::isfinite, std::isinf, std::isnan, std::signbit, std::size_t;

RIG_UNARY_MATH(RIG_C_UNARY_MATH)
RIG_BINARY_MATH(RIG_C_BINARY_MATH)
inline int abs(int x) { return std::abs(x); }
inline double fma(double x, double y, double z) { return ::fma(x, y, z); }
inline double ldexp(double x, int exponent) { return ::ldexp(x, exponent); }

// C's own complex types are not C++. These have + - * / and == between two of one type.
using GxB_FC32_t = ::rig::Complex<float>;
using GxB_FC64_t = ::rig::Complex<double>;
inline GxB_FC32_t GxB_CMPLXF(float real, float imaginary) { return {real, imaginary}; }
inline GxB_FC64_t GxB_CMPLX(double real, double imaginary) { return {real, imaginary}; }
inline float crealf(GxB_FC32_t z) { return z.real; }
inline float cimagf(GxB_FC32_t z) { return z.imag; }
inline double creal(GxB_FC64_t z) { return z.real; }
inline double cimag(GxB_FC64_t z) { return z.imag; }

template <class Stored>
struct rig_native_of {
  using type = Stored;
};
template <class Stored>
  requires requires { typename Stored::rig_native; }
struct rig_native_of<Stored> {
  using type = typename Stored::rig_native;
};

/// A stored value as the type that the user's text knows.
template <class Stored>
struct rig_local {
  typename rig_native_of<Stored>::type value{};

  rig_local() = default;
  explicit rig_local(const Stored& stored) { ::rig::detail::copy_bytes(&value, &stored, sizeof(Stored)); }
  [[nodiscard]] Stored stored() const {
    Stored result{};
    ::rig::detail::copy_bytes(&result, &value, sizeof(Stored));
    return result;
  }
};

}  // namespace rig_c
// NOLINTEND(bugprone-macro-parentheses, modernize-macro-to-enum, readability-identifier-naming)
