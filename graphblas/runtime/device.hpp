// What a Context is a handle to: a back end, its memory, its loaded kernels and its counters.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <map>
#include <mutex>
#include <span>
#include <tuple>
#include <typeindex>

#include "graphblas/runtime/array.hpp"
#include "graphblas/runtime/kernel.hpp"
#include "graphblas/runtime/path.hpp"
#include "graphblas/runtime/trace.hpp"
#include "graphblas/runtime/tuning.hpp"

namespace rig::detail {

/// Memory that a part of the library keeps on a device between calls. It does its own locking.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch(Scratch&&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  Scratch& operator=(Scratch&&) = delete;
  virtual ~Scratch() = default;

  /// Frees what it can do without. It must not call the device.
  virtual void give_up() {}
};

[[noreturn]] void throw_not_distributed(const char* operation);

class Device {
 public:
  Device(std::unique_ptr<Backend> backend, const Context::Options& options, const Tuning& tuning);

  /// Throws InvalidValue for a distributed context, on which only graphblas/distributed may work.
  static Device& of(const Context& context, const char* operation = "this call");
  /// The same, but of a distributed context it gives this rank's.
  static Device& beneath(const Context& context) { return *context.device_; }
  static Context make_context(std::unique_ptr<Backend> backend, const Context::Options& options = {},
                              const Tuning& tuning = {});

  [[nodiscard]] Backend& backend() const { return memory_->backend(); }
  [[nodiscard]] const std::shared_ptr<CacheList>& caches() const { return memory_->caches(); }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  [[nodiscard]] bool runs_kernels() const { return runner_ != nullptr; }
  // These two are for a device that does.
  [[nodiscard]] int multiprocessors() const { return runner_->multiprocessors(); }
  [[nodiscard]] int shared_bytes() const { return runner_->shared_bytes(); }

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
    upload_bytes(array, items, array.bytes());
    return array;
  }
  void upload_bytes(void* to, const void* from, std::size_t bytes);
  /// For copy-on-write: it is counted.
  template <class T>
  Array<T> duplicate(const Array<T>& original) {
    Array<T> array = allocate<T>(original.size());
    backend().copy(array, original, array.bytes());
    count(&Counters::copies);
    return array;
  }

  /// The only way from the device to the host, but for download_staged. It waits, and is counted.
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

  /// Compiles the kernel on first use. Call it through the typed `launch` of launch.hpp.
  void launch(const UntypedKernel& kernel, const TypeList& types, Grid grid, const void* const* arguments);
  /// Compiles and loads the kernel, unless that has been done.
  void* find_kernel(const UntypedKernel& kernel, const TypeList& types);
  [[nodiscard]] std::size_t loaded_kernels() const;

  /// This device's one T, which is made on first use and lasts as long as the device.
  template <std::derived_from<Scratch> T>
  T& scratch() {
    const std::scoped_lock lock(mutex_);
    auto found = scratch_.find(typeid(T));
    if (found == scratch_.end()) found = scratch_.emplace(typeid(T), std::make_unique<T>()).first;
    return static_cast<T&>(*found->second);
  }
  void give_up_scratch();

  void count(std::int64_t Counters::* counter, std::int64_t amount = 1);
  void count_read_back(std::size_t bytes);
  /// Records the choice of a kernel or path in the counters and, with its reason, in the trace.
  template <class... Facts>
  void chose(Path path, fmt::format_string<const Facts&...> reason, const Facts&... facts) {
    count_path(name_of(path));
    if (Trace::enabled()) Trace::note(name_of(path), fmt::format(reason, facts...));
  }
  [[nodiscard]] Counters counters() const;

 private:
  /// Once a module is unloaded, other types may come to lie at the addresses that a kernel is known by.
  struct KnownKernel {
    void* handle;
    std::size_t fingerprint;
    std::uint64_t checked_at;  // The number of modules unloaded when that last matched.
  };

  [[nodiscard]] bool repays_staging(const void* on_host, std::size_t bytes) const;
  void count_path(std::string_view path);

  std::shared_ptr<Memory> memory_;
  Tuning tuning_;
  KernelRunner* runner_;
  bool repeatable_;

  mutable std::mutex mutex_;  // Guards what follows.
  Counters counters_;
  std::map<std::tuple<TypeList, std::string_view, int, int>, KnownKernel> kernels_;  // With the name and launch bounds.
  std::map<std::type_index, std::unique_ptr<Scratch>> scratch_;
};

}  // namespace rig::detail
