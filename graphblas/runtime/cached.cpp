#include "graphblas/runtime/cached.hpp"

namespace rig::detail {
namespace {

bool& keeps_caches() {
  thread_local bool keeps = false;
  return keeps;
}

}  // namespace

CacheList::Slot CacheList::add() {
  const std::scoped_lock lock(mutex_);
  return empty_.emplace(empty_.end());
}

void CacheList::remove(Slot slot) noexcept {
  exchange(slot, nullptr);
  const std::scoped_lock lock(mutex_);
  empty_.erase(slot);
}

std::shared_ptr<void> CacheList::get(Slot slot) noexcept {
  const std::scoped_lock lock(mutex_);
  if (*slot) filled_.splice(filled_.end(), filled_, slot);
  return *slot;
}

std::shared_ptr<void> CacheList::exchange(Slot slot, std::shared_ptr<void> value) noexcept {
  const std::scoped_lock lock(mutex_);
  return exchange_locked(slot, std::move(value));
}

bool CacheList::give_up_one() noexcept {
  if (keeps_caches()) return false;
  std::shared_ptr<void> oldest;  // It outlasts the lock, since it may own slots itself.
  const std::scoped_lock lock(mutex_);
  if (!filled_.empty()) oldest = exchange_locked(filled_.begin(), nullptr);
  return oldest != nullptr;
}

std::shared_ptr<void> CacheList::exchange_locked(Slot slot, std::shared_ptr<void> value) noexcept {
  auto& destination = value ? filled_ : empty_;
  destination.splice(destination.end(), *slot ? filled_ : empty_, slot);
  return std::exchange(*slot, std::move(value));
}

KeepCaches::KeepCaches(bool keep) : before_(std::exchange(keeps_caches(), keep)) {}

KeepCaches::~KeepCaches() { keeps_caches() = before_; }

}  // namespace rig::detail
