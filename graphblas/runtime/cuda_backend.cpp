// The CUDA back end: one stream and one memory pool on one device.
#include <fmt/core.h>

#include <array>
#include <atomic>
#include <cstring>
#include <mutex>
#include <vector>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/backend.hpp"
#include "graphblas/runtime/cuda_driver.hpp"
#include "graphblas/runtime/cuda_memory.hpp"
#include "graphblas/runtime/cuda_primitives.hpp"
#include "graphblas/runtime/nvrtc.hpp"
#include "graphblas/runtime/trace.hpp"

namespace rig::detail {
namespace {

constexpr std::size_t kInboxBytes = 4096;
constexpr std::size_t kOutboxBytes = std::size_t{4} << 20;
constexpr std::size_t kLargestQueuedUpload = std::size_t{256} << 10;
/// A block gets 48 KB of shared memory without asking. One that asks for more has at most this much fixed storage.
constexpr int kBlockStorageBytes = 1 << 10;
constexpr int kDefaultSharedBytes = (48 << 10) - kBlockStorageBytes;

using Scope = Stream::Scope;
using Turn = Stream::Turn;

/// For a call that loads code, which takes memory on the device, and changes nothing if there is none.
void check_loading(cudaError_t status, const char* code) {
  if (status == cudaErrorMemoryAllocation)
    throw OutOfMemory(fmt::format("{}: the GPU has no memory left for {}", Trace::operation(), code));
  check_cuda(status, code);
}

/// What a back end holds of CUDA's. It is made and destroyed in a Scope.
struct Holdings {
  Holdings(int device, const Stream& stream) : memory(device, stream) {
    void* pinned = nullptr;
    check_cuda(cudaMallocHost(&pinned, kInboxBytes), "cudaMallocHost");
    inbox.reset(pinned);
  }

  CudaMemory memory;

  std::mutex inbox_mutex;
  Owned<void*> inbox{nullptr, cudaFreeHost};  // Pinned, for small read-backs.

  std::mutex outbox_mutex;
  std::vector<std::byte> outbox;  // The sources of the uploads that may still be queued. It never grows past its room.
  std::atomic<std::uint64_t> sent = 0;     // The uploads from it so far,
  std::atomic<std::uint64_t> arrived = 0;  // and those that a wait has seen through.

  std::mutex pinned_mutex;
  std::vector<Owned<void*>> pinned_blocks;

  std::mutex libraries_mutex;
  std::vector<Owned<cudaLibrary_t>> libraries;
};

class CudaBackend final : public Backend, public KernelRunner {
 public:
  CudaBackend(const Context::Options& options, const cudaDeviceProp& properties)
      : device_(options.device),
        properties_(properties),
        stream_(std::make_unique<Stream>(device_, static_cast<cudaStream_t>(options.stream))),
        multiprocessors_(stream_->multiprocessors(properties.multiProcessorCount)) {
    const Scope scope(*stream_);
    require_built_code(properties, find_built_code());
    held_ = std::make_unique<Holdings>(device_, *stream_);
  }
  CudaBackend(const CudaBackend&) = delete;
  CudaBackend(CudaBackend&&) = delete;
  CudaBackend& operator=(const CudaBackend&) = delete;
  CudaBackend& operator=(CudaBackend&&) = delete;
  ~CudaBackend() override {
    // Nothing may be freed before the queued work is done, and neither of these can wait for it.
    if (is_forked() || stream_->is_captured()) {
      std::ignore = held_.release();
      std::ignore = stream_.release();
      return;
    }
    held_->memory.clear();
    std::ignore = stream_->synchronize();
    const Scope scope(*stream_);
    held_.reset();
  }

  [[nodiscard]] std::string name() const override { return static_cast<const char*>(properties_.name); }
  [[nodiscard]] int device_number() const override { return device_; }
  [[nodiscard]] void* stream_handle() const override { return stream_->handle(); }
  [[nodiscard]] KernelRunner* kernel_runner() override { return this; }
  [[nodiscard]] int multiprocessors() const override { return multiprocessors_; }

  [[nodiscard]] int shared_bytes() const override {
    return static_cast<int>(properties_.sharedMemPerBlockOptin) - kBlockStorageBytes;
  }

