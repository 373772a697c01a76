// Exits with 0 if a route that passes through all three compilers' files is right, and their exceptions arrive.
#include "routes.hpp"

namespace {

bool refuses_shape(routes::Step* step, const rig::Matrix<float>& A, const routes::Ring& ring) {
  try {
    step(rig::Vector<routes::Route>(A.nrows() + 1), A, ring);
  } catch (const rig::DimensionMismatch&) {
    return true;
  }
  return false;
}

}  // namespace

int main() {
  using routes::Route;
  const auto ring = rig::semiring(rig::monoid(routes::Shorter{}, Route{1e300, 0}), routes::Extend{.toll = 0.5F});
  const auto A = rig::Matrix<float>::from_tuples(5, 5, {0, 0, 1, 2, 3}, {1, 2, 3, 3, 4}, {1.F, 2.F, 9.F, 3.F, 4.F});
  auto reached = rig::Vector<Route>::from_tuples(5, {0}, {Route{0, 0}});
  for (routes::Step* step : {routes::by_gcc, routes::by_clang, routes::by_nvcc}) {
    if (!refuses_shape(step, A, ring)) return 1;
    reached = step(reached, A, ring);
  }
  const Route end = reached.get(4).value_or(Route{});
  return end.length == 43 && end.hops == 3 ? 0 : 1;
}
