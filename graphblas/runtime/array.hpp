// Memory on a device, with the accounting that its context reports.
#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "graphblas/runtime/backend.hpp"

namespace rig::detail {

/// A back end's memory under a limit. Arrays keep it alive.
class Memory : public std::enable_shared_from_this<Memory> {
 public:
  Memory(std::unique_ptr<Backend> backend, std::size_t limit) : backend_(std::move(backend)), limit_(limit) {}

  /// Uninitialised, never null, and padded to 16 bytes so that a wide load may overrun the last item.
  /// Throws OutOfMemory.
  std::shared_ptr<void> allocate(Offset count, std::size_t item_bytes);

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] Offset allocations() const { return allocations_; }
  [[nodiscard]] Offset bytes() const { return bytes_; }
  [[nodiscard]] Offset peak_bytes() const { return peak_bytes_; }

 private:
  std::unique_ptr<Backend> backend_;
  std::size_t limit_;
  std::atomic<Offset> allocations_ = 0;
  std::atomic<Offset> bytes_ = 0;
  std::atomic<Offset> peak_bytes_ = 0;
};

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
  [[nodiscard]] bool shared() const { return memory_.use_count() > 1; }

  /// Tells whether the memory is still in use, without keeping it.
  [[nodiscard]] std::weak_ptr<void> watch() const { return memory_; }

  [[nodiscard]] Array first(Offset count) const { return {memory_, count}; }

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
