// What the SpMV plan costs to build, and whether one PageRank call gains from it.
#include <fmt/core.h>

#include <limits>

#include "benchmarks/families.hpp"
#include "benchmarks/groups.hpp"
#include "graphblas/runtime/device.hpp"

namespace rig::bench {
namespace {

Context context_without_plans() {
  if (!Context().is_gpu()) return separate_context();
  detail::Tuning tuning;
  tuning.plan_slots = std::numeric_limits<detail::Offset>::max();
  return detail::Device::make_context(detail::make_cuda_backend({}), {}, tuning);
}

}  // namespace

void measure_plan(const Run& run, const Input& input) {
  const Matrix<float> A = with_random_values<float>(input.pattern);
  const Vector<float> x = random_vector<float>(A.ncols());
  Vector<float> y(A.nrows());
  const auto multiply = [&] { y = mxv(A, x, plus_times<float>); };
  const auto start_afresh = [&] {
    A.drop_caches();
    multiply();
  };
  const double plain = time_median(multiply, 5, start_afresh);
  const Vector<double> expected = y;
  const std::int64_t before = A.context().counters().bytes;
  time_steady(multiply);
  const std::int64_t bytes = A.context().counters().bytes - before;
  // Any plan takes more than a byte for each entry.
  if (bytes < A.nvals()) {
    run.report.add({.operation = "Building the mxv plan",
                    .input = input.name,
                    .note = fmt::format("none is kept for {} entries", A.nvals())});
    return;
  }

  const double building = time_median([&] { experimental::plan_mxv(A); }, 3, start_afresh);
  const double planned = time_median(multiply, 21);
  require(distance(y, expected) < kFloatTolerance, "mxv with a plan on " + input.name);
  const std::string repaid =
      planned < plain ? fmt::format("repaid by {} calls", std::ceil(building / (plain - planned))) : "never repaid";
  run.report.add({.operation = "Building the mxv plan",
                  .input = input.name,
                  .milliseconds = building,
                  .note = fmt::format("{}, of {} ms instead of {}; {} MB for {} entries", repaid, figure(planned),
                                      figure(plain), bytes / 1'000'000, A.nvals())});
}

void measure_planned_pagerank(const Run& run, const Input& input) {
  const auto measure = [](const Matrix<bool>& A) {
    Vector<float> scores(A.nrows(), A.context());
    const double time = time_median([&] { scores = pagerank<float>(A, {.tolerance = 0, .iterations = 20}).scores; }, 3,
                                    [&] { A.drop_caches(); });
    return std::pair{time, scores.to(Context())};
  };
  const auto [with, scores] = measure(input.pattern);
  const auto [without, expected] = measure(make_pattern(input.name, context_without_plans()));
  require(distance(scores, expected) < kFloatTolerance, "PageRank with a plan on " + input.name);
  run.report.add({"PageRank, 20 iterations on a fresh matrix",
                  input.name,
                  with,
                  "the same without a plan",
                  without,
                  {input.pick({1, 0, 0, 0})}});
  const double again = time_median([&] { pagerank<float>(input.pattern, {.tolerance = 0, .iterations = 20}); }, 3);
  const bool has_target = input.name == "groups:4000000:32" || input.name == "forum:233000:490";
  run.report.add({.operation = "PageRank, 20 iterations again",
                  .input = input.name,
                  .milliseconds = again,
                  .target = {0, has_target ? 9.0 : 0}});
}

}  // namespace rig::bench
