// A vertex keeps the first value that reaches it: its neighbour's level plus one, and that neighbour's index.
#include "graphblas/algorithms/bfs.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/propagate.hpp"
#include "graphblas/runtime/device.hpp"

namespace rig::detail {
namespace {

RIG_STRUCT(Visit, Index level; Index parent;);

template <class Levels, class Visits>
BfsResult search(const Matrix<bool>& A, const BfsOptions& options, const Levels& levels, const Visits& visits) {
  const Index n = A.nrows();
  const Index source = options.source;
  const PropagateOptions first{.keep = Keep::first};
  if (!options.parents) {
    const auto step = semiring(levels, RIG_LAMBDA((std::int32_t level, Ignored) { return level + 1; }));
    return {propagate(Vector<std::int32_t>::from_pattern(n, {source}, 0, A.context()), A, step, first),
            Vector<Index>(n, A.context())};
  }
  const auto step =
      semiring(visits, RIG_LAMBDA((Visit from, Ignored, Position at) { return Visit{from.level + 1, at.inner}; }));
  const Vector<Visit> found =
      propagate(Vector<Visit>::from_pattern(n, {source}, {0, source}, A.context()), A, step, first);
  return {apply(found, RIG_LAMBDA((Visit visit) { return visit.level; })),
                apply(found, RIG_LAMBDA((Visit visit) { return visit.parent; }))};
}

}  // namespace

BfsResult bfs(const Matrix<bool>& A, const BfsOptions& options) {
  require_vertex("bfs", options.source, require_square("bfs", A));
  if (!Device::of(A.context()).repeatable()) return search(A, options, any<std::int32_t>, any<Visit>);
  // `any` repeats only by pulling in every round, which a deep graph cannot afford.
  const auto lower_parent = RIG_LAMBDA((Visit a, Visit b) { return a.parent <= b.parent ? a : b; });
  return search(A, options, min<std::int32_t>, monoid(lower_parent, Visit{0, greatest<Index>()}));
}

}  // namespace rig::detail
