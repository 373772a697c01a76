// What a Context is a handle to: a back end, its memory, its loaded kernels and its counters.
#pragma once

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

#include "graphblas/runtime/array.hpp"
#include "graphblas/runtime/kernel.hpp"
#include "graphblas/runtime/trace.hpp"
#include "graphblas/runtime/tuning.hpp"

namespace rig::detail {

/// Scratch memory that a push keeps between calls, so that none of them has to clear a whole dimension.
struct PushWorkspace {
  Array<Word> claimed;  // All clear.
  Array<Column> found;
  Array<Offset> found_counts;  // All zero.
  Array<std::byte> sums;
};

class Device {
 public:
  Device(std::unique_ptr<Backend> backend, const Context::Options& options, const Tuning& tuning);

  static Device& of(const Context& context) { return *context.device_; }
  static Context make_context(std::unique_ptr<Backend> backend, const Context::Options& options = {},
                              const Tuning& tuning = {});

  [[nodiscard]] Backend& backend() const { return memory_->backend(); }
  [[nodiscard]] const std::shared_ptr<CacheList>& caches() const { return memory_->caches(); }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  [[nodiscard]] bool runs_kernels() const { return multiprocessors_ > 0; }
  [[nodiscard]] int multiprocessors() const { return multiprocessors_; }
  [[nodiscard]] bool repeatable() const { return repeatable_; }
  void synchronize() const { backend().synchronize(); }
  void release_memory();

  template <class T>
  Array<T> allocate(Offset count) {
    return {memory_->allocate(count, sizeof(T)), count};
  }
  Array<std::byte> allocate_items(Offset count, std::size_t item_bytes) {
    auto memory = memory_->allocate(count, item_bytes);
    return {std::move(memory), count * static_cast<Offset>(item_bytes)};
  }
  template <class T>
  Array<T> zeros(Offset count) {
    Array<T> array = allocate<T>(count);
    backend().zero(array, array.bytes());
    return array;
  }
  template <class T>
  Array<T> upload(const T* items, Offset count) {
    Array<T> array = allocate<T>(count);
    if (count > 0) backend().upload(array, items, array.bytes());
    return array;
  }
  /// For copy-on-write: it is counted.
  template <class T>
  Array<T> duplicate(const Array<T>& original) {
    Array<T> array = allocate<T>(original.size());
    backend().copy(array, original, array.bytes());
    count(&Counters::copies);
    return array;
  }

  /// The only way from the device to the host. It waits, and is counted.
  void download(void* to, const void* from, std::size_t bytes);
  template <class T>
  T read(const T* item) {
    T value{};
    download(&value, item, sizeof(T));
    return value;
  }

  /// Replaces each item by the sum of those before it, so that the last becomes the total of the others.
  void scan(const Array<Offset>& items);
  /// The same in one launch, where there are few items; given `words`, on the numbers of their set bits.
  /// Returns whether it did so.
  bool scan_if_small(const Array<Offset>& items, const Word* words);
  /// A stable sort on bits [begin_bit, end_bit), which also moves `payload` unless that is null.
  void sort(Array<Key>& keys, Array<Offset>& payload, int begin_bit, int end_bit);

  /// Compiles the kernel on first use. `grid.threads` is taken from the kernel.
  void launch(const Kernel& kernel, const TypeList& types, Grid grid, std::span<const void* const> arguments);
  /// Compiles and loads the kernel, unless that has been done.
  void* find_kernel(const Kernel& kernel, const TypeList& types, std::size_t arguments);

  /// The workspace, or an empty one if another thread has it or it was given up. Return it only if it is clean.
  PushWorkspace borrow_workspace();
  void return_workspace(PushWorkspace workspace);

  /// At least this many zeros, which last as long as the device: the offsets that an object without storage lends.
  const Offset* lasting_zeros(Offset count);

  void count(std::int64_t Counters::* counter);
  /// Records the choice of a kernel or path in the counters and, with its reason, in the trace.
  template <class... Facts>
  void chose(std::string_view path, fmt::format_string<const Facts&...> reason, const Facts&... facts) {
    count_path(path);
    if (Trace::enabled()) Trace::note(path, fmt::format(reason, facts...));
  }
  [[nodiscard]] Counters counters() const;

 private:
  void count_path(std::string_view path);

  std::shared_ptr<Memory> memory_;
  Tuning tuning_;
  int multiprocessors_;
  bool repeatable_;

  mutable std::mutex mutex_;  // Guards what follows.
  Counters counters_;
  // By name, launch bounds, types and their fingerprint.
  std::map<std::tuple<const char*, int, int, TypeList, std::size_t>, void*> kernels_;
  Cached<PushWorkspace> workspace_;
  std::vector<Array<Offset>> zeros_;  // Each at least twice as long as the one before.
};

}  // namespace rig::detail
