// Memory on a device, with the accounting that its context reports.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/backend.hpp"
#include "graphblas/runtime/cached.hpp"

namespace rig::detail {

/// A back end's memory under a limit. Arrays keep it alive.
class Memory : public std::enable_shared_from_this<Memory> {
 public:
  Memory(std::unique_ptr<Backend> backend, std::size_t limit) : backend_(std::move(backend)), limit_(limit) {}

  /// Uninitialised, never null, and padded to 16 bytes so that a wide load may overrun the last item.
  /// Where there is no room it gives up caches, the least recently used first, and then throws OutOfMemory.
  /// A Workspace that is in use is asked first.
  std::shared_ptr<void> allocate(Offset count, std::size_t item_bytes);

  /// Runs a call of the back end that takes memory outside the pool, as loading code does. While it throws OutOfMemory,
  /// idle memory and then caches are given up for it.
  template <class Call>
  auto with_room(const Call& call) {
    for (bool trimmed = false;; trimmed = true) {
      try {
        return call();
      } catch (const OutOfMemory&) {
        if (trimmed && !caches_->give_up_one()) throw;
      }
      backend_->release_idle();
    }
  }

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] const std::shared_ptr<CacheList>& caches() const { return caches_; }
  [[nodiscard]] Offset allocations() const { return allocations_; }
  [[nodiscard]] Offset bytes() const { return bytes_; }
  [[nodiscard]] Offset peak_bytes() const { return peak_bytes_; }

 private:
  [[nodiscard]] bool allows(Offset total) const { return limit_ == 0 || static_cast<std::size_t>(total) <= limit_; }
  void* try_allocate(Offset bytes);
  void* allocate_instead_of_caches(Offset bytes);

  std::unique_ptr<Backend> backend_;
  std::size_t limit_;
  std::shared_ptr<CacheList> caches_ = std::make_shared<CacheList>();
  std::mutex making_room_;  // So that no thread fails while another is still freeing a cache.
  std::atomic<Offset> allocations_ = 0;
  std::atomic<Offset> bytes_ = 0;
  std::atomic<Offset> peak_bytes_ = 0;
};

/// Whether there are other owners. If not, all that former ones did comes before whatever the caller does next:
/// `use_count` alone orders nothing, but releasing the copy does.
template <class T>
bool is_shared(const std::shared_ptr<T>& pointer) {
  return std::shared_ptr<T>(pointer).use_count() > 2;
}

/// A shared handle to an array on a device. It converts to its device pointer, which is null for no array.
/// An array that has been published in an object is written again only by a sole owner.
template <class T>
class Array {
 public:
  Array() = default;
  Array(std::shared_ptr<void> memory, Offset size) : memory_(std::move(memory)), size_(size) {}

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  operator T*() const { return data(); }
  [[nodiscard]] Offset size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(size_) * sizeof(T); }
  [[nodiscard]] bool shared() const { return is_shared(memory_); }

  /// Tells whether the memory is still in use, without keeping it.
  [[nodiscard]] std::weak_ptr<void> watch() const { return memory_; }

  [[nodiscard]] Array first(Offset count) const { return {memory_, count}; }

  /// It need not be aligned or padded as a whole array is.
  [[nodiscard]] Array part(Offset begin, Offset count) const { return {{memory_, data() + begin}, count}; }

  /// The same memory as items of another type.
  template <class Other>
  [[nodiscard]] Array<Other> as() const {
    return {memory_, static_cast<Offset>(bytes() / sizeof(Other))};
  }

 private:
  std::shared_ptr<void> memory_;
  Offset size_ = 0;
};

}  // namespace rig::detail
