// A vertex keeps the first value that reaches it: its neighbour's level plus one, and that neighbour's index.
#include "graphblas/algorithms/bfs.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/propagate.hpp"

namespace rig::detail {
namespace {

RIG_STRUCT(Visit, Index level; Index parent;);

}  // namespace

BfsResult bfs(const Matrix<bool>& A, const BfsOptions& options) {
  const Index n = require_square("bfs", A);
  const Index source = options.source;
  require_vertex("bfs", source, n);
  if (!options.parents) {
    const auto step = semiring(any<std::int32_t>, RIG_LAMBDA((std::int32_t level, Ignored) { return level + 1; }));
    return {propagate(Vector<std::int32_t>::from_pattern(n, {source}, 0, A.context()), A, step),
            Vector<Index>(n, A.context())};
  }
  const auto step =
      semiring(any<Visit>, RIG_LAMBDA((Visit from, Ignored, Position at) { return Visit{from.level + 1, at.inner}; }));
  const Vector<Visit> visits = propagate(Vector<Visit>::from_pattern(n, {source}, {0, source}, A.context()), A, step);
  return {apply(visits, RIG_LAMBDA((Visit visit) { return visit.level; })),
                apply(visits, RIG_LAMBDA((Visit visit) { return visit.parent; }))};
}

}  // namespace rig::detail
