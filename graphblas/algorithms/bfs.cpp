// A vertex keeps the first value that reaches it: its neighbour's level plus one, and that neighbour's index.
#include "graphblas/algorithms/bfs.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/algorithms/searches.hpp"

namespace rig::detail {
namespace {

RIG_STRUCT(Visit, Index level; Index parent;);

constexpr PropagateOptions kFirst{.keep = Keep::first};

template <class Add>
Vector<std::int32_t> levels_from(Index source, const Matrix<bool>& A, const Add& add) {
  const auto step = semiring(add, NextLevel{});
  return propagate(Vector<std::int32_t>::from_pattern(A.nrows(), {source}, 0, A.context()), A, step, kFirst);
}

Vector<Index> lowest_parents(Index source, const Matrix<bool>& A) {
  const auto step = semiring(min<Index>, RIG_LAMBDA((Index, rig::Ignored, Position at) { return at.inner; }));
  return propagate(Vector<Index>::from_pattern(A.nrows(), {source}, source, A.context()), A, step, kFirst);
}

BfsResult levels_and_any_parents(Index source, const Matrix<bool>& A) {
  const auto step =
      semiring(any<Visit>, RIG_LAMBDA((Visit from, rig::Ignored, Position at) { return Visit{from.level + 1, at.inner}; }));
  const Vector<Visit> found =
      propagate(Vector<Visit>::from_pattern(A.nrows(), {source}, {0, source}, A.context()), A, step, kFirst);
  return {apply(found, RIG_LAMBDA((Visit visit) { return visit.level; })),
                apply(found, RIG_LAMBDA((Visit visit) { return visit.parent; }))};
}

}  // namespace

BfsResult bfs(const Matrix<bool>& A, const BfsOptions& options) {
  const Index source = options.source;
  agree_on_options("bfs", A, options.source, options.parents);
  require_vertex("bfs", source, require_square("bfs", A));
  const Vector<Index> none(A.nrows(), A.context());
  if (experimental::is_repeatable(A.context())) {
    // `any` repeats only by pulling in every round, which a deep graph cannot afford.
    return {levels_from(source, A, min<std::int32_t>), options.parents ? lowest_parents(source, A) : none};
  }
  return options.parents ? levels_and_any_parents(source, A)
                         : BfsResult{levels_from(source, A, any<std::int32_t>), none};
}

}  // namespace rig::detail
