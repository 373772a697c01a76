// The most reliable route through a network, with a value type and a semiring of our own.
// An ordinary C++ compiler builds this file, and the operators run on the GPU if there is one.
#include <cstdio>
#include <cstdlib>
#include <graphblas/graphblas.hpp>

namespace {

using rig::Index, rig::Matrix, rig::Vector;

// The chance that a message arrives, and the node that it comes from last.
RIG_STRUCT(Route, double chance; Index via;);

// A monoid must commute, so ties go to the lower node.
RIG_STRUCT(Likelier, Route operator()(Route a, Route b) const {
  if (a.chance != b.chance) return a.chance > b.chance ? a : b;
  return a.via < b.via ? a : b;
});

// The multiply takes two different types, learns where its term lies, and has state.
// clang-format off
RIG_STRUCT(Forward,
  double relay;
  Route operator()(Route route, double link, rig::Position at) const {
    return {route.chance * relay * link, at.inner};
  });
// clang-format on

/// Bellman-Ford: a best route has fewer links than there are nodes.
Vector<Route> best_routes(const Matrix<double>& links, Index source, double relay) {
  const auto likelier = rig::monoid(Likelier{}, Route{0, 0});
  const auto relaying = rig::semiring(likelier, Forward{relay});
  Vector<Route> best(links.nrows(), links.context());
  best.set(source, {1, source});
  for (Index hops = 1; hops < links.nrows(); ++hops) best(accum(likelier)) = vxm(best, links, relaying);
  return best;
}

}  // namespace

int main() try {
  // links(i, j) is the chance that the link from i to j works.
  const auto links =
      Matrix<double>::from_tuples(5, 5, {0, 0, 1, 1, 2, 3}, {1, 2, 2, 3, 3, 4}, {0.9, 0.5, 0.8, 0.4, 0.9, 0.7});
  const Vector<Route> best = best_routes(links, 0, 0.99);

  const auto [nodes, routes] = best.tuples();
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    std::printf("node %ld: chance %.3f, via node %ld\n", nodes[k], routes[k].chance, routes[k].via);
  }

  const Vector<Route> likely = select(best, RIG_LAMBDA((Route route) { return route.chance > 0.5; }));
  std::printf("%ld nodes are more likely reached than not\n", likely.nvals());
  return likely.nvals() == 4 && routes[3].via == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const rig::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
