// Device memory that only saves time, and that a context gives up before it fails an allocation.
//
// That allocation may come from a thread that holds any lock of any object. So giving up takes no lock but the list's
// own, and nothing is allocated on a device, or destroyed, while that is held.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <utility>

namespace rig::detail {

/// The values of one context's Cached slots.
class CacheList {
 public:
  using Slot = std::list<std::shared_ptr<void>>::iterator;

  Slot add();
  void remove(Slot slot) noexcept;
  /// Counts as a use.
  std::shared_ptr<void> get(Slot slot) noexcept;
  std::shared_ptr<void> exchange(Slot slot, std::shared_ptr<void> value) noexcept;

  /// Empties the slot that was used longest ago. False if all are empty, or this thread has a KeepCaches.
  bool give_up_one() noexcept;

 private:
  std::shared_ptr<void> exchange_locked(Slot slot, std::shared_ptr<void> value) noexcept;

  std::mutex mutex_;                         // Guards what follows.
  std::list<std::shared_ptr<void>> filled_;  // In the order of their last use.
  std::list<std::shared_ptr<void>> empty_;
};

/// A value that may vanish at any time, though never from under someone who has got it. Its owner's lock guards the
/// slot itself, as it would a plain member.
template <class T>
class Cached {
 public:
  Cached() = default;
  Cached(const Cached&) = delete;
  Cached(Cached&&) = delete;
  Cached& operator=(const Cached&) = delete;
  Cached& operator=(Cached&&) = delete;
  ~Cached() {
    if (list_) list_->remove(slot_);
  }

  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<T> get() const {
    return list_ ? std::static_pointer_cast<T>(list_->get(slot_)) : nullptr;
  }
  /// Returns the value as `get` would. A slot stays with the first list that it is given.
  std::shared_ptr<T> set(const std::shared_ptr<CacheList>& list, T value) {
    auto held = std::make_shared<T>(std::move(value));
    if (!list_) {
      slot_ = list->add();
      list_ = list;
    }
    list_->exchange(slot_, held);
    return held;
  }
  /// Empties the slot, and returns what it held.
  std::shared_ptr<T> take() { return list_ ? std::static_pointer_cast<T>(list_->exchange(slot_, nullptr)) : nullptr; }

 private:
  std::shared_ptr<CacheList> list_;
  CacheList::Slot slot_;
};

/// While one lives, its thread's allocations fail rather than displace a cache. It is for memory that is itself
/// optional.
class KeepCaches {
 public:
  explicit KeepCaches(bool keep = true);
  KeepCaches(const KeepCaches&) = delete;
  KeepCaches(KeepCaches&&) = delete;
  KeepCaches& operator=(const KeepCaches&) = delete;
  KeepCaches& operator=(KeepCaches&&) = delete;
  ~KeepCaches();

 private:
  bool before_;
};

}  // namespace rig::detail
