#include "graphblas/operations/mxv_plan.hpp"

#include <chrono>

#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/rows.hpp"

namespace rig::detail {
namespace {

PlanFacts plan_facts(const Storage& A, int sum_bytes, Reuse reuse) {
  constexpr Offset kSampledEntries = 4096;
  Device& device = *A.device;
  const Offset samples = std::min(kSampledEntries, A.slots());
  const Offset far = tally<rows::is_far>(device, samples, A.view(), A.slots() / samples, device.tuning().line_columns);
  return {.longest_row = A.pattern->profile(device).longest_row,
          .far_percent = 100 * far / samples,
          .fits_panels = fits_panels(A, sum_bytes),
          .reuse = reuse};
}

std::optional<MxvPlan> build_plan(PullKernel layout, const Storage& A, int sum_bytes) {
  if (layout == PullKernel::panels) return build_panels(A, sum_bytes);
  return build_slices(A);
}

/// The milliseconds of a product. One that takes more than `enough` is run again, since it may have
/// compiled a kernel.
double time_product(const Storage& A, const Storage& x, const Operator& semiring, const MxvPlan* plan, double enough) {
  const Device& device = *A.device;
  if (const auto& times = device.tuning().plan_times) {
    if (plan == nullptr) return times->unplanned;
    return kernel_of(*plan) == PullKernel::panels ? times->panels : times->slices;
  }
  const auto time_once = [&] {
    device.synchronize();
    const auto start = std::chrono::steady_clock::now();
    pull_with_plan(A, x, semiring, plan);
    device.synchronize();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };
  const double first = time_once();
  return first <= enough ? first : std::min(first, time_once());
}

std::optional<MxvPlan> search_plans(const Storage& A, const PlanRequest& request, Reuse reuse) {
  Device& device = *A.device;
  std::optional<MxvPlan> winner;
  std::optional<Storage> x;
  double best = 0;
  const auto attempt = [&](PullKernel layout) {
    std::optional<MxvPlan> candidate = build_plan(layout, A, request.sum_bytes);
    if (!candidate) return;
    if (!x) {
      x = request.vector();
      best = time_product(A, *x, request.semiring, nullptr, 0);
    }
    const double needed = best * static_cast<double>(device.tuning().plan_percent) / 100;
    const double time = time_product(A, *x, request.semiring, &*candidate, needed);
    const bool wins = time <= needed;
    device.chose(Path::spmv_plan, "{} take {:.3f} ms against {:.3f}, and are {}",
                 layout == PullKernel::panels ? "panels" : "slices", time, best, wins ? "kept" : "dropped");
    if (!wins) return;
    winner = std::move(candidate);
    best = time;
  };
  try {
    for (const PullKernel layout : plan_candidates(plan_facts(A, request.sum_bytes, reuse), device.tuning()))
      attempt(layout);
  } catch (const OutOfMemory&) {
    if (!winner) throw;
    device.chose(Path::no_plan, "there is no room to try another layout");
  }
  return winner;
}

}  // namespace

bool may_have_plan(const Storage& A) {
  return A.device->runs_kernels() && !A.dense() && !A.has_zombies() && A.slots() >= A.device->tuning().plan_slots;
}

std::shared_ptr<const MxvPlan> find_plan(const Storage& A, const PlanRequest& request) {
  if (!may_have_plan(A)) return nullptr;
  return A.pattern->plans().find(A, request.sum_bytes, request.when,
                                 [&](Reuse reuse) { return search_plans(A, request, reuse); });
}

std::shared_ptr<const MxvPlan> find_plan_now(const Storage& A, const Operator& semiring, const Type& vector,
                                             int sum_bytes, Planning when) {
  Device& device = *A.device;
  if (device.repeatable()) return nullptr;
  const auto ones = [&] {
    constexpr float kOne = 1;
    const Values one = cast_values(device, iso_values(device, type_of<float>, &kOne), 1, vector);
    return dense_vector(device, A.columns, expand(device, one, A.columns.extent()));
  };
  return find_plan(A, {.semiring = semiring, .sum_bytes = sum_bytes, .when = when, .vector = ones});
}

}  // namespace rig::detail
