// Where objects live and operations run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "graphblas/export.hpp"

namespace rig {

class Context;

namespace detail {
class Cluster;
class Device;
inline bool is_distributed(const Context& context);
}  // namespace detail

/// What a context has done since it was made. Subtract two readings to measure a stretch of code.
struct Counters {
  std::int64_t launches = 0;         ///< Kernels, scans and sorts.
  std::int64_t read_backs = 0;       ///< Times that the host waited to read from the device.
  std::int64_t read_back_bytes = 0;  ///< How much it read.
  std::int64_t compilations = 0;     ///< Kernels that were not in memory, in the library or in the disk cache.
  std::int64_t copies = 0;           ///< Shared buffers duplicated so that one owner could write to them.
  std::int64_t compactions = 0;      ///< Times that an object's zombies and pending entries were merged away.
  std::int64_t transposes = 0;       ///< Transposes built for the cache.
  std::int64_t allocations = 0;      ///< Buffers taken from the memory pool.
  std::int64_t bytes = 0;            ///< Memory in use now.
  std::int64_t peak_bytes = 0;
  /// How often each kernel or path was chosen, by its name in the trace. The names may change between releases.
  std::map<std::string, std::int64_t, std::less<>> kernels;
  std::int64_t sent_bytes = 0;  ///< What this rank has sent to others.
};

/// A handle to one device with one stream and one memory pool. Copies are the same context.
/// In a distributed one, from <graphblas/mpi.hpp>, that is this rank's device, and the members speak of it alone.
class RIG_EXPORT Context {
 public:
  struct Options {
    int device = 0;                ///< A CUDA device number, or -1 for the CPU.
    void* stream = nullptr;        ///< A cudaStream_t of that device, which outlives the context; null makes one.
    std::size_t memory_limit = 0;  ///< Bytes; 0 for no limit.
    bool repeatable = false;       ///< As if every Descriptor said so.
  };

  /// The default context, by RIG_DEVICE=auto|cpu|gpu; `auto` takes GPU 0 if it can be used.
  /// Throws InvalidValue for another setting, and DeviceError for `gpu` without one.
  Context();

  /// The shared CPU context.
  static Context cpu();
  /// The shared context of a GPU. Throws DeviceError, naming the cause, if it cannot be used.
  static Context gpu(int device = 0);
  /// A separate context, with counters and memory of its own.
  static Context create(const Options& options);

  [[nodiscard]] bool is_gpu() const;
  /// The device's name, for people.
  [[nodiscard]] std::string name() const;
  /// The CUDA device number, or -1 for the CPU.
  [[nodiscard]] int device() const;
  /// The cudaStream_t that all work is queued on, or null for the CPU. One that the context made ends with it.
  [[nodiscard]] void* stream() const;
  /// Waits for all work queued so far.
  void synchronize() const;
  /// Gives the memory that no object uses back to the system. It waits.
  void release_memory() const;
  [[nodiscard]] Counters counters() const;
  /// This process's number among the ranks of a distributed context, and how many they are. Otherwise 0 and 1.
  [[nodiscard]] int rank() const;
  [[nodiscard]] int ranks() const;

  friend bool operator==(const Context&, const Context&) = default;

 private:
  friend class detail::Cluster;
  friend class detail::Device;
  friend bool detail::is_distributed(const Context& context);
  explicit Context(std::shared_ptr<detail::Device> device);

  std::shared_ptr<detail::Device> device_;
  std::shared_ptr<detail::Cluster> cluster_;
};

inline bool detail::is_distributed(const Context& context) { return context.cluster_ != nullptr; }

namespace experimental {

/// Turns the trace on standard error on or off, overriding RIG_TRACE. Traced operations wait for the device.
RIG_EXPORT void set_trace(bool on);

/// Whether the context was made with `repeatable`.
RIG_EXPORT bool is_repeatable(const Context& context);

}  // namespace experimental
}  // namespace rig
