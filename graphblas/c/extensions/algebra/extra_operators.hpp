// The operators that SuiteSparse predefines and the core's catalogue lacks.
#pragma once

#include "graphblas/c/predefined.hpp"

namespace rig::detail::c {

enum class ExtraCode : std::uint8_t {
  // clang-format off
  sqrt, exp, exp2, expm1, log, log2, log10, log1p, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh,
  ceil, floor, round, trunc, signum, is_infinite, is_nan, is_finite, cbrt, erf, erfc, lgamma, tgamma, frexpx, frexpe,
  conj, creal, cimag, carg, positioni, positioni1, positionj, positionj1,
  rminus, rdiv, pow, iseq, isne, isgt, isge, islt, isle, atan2, hypot, fmod, remainder, ldexp, copysign, cmplx,
  bget, bset, bclr, bshift, firsti1, firstj1, secondi1, secondj1
  // clang-format on
};

/// Fails with GrB_DOMAIN_MISMATCH unless it exists for that type.
Function builtin_function(ExtraCode code, const DomainPointer& domain);

}  // namespace rig::detail::c
