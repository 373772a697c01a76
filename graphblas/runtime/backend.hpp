// The seam between the library and what it runs on: the CPU, a CUDA device, or the tests' kernel emulator.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "graphblas/context.hpp"
#include "kernels/views.hpp"

namespace rig::detail {

/// One self-contained translation unit with one `extern "C"` entry point.
struct KernelSource {
  std::string entry;
  std::string text;
  std::string user_text;    // The users' definitions within it, for error messages.
  std::string header = {};  // The path of the one that defines the kernel.
  std::string line = {};    // What names it in the list of prebuilt kernels.
};

struct LoadedKernel {
  void* handle;
  bool compiled;  // False if it was prebuilt, or the disk cache had it.
};

struct Grid {
  Offset blocks = 0;
  int threads = 0;  // Device::launch lowers it to the kernel's, and takes that for 0.
  int shared_bytes = 0;
  bool cooperative = false;   // All blocks are resident together, so they may meet at grid_sync.
  bool starts_early = false;  // It may start before the last kernel ends. Each thread calls wait_for_last_kernel.
};

/// Two equal arrays that a sort moves its items between. Afterwards `current` is the one that holds them.
template <class T>
struct Halves {
  T* current;
  T* spare;
};

/// The part of a back end that compiles and launches kernels, in the order of that back end's other calls.
class KernelRunner {
 public:
  KernelRunner() = default;
  KernelRunner(const KernelRunner&) = delete;
  KernelRunner(KernelRunner&&) = delete;
  KernelRunner& operator=(const KernelRunner&) = delete;
  KernelRunner& operator=(KernelRunner&&) = delete;
  virtual ~KernelRunner() = default;

  [[nodiscard]] virtual int multiprocessors() const = 0;
  /// The most shared memory that a launch may ask for.
  [[nodiscard]] virtual int shared_bytes() const = 0;

  /// Throws OutOfMemory if the device has no room for the code, and may then be tried again.
  virtual LoadedKernel load(const KernelSource& source) = 0;
  /// `arguments` points to each of the entry's parameters.
  virtual void launch(void* kernel, const Grid& grid, std::span<const void* const> arguments) = 0;
};

/// Memory and primitives.
/// Everything runs in the order of the calls. Download and synchronize wait, and a large upload may.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend(Backend&&) = delete;
  Backend& operator=(const Backend&) = delete;
  Backend& operator=(Backend&&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  // As Context::Options has them.
  [[nodiscard]] virtual int device_number() const { return -1; }
  [[nodiscard]] virtual void* stream_handle() const { return nullptr; }
  /// Null for the CPU, which runs loops instead.
  [[nodiscard]] virtual KernelRunner* kernel_runner() { return nullptr; }

  /// Null if there is no room. Memory is aligned to at least 64 bytes.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
  /// Gives back the memory that was released but is kept for reuse. It waits.
  virtual void release_idle() = 0;
  /// False if kernels are known to be unable to use this address of the caller's.
  [[nodiscard]] virtual bool reaches(const void* /*memory*/) const { return true; }
  /// Throws InvalidValue, naming what the operation has to do, while the stream is being captured in a CUDA graph.
  virtual void refuse_capture(const char* /*deed*/) {}
  /// The host's bytes may be reused as soon as it returns.
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void zero(void* memory, std::size_t bytes) = 0;
  virtual void synchronize() = 0;

  // For graphblas/runtime/staging.hpp.

  /// False for memory that the device's driver knows, and so copies at full speed by itself.
  [[nodiscard]] virtual bool is_pageable(const void* /*memory*/) const { return true; }
  /// Host memory that lasts as long as the back end. Null if there is none to be had; any other then does, more slowly.
  virtual void* allocate_pinned(std::size_t /*bytes*/) { return nullptr; }
  /// These two take such memory, and may go on using it until the next `synchronize`.
  virtual void start_upload(void* to, const void* from, std::size_t bytes) { upload(to, from, bytes); }
  virtual void start_download(void* to, const void* from, std::size_t bytes) { download(to, from, bytes); }

  // As in graphblas/core/streams.hpp.
  virtual void precede(void* /*stream*/) {}
  virtual void await_all_streams() noexcept {}

  // With null `scratch` these two do nothing but return how much they need, which is never zero.
  // Like KernelRunner::load, they may find no room for their code.

  /// Replaces each item by the sum of those before it.
  virtual std::size_t scan(void* scratch, std::size_t scratch_bytes, Offset* items, Offset count) = 0;
  /// A stable sort on bits [begin_bit, end_bit) of the keys. The payload's arrays may be null.
  virtual std::size_t sort(void* scratch, std::size_t scratch_bytes, Halves<Key>& keys, Halves<Offset>& payload,
                           Offset count, int begin_bit, int end_bit) = 0;
};

/// Throws DeviceError, saying what to do, if the device cannot be used.
std::unique_ptr<Backend> make_cuda_backend(const Context::Options& options);

}  // namespace rig::detail
