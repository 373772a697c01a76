// What assign and subassign share.
#pragma once

#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {

inline void assign(const OutputArguments& out, const Container& A, const Placement& placement) {
  core::assign(out.taking(*A.domain), placement, out.first(A));
}

inline void fill(const OutputArguments& out, const ValueArgument& x, const Placement& placement) {
  const Domain& own = *out.container().domain;
  core::assign(out.taking(x.domain_for(own)), placement, x.constant(own, "the value"));
}

}  // namespace rig::detail::c
