// Compiled once by each compiler, with the name of its function as PART.
#include <graphblas/installation.hpp>

#include "routes.hpp"

#ifndef PART
#define PART by_gcc
#endif

rig::Vector<routes::Route> routes::PART(const rig::Vector<Route>& from, const rig::Matrix<float>& A, const Ring& ring) {
  const rig::Vector<Route> next = vxm(from, A, ring);
  const auto doubled = RIG_LAMBDA((Route r) { return Route{2 * r.length, r.hops}; });
  try {
    rig::check(ring);
    rig::check(doubled);
  } catch (const rig::DeviceError&) {
    if (!rig::experimental::describe_nvrtc().version.empty()) throw;
  }
  return apply(next, doubled);
}
