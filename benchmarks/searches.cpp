// Many searches at once, with a row of the frontier for each: a short, wide mxm on every level.
#include <fmt/core.h>

#include "benchmarks/groups.hpp"
#include "graphblas/algorithms/bfs.hpp"

namespace rig::bench {
namespace {

using Level = std::int32_t;

/// Vertices that have edges, spread evenly over those.
std::vector<Index> spread_sources(const Matrix<bool>& A, Index count) {
  const std::vector<Index> occupied = Vector<bool>(reduce_rows(A, logical_or<bool>)).tuples().indices;
  std::vector<Index> sources(count);
  for (Index k = 0; k < count; ++k) sources[k] = occupied.at((2 * k + 1) * std::ssize(occupied) / (2 * count));
  return sources;
}

Matrix<Level> levels_from(const Matrix<bool>& A, const std::vector<Index>& sources) {
  const Index rows = std::ssize(sources);
  auto F = Matrix<bool>::from_pattern(rows, A.ncols(), slice(0, rows), sources, true);
  Matrix<Level> L(rows, A.ncols());
  for (Level level = 0; F.nvals() > 0; ++level) {
    L(structure(F)) = level;
    F(~structure(L), replace) = mxm(F, A, any_pair<bool>);
  }
  return L;
}

bool agrees_with_bfs(const Matrix<bool>& A, const std::vector<Index>& sources, const Matrix<Level>& L) {
  for (Index row = 0; row < L.nrows(); ++row) {
    const Vector<Level> levels = extract(L, row, all);
    if (distance(levels, bfs(A, {.source = sources[row]}).levels) != 0) return false;
  }
  return true;
}

}  // namespace

void measure_searches(const Run& run, const Input& input) {
  const Matrix<bool>& A = input.pattern;
  for (const Index count : {8, 64, 200}) {
    const std::vector<Index> sources = spread_sources(A, count);
    Matrix<Level> L(count, A.ncols());
    const double time = time_median([&] { L = levels_from(A, sources); }, 3);
    const std::string name = fmt::format("{} searches by mxm", count);
    require(agrees_with_bfs(A, sources, L), name + " on " + input.name);
    run.report.add({.operation = name,
                    .input = input.name,
                    .milliseconds = time,
                    .target = {.milliseconds = count == 64 && input.name == "kron:20" ? 40.0 : 0.0},
                    .note = fmt::format("{} levels", reduce(L, max<Level>) + 1)});
  }
}

}  // namespace rig::bench
