#include "graphblas/storage/plans.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

std::shared_ptr<const MxvPlan> PlanCache::find(const Storage& A, int sum_bytes, Planning when,
                                               const std::function<std::optional<MxvPlan>(Reuse)>& search) {
  const auto sum_words = static_cast<int>(divide_up(sum_bytes, sizeof(Word)));
  const bool valued = !A.values.iso;
  const std::scoped_lock lock(mutex_);
  std::erase_if(entries_, [](const Entry& entry) { return entry.valued && entry.values.expired(); });
  auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    if (entry.sum_words != sum_words) return false;
    return valued ? entry.values.lock().get() == A.values.bytes.data() : !entry.valued || entry.plan.get() != nullptr;
  });
  if (found == entries_.end()) {
    found = entries_.emplace(found);
    found->sum_words = sum_words;
    found->valued = valued;
    if (valued) found->values = A.values.bytes.watch();
  }
  Device& device = *A.device;
  if (auto plan = found->plan.get()) return plan;
  const Reuse reuse{.searched = found->reuse.searched, .products = std::max(++found->reuse.products, when.products)};
  if (!reuse.reaches(device.tuning().panel_calls) && !reuse.reaches(device.tuning().slice_calls)) return nullptr;
  try {
    const KeepCaches keep(!when.displaces);
    if (std::optional<MxvPlan> winner = search(reuse)) {
      found->reuse.products = 0;  // If it is given up, it must earn its place again.
      return found->plan.set(device.caches(), std::move(*winner));
    }
    found->reuse.searched = reuse.products;
  } catch (const OutOfMemory&) {
    found->reuse.products = 0;
    device.chose(Path::no_plan, "there is no room for one");
  }
  return nullptr;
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