  void* allocate(std::size_t bytes) override {
    refuse_fork();
    return bytes > properties_.totalGlobalMem ? nullptr : held_->memory.allocate(bytes);
  }

  void release(void* memory) noexcept override {
    if (!is_forked()) held_->memory.release(memory);
  }

  void release_idle() override {
    refuse_fork();
    held_->memory.trim();
  }

  [[nodiscard]] bool reaches(const void* memory) const override {
    const cudaPointerAttributes attributes = attributes_of(memory);
    if (attributes.type == cudaMemoryTypeDevice) return attributes.device == device_;
    return attributes.type != cudaMemoryTypeUnregistered || properties_.pageableMemoryAccess != 0;
  }

  /// CUDA may read a source at any time until the stream gets there. So the host waits for that, or sends a copy. It
  /// does not copy memory that CUDA knows, which earlier work on the stream may have yet to write.
  void upload(void* to, const void* from, std::size_t bytes) override {
    stream().refuse_capture("copy from the host");
    if (bytes > kLargestQueuedUpload || !is_pageable(from)) {
      transfer(to, from, bytes, cudaMemcpyHostToDevice);
      synchronize();
      return;
    }
    const std::scoped_lock lock(held_->outbox_mutex);
    std::vector<std::byte>& outbox = held_->outbox;
    outbox.reserve(kOutboxBytes);
    if (outbox.size() + bytes > kOutboxBytes) synchronize();
    // Starting again as soon as possible keeps to a few pages: a page fault costs more than a small upload.
    if (outbox.size() + bytes > kOutboxBytes || held_->arrived == held_->sent) outbox.clear();
    const auto* first = static_cast<const std::byte*>(from);
    transfer(to, std::to_address(outbox.insert(outbox.end(), first, first + bytes)), bytes, cudaMemcpyHostToDevice);
    ++held_->sent;
  }

  void download(void* to, const void* from, std::size_t bytes) override {
    stream().refuse_capture("read from the GPU");
    if (bytes > kInboxBytes) {
      transfer(to, from, bytes, cudaMemcpyDeviceToHost);
      synchronize();
      return;
    }
    const std::scoped_lock lock(held_->inbox_mutex);
    transfer(held_->inbox.get(), from, bytes, cudaMemcpyDeviceToHost);
    synchronize();
    std::memcpy(to, held_->inbox.get(), bytes);
  }

  [[nodiscard]] bool is_pageable(const void* memory) const override {
    return attributes_of(memory).type == cudaMemoryTypeUnregistered;
  }

  void* allocate_pinned(std::size_t bytes) override {
    const Scope scope(stream());
    void* memory = nullptr;
    const cudaError_t status = cudaMallocHost(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) return nullptr;
    check_cuda(status, "cudaMallocHost");
    Owned<void*> owner(memory, cudaFreeHost);
    const std::scoped_lock lock(held_->pinned_mutex);
    held_->pinned_blocks.push_back(std::move(owner));
    return memory;
  }

  void start_upload(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyHostToDevice);
  }

