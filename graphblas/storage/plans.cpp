#include "graphblas/storage/plans.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

PlanCache::Entry& PlanCache::entry_for(const Storage& A, const PlanTrial& trial) {
  const int sum_words =
      trial.layout == PlanLayout::panels ? static_cast<int>(divide_up(trial.sum_bytes, sizeof(Word))) : 0;
  const bool valued = trial.layout != PlanLayout::narrow && !A.values.iso;
  std::erase_if(entries_, [](const Entry& entry) { return entry.valued && entry.values.expired(); });
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    if (entry.layout != trial.layout || entry.sum_words != sum_words) return false;
    return valued ? entry.values.lock().get() == A.values.bytes.data() : !entry.valued || entry.plan.get() != nullptr;
  });
  if (found != entries_.end()) return *found;
  Entry& entry = entries_.emplace_back();
  entry.layout = trial.layout;
  entry.sum_words = sum_words;
  entry.valued = valued;
  if (valued) entry.values = A.values.bytes.watch();
  return entry;
}

SharedPlan PlanCache::find(const Storage& A, const PlanTrial& trial) {
  Device& device = *A.device;
  const std::scoped_lock lock(mutex_);
  Entry& entry = entry_for(A, trial);
  Record& record = entry.records[trial.semiring];
  if (entry.unsuited || record.won == false) return nullptr;
  SharedPlan plan = entry.plan.get();
  if (record.won == true) {
    if (plan) return plan;
    record = {};  // It was given up, and must earn its place again.
  }
  if (std::max(++record.products, trial.when.products) < trial.due) return plan;
  try {
    const KeepCaches keep(!trial.when.displaces);
    if (plan) {
      record.won = trial.wins(*plan);
      return *record.won ? plan : nullptr;
    }
    std::optional<MxvPlan> built = trial.build();
    entry.unsuited = !built;
    record.won = built && trial.wins(*built);
    return *record.won ? entry.plan.set(device.caches(), std::move(*built)) : nullptr;
  } catch (const OutOfMemory&) {
    record = {};
    device.chose(Path::no_plan, "there is no room to try one");
    return plan;
  }
}

void PlanCache::retire(const Storage& A, const PlanTrial& trial) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entry_for(A, trial);
  entry.records[trial.semiring].won = false;
  if (std::ranges::none_of(entry.records, [](const auto& each) { return each.second.won == true; })) entry.plan.take();
}

void PlanCache::drop() {
  const std::scoped_lock lock(mutex_);
  entries_.clear();
}

std::size_t PlanCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  std::size_t total = 0;
  for (const Entry& entry : entries_) {
    if (const auto plan = entry.plan.get()) total += std::visit([](const auto& held) { return held.bytes(); }, *plan);
  }
  return total;
}

}  // namespace rig::detail
