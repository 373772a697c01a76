// The widest path from one town to every other: the route whose narrowest road is as wide as can be.
#include <algorithm>
#include <cstdio>
#include <graphblas/graphblas.hpp>

RIG_STRUCT(Wider, float operator()(float a, float b) const { return std::max(a, b); });
RIG_STRUCT(Narrowed, float operator()(float so_far, float road) const { return std::min(so_far, road); });

int main() try {
  const auto roads = rig::Matrix<float>::from_tuples(4, 4, {0, 0, 1, 2}, {1, 2, 3, 3}, {5, 3, 2, 4});
  const auto start = rig::Vector<float>::from_tuples(4, {0}, {std::numeric_limits<float>::infinity()});
  const auto widest = rig::semiring(rig::monoid(Wider{}, 0.0F), Narrowed{});

  const rig::Vector<float> width = propagate(start, roads, widest);
  std::printf("the widest path from 0 to 3 is %g wide\n", width.get(3).value());
  return width.get(3) == 3 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
