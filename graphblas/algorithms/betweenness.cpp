// Brandes's algorithm, with a row for each source of a batch. Over the edges v -> w from one level to the next,
//   going out,   paths(w) = the sum of paths(v);
//   coming back, dependency(v) = paths(v) * the sum of (1 + dependency(w)) / paths(w).
#include "graphblas/algorithms/betweenness.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

/// Rows longer than this may have too many products to sort, and a product with a full matrix takes their place.
constexpr Index kWideLevel = Index{1} << 15;
/// A search of at most this many levels is likely to have wide ones, or hubs. In a deeper one, choosing the method for
/// each level only adds a tenth to the time.
constexpr std::size_t kShallowLevels = 32;
/// A batch that the caller leaves open has about this many scores, in at most this many rows.
constexpr Index kBatchScores = Index{1} << 26;
constexpr Index kLargestBatch = 256;
/// A level multiplies a count by less than 2^31, so one below this cannot overflow before the next check.
constexpr double kLargeCount = 1e200;
constexpr std::size_t kLevelsPerCheck = 8;

// clang-format off
RIG_STRUCT(LogOfSum,
  double operator()(double x, double y) const { return std::fmax(x, y) + std::log1p(std::exp(-std::fabs(x - y))); });
// clang-format on
RIG_STRUCT(ExpOfSum, double operator()(double x, double y) const { return std::exp(x + y); });
RIG_STRUCT(LogOfCount, double operator()(double x) const { return std::log(x); });

/// Numbers of paths, held as they are.
struct PlainCounts {
  static constexpr bool kCanOverflow = true;
  static constexpr double kZero = 0;
  static auto semiring() { return plus_first<double>; }
  static auto inverse() { return reciprocal<double>; }
  static auto plain_product() { return times<double>; }
};

/// Held as logarithms: a grid of 520 by 520 already has more shortest paths than a double can count.
struct LogCounts {
  static constexpr bool kCanOverflow = false;
  static constexpr double kZero = -1e300;  // Finite, so that two of them have a difference.
  static auto semiring() { return rig::semiring(monoid(LogOfSum{}, kZero), first<double>); }
  static auto inverse() { return negate<double>; }
  static auto plain_product() { return ExpOfSum{}; }
};

/// Entry (s, v) of level d is the number of shortest paths from source s to v, which is d edges away.
using Levels = std::vector<Matrix<double>>;

template <class Counts>
Matrix<double> next_level(const Matrix<bool>& A, const Matrix<double>& level, const Matrix<bool>& seen) {
  Matrix<double> next(level.nrows(), level.ncols(), A.context());
  if (level.nvals() <= kWideLevel * level.nrows()) {
    next(~structure(seen), replace) = mxm(level, A, Counts::semiring());
    return next;
  }
  auto padded = Matrix<double>::full(level.nrows(), level.ncols(), Counts::kZero, A.context());
  padded(accum(second<double>)) = level;
  next(~structure(seen), replace) = mxm(padded, A, Counts::semiring());
  return select(next, bind_second(greater<double>, Counts::kZero));
}

/// Adds the remaining levels. It stops early, and returns false, if the counts come near to overflowing.
template <class Counts>
bool count_paths(const Matrix<bool>& A, Levels& levels, Matrix<bool>& seen) {
  while (true) {
    const bool check = Counts::kCanOverflow && levels.size() % kLevelsPerCheck == 0;
    if (check && reduce(levels.back(), max<double>) > kLargeCount) return false;
    seen(structure(levels.back())) = true;
    Matrix<double> next = next_level<Counts>(A, levels.back(), seen);
    if (next.nvals() == 0) return true;
    levels.push_back(std::move(next));
  }
}

/// Summed over the sources. Level 0 is left out: a source does not lie between itself and another vertex.
template <class Counts>
Vector<double> dependencies(const Matrix<bool>& A, Levels levels) {
  const Index sources = levels.front().nrows();
  auto dependency = Matrix<double>::full(sources, A.ncols(), 0, A.context());
  // Dot products cost the level's edges however long its rows are, and need no transpose. A GPU has a quicker method
  // for many edges.
  const Method method = A.context().is_gpu() && levels.size() <= kShallowLevels ? Method::automatic : Method::dot;
  Matrix<double> share = apply(levels.back(), Counts::inverse());  // (1 + dependency) / paths
  for (levels.pop_back(); levels.size() > 1; levels.pop_back()) {
    const Matrix<double>& paths = levels.back();
    Matrix<double> onward(sources, A.ncols(), A.context());
    onward(structure(paths), replace) = mxm(share, transposed(A), Counts::semiring(), {.method = method});
    dependency(accum(plus<double>)) = ewise_mult(paths, onward, Counts::plain_product());
    share = ewise_add(Matrix<double>(apply(paths, Counts::inverse())), onward, Counts::semiring());
  }
  return reduce_columns(dependency, plus<double>);
}

Vector<double> scores_from(const Matrix<bool>& A, std::span<const Index> sources) {
  const Index rows = std::ssize(sources);
  Levels levels{Matrix<double>::from_pattern(rows, A.ncols(), slice(0, rows), sources, 1, A.context())};
  // A bitmap takes each level in place, where a sparse matrix would be merged anew.
  Matrix<bool> seen(rows, A.ncols(), A.context());
  experimental::pin_layout(seen, experimental::Layout::bitmap);
  if (count_paths<PlainCounts>(A, levels, seen)) return dependencies<PlainCounts>(A, std::move(levels));
  for (Matrix<double>& level : levels) level = apply(level, LogOfCount{});
  count_paths<LogCounts>(A, levels, seen);
  return dependencies<LogCounts>(A, std::move(levels));
}

std::vector<Index> sources_of(const BetweennessOptions& options, Index n) {
  for (const Index source : options.sources) require_vertex("betweenness", source, n);
  if (!options.sources.empty()) return options.sources;
  std::vector<Index> sources(n);
  std::iota(sources.begin(), sources.end(), Index{0});
  if (options.samples == 0 || options.samples >= n) return sources;
  // std::sample draws differently in each standard library.
  std::mt19937_64 random(options.seed);
  for (Index k = 0; k < options.samples; ++k)
    std::swap(sources[k], sources[k + static_cast<Index>(random() % static_cast<std::uint64_t>(n - k))]);
  sources.resize(options.samples);
  return sources;
}

void check_options(const BetweennessOptions& options) {
  if (options.samples < 0 || options.batch < 0) {
    throw InvalidValue(fmt::format("betweenness: samples and batch must be at least 0, but they are {} and {}",
                                   options.samples, options.batch));
  }
  if (options.samples > 0 && !options.sources.empty())
    throw InvalidValue("betweenness: give either sources or samples, not both");
}

}  // namespace

Vector<double> betweenness(const Matrix<bool>& A, const BetweennessOptions& options) {
  const Index n = require_square("betweenness", A);
  check_options(options);
  auto scores = Vector<double>::full(n, 0, A.context());
  const std::vector<Index> sources = sources_of(options, n);
  if (A.nvals() == 0) return scores;
  const Index batch = options.batch > 0 ? options.batch : std::clamp<Index>(kBatchScores / n, 1, kLargestBatch);
  for (std::span<const Index> left = sources; !left.empty();) {
    const Index taken = std::min<Index>(batch, std::ssize(left));
    scores(accum(plus<double>)) = scores_from(A, left.first(taken));
    left = left.subspan(taken);
  }
  return scores;
}

}  // namespace rig::detail
