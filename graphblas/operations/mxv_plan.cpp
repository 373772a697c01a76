#include "graphblas/operations/mxv_plan.hpp"

#include <chrono>

#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/rows.hpp"

namespace rig::detail {
namespace {

PlanFacts plan_facts(const Storage& A, int sum_bytes) {
  constexpr Offset kSampledEntries = 4096;
  Device& device = *A.device;
  const Offset samples = std::min(kSampledEntries, A.slots());
  const Offset far = tally<rows::is_far>(device, samples, A.view(), A.slots() / samples, device.tuning().line_columns);
  return {.longest_row = A.pattern->profile(device).longest_row,
          .far_percent = 100 * far / samples,
          .fits_panels = fits_panels(A, sum_bytes)};
}

/// In milliseconds.
double time_product(const Storage& A, const Storage& x, const PlanRequest& request, const MxvPlan* plan) {
  const Device& device = *A.device;
  if (const auto& times = device.tuning().plan_times) {
    if (plan == nullptr) return times->unplanned;
    if (is_striped(plan)) return times->striped;
    return by_layout(layout_of(*plan), times->panels, times->narrow, times->slices);
  }
  device.synchronize();
  const auto start = std::chrono::steady_clock::now();
  pull_with_plan(A, x, request.semiring, plan, request.when.borrowed);
  device.synchronize();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Whether the candidate takes at most this percentage of the time of `rival`, which is null for no plan.
bool wins(const MxvPlan& candidate, const MxvPlan* rival, Offset percent, const Storage& A,
          const PlanRequest& request) {
  Device& device = *A.device;
  const Storage x = request.vector();
  double time = time_product(A, x, request, &candidate);  // First, so that it pays for whatever both allocate.
  const std::size_t loaded = device.loaded_kernels();
  double to_beat = time_product(A, x, request, rival);
  if (device.loaded_kernels() != loaded || 2 * time > to_beat) {  // One run settles only a wide gap.
    time = std::min(time, time_product(A, x, request, &candidate));
    to_beat = std::min(to_beat, time_product(A, x, request, rival));
  }
  const bool won = 100 * time <= to_beat * static_cast<double>(percent);
  device.chose(
      Path::spmv_plan, "{} take {:.3f} ms against {:.3f}, and {}",
      by_layout(layout_of(candidate), "panels", is_striped(&candidate) ? "striped tiles" : "narrow tiles", "slices"),
      time, to_beat, won ? "win" : "lose");
  return won;
}

/// In the faster of the two orders.
std::optional<MxvPlan> build_narrow_plan(const Storage& A, const PlanRequest& request) {
  std::optional<MxvPlan> by_slot = build_narrow(A);
  if (!by_slot || !request.may_stripe) return by_slot;
  const MxvPlan other = striped(*A.device, std::get<Narrow>(*by_slot));
  return wins(other, &*by_slot, 100, A, request) ? other : by_slot;
}

/// `facts` are found if they are needed and not yet known.
std::optional<MxvPlan> build_plan(PlanLayout layout, const Storage& A, const PlanRequest& request,
                                  std::optional<PlanFacts>& facts) {
  if (layout == PlanLayout::narrow) return build_narrow_plan(A, request);
  if (!facts) facts = plan_facts(A, request.sum_bytes);
  if (!is_candidate(layout, *facts, A.device->tuning())) return std::nullopt;
  if (layout == PlanLayout::panels) return build_panels(A, request.sum_bytes);
  return build_slices(A);
}

}  // namespace

bool may_have_plan(const Storage& A) {
  return A.device->runs_kernels() && !A.dense() && !A.has_zombies() && A.slots() >= A.device->tuning().plan_slots;
}

SharedPlan find_plan(const Storage& A, const PlanRequest& request) {
  if (!may_have_plan(A)) return nullptr;
  const std::size_t semiring = fingerprint({&request.semiring.type, 1});
  const Tuning& tuning = A.device->tuning();
  SharedPlan best;
  std::optional<PlanFacts> facts;
  for (const PlanLayout layout : {PlanLayout::panels, PlanLayout::narrow, PlanLayout::slices}) {
    if (layout != PlanLayout::narrow && request.when.borrowed) continue;
    const auto build = [&] { return build_plan(layout, A, request, facts); };
    const Offset percent = layout == PlanLayout::narrow ? tuning.narrow_percent : tuning.plan_percent;
    const auto beats_best = [&](const MxvPlan& candidate) { return wins(candidate, best.get(), percent, A, request); };
    const PlanTrial trial{.layout = layout,
                          .sum_bytes = request.sum_bytes,
                          .may_stripe = request.may_stripe,
                          .semiring = semiring,
                          .when = request.when,
                          .due = by_layout(layout, tuning.panel_calls, tuning.narrow_calls, tuning.slice_calls),
                          .build = std::ref(build),
                          .wins = std::ref(beats_best)};
    SharedPlan found = A.pattern->plans().find(A, trial);
    if (!found) continue;
    if (layout == PlanLayout::panels) return found;  // The others do nothing for columns that far apart.
    best = std::move(found);
  }
  return best;
}

SharedPlan find_plan_now(const Storage& A, const Operator& semiring, const Type& vector, int sum_bytes, Planning when) {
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
