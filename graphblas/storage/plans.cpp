#include "graphblas/storage/plans.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

PlanCache::Entry& PlanCache::entry_for(const Storage& A, Kind kind) {
  const bool valued = kind.first != PlanLayout::narrow && !A.values.iso;
  std::erase_if(entries_, [](const Entry& entry) { return entry.valued && entry.values.expired(); });
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    if (entry.kind != kind) return false;
    return valued ? entry.values.lock().get() == A.values.bytes.data() : !entry.valued || entry.plan.get() != nullptr;
  });
  if (found != entries_.end()) return *found;
  Entry& entry = entries_.emplace_back();
  entry.kind = kind;
  entry.valued = valued;
  if (valued) entry.values = A.values.bytes.watch();
  return entry;
}

SharedPlan PlanCache::find(const Storage& A, const PlanTrial& trial) {
  Device& device = *A.device;
  const Kind kind{trial.layout, by_layout<Offset>(trial.layout, divide_up(trial.sum_bytes, sizeof(Word)),
                                                  trial.may_stripe ? 1 : 0, 0)};
  const std::scoped_lock lock(mutex_);
  if (unsuited_.contains(kind) || lost_.contains({kind, trial.semiring})) return nullptr;
  Entry& entry = entry_for(A, kind);
  Record& record = entry.records[trial.semiring];
  SharedPlan plan = entry.plan.get();
  if (record.has_won) {
    if (plan) return plan;
    record = {};  // It was given up, and must earn its place again.
  }
  if (std::max(++record.products, trial.when.products) < trial.due) return plan;
  try {
    const KeepCaches keep(!trial.when.displaces);
    std::optional<MxvPlan> built = plan ? std::nullopt : trial.build();
    if (!plan && !built) {
      unsuited_.insert(kind);
      return nullptr;
    }
    if (!trial.wins(plan ? *plan : *built)) {
      lost_.emplace(kind, trial.semiring);
      return nullptr;
    }
    record.has_won = true;
    return plan ? plan : entry.plan.set(device.caches(), std::move(*built));
  } catch (const OutOfMemory&) {
    record = {};
    device.chose(Path::no_plan, "there is no room to try one");
    return plan;
  }
}

void PlanCache::drop() {
  const std::scoped_lock lock(mutex_);
  entries_.clear();
  unsuited_.clear();
  lost_.clear();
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