  void start_download(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyDeviceToHost);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyDeviceToDevice);
  }

  void zero(void* memory, std::size_t bytes) override {
    check_cuda(cudaMemsetAsync(memory, 0, bytes, Turn(stream())), "cudaMemsetAsync");
  }

  void refuse_capture(const char* deed) override { stream().refuse_capture(deed); }

  void synchronize() override {
    stream().refuse_capture("wait for the GPU");
    const std::uint64_t sent = held_->sent;
    check_cuda(stream().synchronize(), "waiting for the GPU");
    held_->arrived = sent;
  }

  void precede(void* other) override {
    if (other == stream_->handle() && other != cudaStreamPerThread) return;
    const Turn turn(stream());
    cudaEvent_t event = nullptr;
    check_cuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreate");
    const Owned<cudaEvent_t> owner(event, cudaEventDestroy);
    check_cuda(cudaEventRecord(event, turn), "cudaEventRecord");
    check_cuda(cudaStreamWaitEvent(static_cast<cudaStream_t>(other), event, 0), "cudaStreamWaitEvent");
  }

  void await_all_streams() noexcept override {
    if (is_forked()) return;
    const Scope scope(*stream_);
    cudaDeviceSynchronize();
  }

  std::size_t scan(void* scratch, std::size_t scratch_bytes, Offset* items, Offset count) override {
    check_loading(cub_scan(scratch, scratch_bytes, items, count, Turn(stream())), "a scan");
    return scratch_bytes;
  }

  std::size_t sort(void* scratch, std::size_t scratch_bytes, Halves<Key>& keys, Halves<Offset>& payload, Offset count,
                   int begin_bit, int end_bit) override {
    bool swapped = false;
    check_loading(
        cub_sort(scratch, scratch_bytes, std::array{keys.current, keys.spare}.data(),
                 std::array{payload.current, payload.spare}.data(), count, begin_bit, end_bit, swapped, Turn(stream())),
        "a sort");
    if (swapped) {
      std::swap(keys.current, keys.spare);
      std::swap(payload.current, payload.spare);
    }
    return scratch_bytes;
  }

  LoadedKernel load(const KernelSource& source) override {
    const Scope scope(stream());
    Cubin cubin = compile_kernel(source, architecture_of(properties_));
    cudaLibrary_t library = nullptr;
    check_loading(cudaLibraryLoadData(&library, cubin.bytes.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
                  "loading a kernel");
    Owned<cudaLibrary_t> owner(library, cudaLibraryUnload);
    cudaKernel_t kernel = nullptr;
    check_loading(cudaLibraryGetKernel(&kernel, library, source.entry.c_str()), "loading a kernel");
    // Asking about it puts the code on the device. Left to the first launch, that could fail in mid-operation.
    cudaFuncAttributes attributes{};
    check_loading(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    const std::scoped_lock lock(held_->libraries_mutex);
    held_->libraries.push_back(std::move(owner));
    return {kernel, cubin.compiled};
  }

  void launch(void* kernel, const Grid& grid, std::span<const void* const> arguments) override {
    const Turn turn(stream());
    if (grid.shared_bytes > kDefaultSharedBytes) {
      if (grid.shared_bytes > shared_bytes()) {
        throw InvalidValue(fmt::format("{}: values this large need {} bytes of shared memory, but {} has {}",
                                       Trace::operation(), grid.shared_bytes, name(), shared_bytes()));
      }
      // Always the most, so that one thread never lowers it under another's launch.
      check_cuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes()),
                 "reserving shared memory");
    }
    cudaLaunchAttribute attribute{};
    if (grid.cooperative) {
      attribute.id = cudaLaunchAttributeCooperative;
      attribute.val.cooperative = 1;
    } else if (grid.starts_early && properties_.major >= 9) {
      attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
      attribute.val.programmaticStreamSerializationAllowed = 1;
    }
    const cudaLaunchConfig_t config{.gridDim = static_cast<unsigned>(grid.blocks),
                                    .blockDim = static_cast<unsigned>(grid.threads),
                                    .dynamicSmemBytes = static_cast<std::size_t>(grid.shared_bytes),
                                    .stream = turn,
                                    .attrs = &attribute,
                                    .numAttrs = attribute.id == cudaLaunchAttributeIgnore ? 0U : 1U};
    check_cuda(cudaLaunchKernelExC(&config, kernel, const_cast<void**>(arguments.data())), "a kernel launch");
  }

 private:
  [[nodiscard]] const Stream& stream() const {
    refuse_fork();
    return *stream_;
  }

  [[nodiscard]] cudaPointerAttributes attributes_of(const void* memory) const {
    const Scope scope(stream());
    cudaPointerAttributes attributes{};
    check_cuda(cudaPointerGetAttributes(&attributes, memory), "cudaPointerGetAttributes");
    return attributes;
  }

  void transfer(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    check_cuda(cudaMemcpyAsync(to, from, bytes, kind, Turn(stream())), "cudaMemcpyAsync");
  }

  int device_;
  cudaDeviceProp properties_;
  std::unique_ptr<Stream> stream_;
  int multiprocessors_;
  std::unique_ptr<Holdings> held_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(const Context::Options& options) {
  return std::make_unique<CudaBackend>(options, require_device(options.device));
}

}  // namespace rig::detail
