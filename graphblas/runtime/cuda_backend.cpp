// The CUDA back end: one stream and one memory pool on one device.
#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <array>
#include <cstring>
#include <limits>
#include <mutex>
#include <vector>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/backend.hpp"
#include "graphblas/runtime/block_cache.hpp"
#include "graphblas/runtime/cuda_driver.hpp"
#include "graphblas/runtime/cuda_primitives.hpp"
#include "graphblas/runtime/nvrtc.hpp"
#include "graphblas/runtime/trace.hpp"

namespace rig::detail {
namespace {

constexpr std::size_t kStagingBytes = 4096;
constexpr std::size_t kIdleBytes = std::size_t{1} << 30;
/// A block gets 48 KB of shared memory without asking. One that asks for more has at most this much fixed storage.
constexpr int kBlockStorageBytes = 1 << 10;
constexpr int kDefaultSharedBytes = (48 << 10) - kBlockStorageBytes;

void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  const bool lacks_code = status == cudaErrorUnsupportedPtxVersion || status == cudaErrorNoKernelImageForDevice;
  throw DeviceError(fmt::format("{}: {} failed: {}{}", Trace::operation(), call, cudaGetErrorString(status),
                                lacks_code ? "; build rigblas with -DCMAKE_CUDA_ARCHITECTURES=native" : ""));
}

/// Makes a device current for one call, and leaves the caller's as it was.
class OnDevice {
 public:
  explicit OnDevice(int device) : device_(device) {
    // A failure here shows in the call that follows.
    cudaGetDevice(&previous_);
    if (previous_ != device_) cudaSetDevice(device_);
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice(OnDevice&&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  OnDevice& operator=(OnDevice&&) = delete;
  ~OnDevice() {
    if (previous_ != device_) cudaSetDevice(previous_);
  }

 private:
  int device_;
  int previous_ = 0;
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const Context::Options& options)
      : device_(options.device), stream_(static_cast<cudaStream_t>(options.stream)) {
    require_device(device_);
    const OnDevice current(device_);
    check(cudaGetDeviceProperties(&properties_, device_), "cudaGetDeviceProperties");
    require_architecture(static_cast<const char*>(properties_.name), architecture());
    if (stream_ == nullptr) {
      check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "cudaStreamCreate");
      own_stream_.reset(stream_);
    }
    create_pool();
    void* staging = nullptr;
    check(cudaMallocHost(&staging, kStagingBytes), "cudaMallocHost");
    staging_.reset(staging);
  }
  CudaBackend(const CudaBackend&) = delete;
  CudaBackend(CudaBackend&&) = delete;
  CudaBackend& operator=(const CudaBackend&) = delete;
  CudaBackend& operator=(CudaBackend&&) = delete;
  ~CudaBackend() override {
    blocks_.clear();
    cudaStreamSynchronize(stream_);
  }

  [[nodiscard]] std::string name() const override { return static_cast<const char*>(properties_.name); }
  [[nodiscard]] int multiprocessors() const override { return properties_.multiProcessorCount; }

  [[nodiscard]] int shared_bytes() const override {
    return static_cast<int>(properties_.sharedMemPerBlockOptin) - kBlockStorageBytes;
  }

  void* allocate(std::size_t bytes) override {
    if (bytes > properties_.totalGlobalMem) return nullptr;
    const bool reusable = may_reuse();
    void* memory = reusable ? blocks_.take(bytes) : nullptr;
    if (memory != nullptr) return memory;
    const OnDevice current(device_);
    cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), stream_);
    if (status == cudaErrorMemoryAllocation) {
      // Frees that are still queued, or idle blocks of the wrong sizes, may be all that is in the way.
      cudaGetLastError();
      blocks_.clear();
      synchronize();
      check(cudaMemPoolTrimTo(pool_.get(), 0), "cudaMemPoolTrimTo");
      status = cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), stream_);
    }
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      return nullptr;
    }
    check(status, "cudaMallocFromPoolAsync");
    if (reusable) blocks_.admit(memory, bytes);
    return memory;
  }

  void release(void* memory) noexcept override { blocks_.give(memory, may_reuse()); }

  [[nodiscard]] bool reaches(const void* memory) const override {
    const OnDevice current(device_);
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory), "cudaPointerGetAttributes");
    if (attributes.type == cudaMemoryTypeDevice) return attributes.device == device_;
    return attributes.type != cudaMemoryTypeUnregistered || properties_.pageableMemoryAccess != 0;
  }

  void upload(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyHostToDevice);
    // Pageable memory has been staged by now. The caller's pinned memory is read later, so that must be waited for.
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, from), "cudaPointerGetAttributes");
    if (attributes.type != cudaMemoryTypeUnregistered) synchronize();
  }

  void download(void* to, const void* from, std::size_t bytes) override {
    if (bytes > kStagingBytes) {
      transfer(to, from, bytes, cudaMemcpyDeviceToHost);
      synchronize();
      return;
    }
    const std::scoped_lock lock(mutex_);
    transfer(staging_.get(), from, bytes, cudaMemcpyDeviceToHost);
    synchronize();
    std::memcpy(to, staging_.get(), bytes);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyDeviceToDevice);
  }

  void zero(void* memory, std::size_t bytes) override {
    const OnDevice current(device_);
    check(cudaMemsetAsync(memory, 0, bytes, stream_), "cudaMemsetAsync");
  }

  void synchronize() override { check(cudaStreamSynchronize(stream_), "waiting for the GPU"); }

  std::size_t scan(void* scratch, std::size_t scratch_bytes, Offset* items, Offset count) override {
    const OnDevice current(device_);
    check(cub_scan(scratch, scratch_bytes, items, count, stream_), "a scan");
    return scratch_bytes;
  }

  std::size_t sort(void* scratch, std::size_t scratch_bytes, Halves<Key>& keys, Halves<Offset>& payload, Offset count,
                   int begin_bit, int end_bit) override {
    const OnDevice current(device_);
    bool swapped = false;
    check(cub_sort(scratch, scratch_bytes, std::array{keys.current, keys.spare}.data(),
                   std::array{payload.current, payload.spare}.data(), count, begin_bit, end_bit, swapped, stream_),
          "a sort");
    if (swapped) {
      std::swap(keys.current, keys.spare);
      std::swap(payload.current, payload.spare);
    }
    return scratch_bytes;
  }

  LoadedKernel load(const KernelSource& source) override {
    Cubin cubin = compile_kernel(source, architecture());
    const OnDevice current(device_);
    cudaLibrary_t library = nullptr;
    check(cudaLibraryLoadData(&library, cubin.bytes.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
          "cudaLibraryLoadData");
    Owned<cudaLibrary_t> owner(library, cudaLibraryUnload);
    cudaKernel_t kernel = nullptr;
    check(cudaLibraryGetKernel(&kernel, library, source.entry.c_str()), "cudaLibraryGetKernel");
    const std::scoped_lock lock(mutex_);
    libraries_.push_back(std::move(owner));
    return {kernel, cubin.compiled};
  }

  void launch(void* kernel, const Grid& grid, std::span<const void* const> arguments) override {
    const OnDevice current(device_);
    if (grid.shared_bytes > kDefaultSharedBytes) {
      if (grid.shared_bytes > shared_bytes()) {
        throw InvalidValue(fmt::format("{}: values this large need {} bytes of shared memory, but {} has {}",
                                       Trace::operation(), grid.shared_bytes, name(), shared_bytes()));
      }
      // Always the most, so that one thread never lowers it under another's launch.
      check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes()),
            "reserving shared memory");
    }
    const dim3 blocks(static_cast<unsigned>(grid.blocks));
    const dim3 threads(static_cast<unsigned>(grid.threads));
    auto** pointers = const_cast<void**>(arguments.data());
    check(grid.cooperative ? cudaLaunchCooperativeKernel(kernel, blocks, threads, pointers, grid.shared_bytes, stream_)
                           : cudaLaunchKernel(kernel, blocks, threads, pointers, grid.shared_bytes, stream_),
          "a kernel launch");
  }

 private:
  [[nodiscard]] int architecture() const { return properties_.major * 10 + properties_.minor; }

  /// A CUDA graph must allocate and free its own memory, and cudaStreamPerThread is more than one stream.
  [[nodiscard]] bool may_reuse() const noexcept {
    if (own_stream_) return true;
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    cudaStreamIsCapturing(stream_, &status);
    return status == cudaStreamCaptureStatusNone && stream_ != cudaStreamPerThread;
  }

  void create_pool() {
    cudaMemPoolProps wanted{};
    wanted.allocType = cudaMemAllocationTypePinned;
    wanted.location = {cudaMemLocationTypeDevice, device_};
    cudaMemPool_t pool = nullptr;
    check(cudaMemPoolCreate(&pool, &wanted), "cudaMemPoolCreate");
    pool_.reset(pool);
    // By default a pool hands its idle memory back to the driver at every wait.
    std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "cudaMemPoolSetAttribute");
  }

  void transfer(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    const OnDevice current(device_);
    check(cudaMemcpyAsync(to, from, bytes, kind, stream_), "cudaMemcpyAsync");
  }

  int device_;
  cudaDeviceProp properties_{};
  cudaStream_t stream_;
  Owned<cudaStream_t> own_stream_{nullptr, cudaStreamDestroy};
  Owned<cudaMemPool_t> pool_{nullptr, cudaMemPoolDestroy};
  BlockCache blocks_{kIdleBytes, [this](void* memory) {
                       const OnDevice current(device_);
                       cudaFreeAsync(memory,
                                     stream_);  // It fails only on a broken device, which the next call reports.
                     }};

  std::mutex mutex_;                             // Guards what follows.
  Owned<void*> staging_{nullptr, cudaFreeHost};  // Pinned, for small read-backs.
  std::vector<Owned<cudaLibrary_t>> libraries_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(const Context::Options& options) {
  return std::make_unique<CudaBackend>(options);
}

}  // namespace rig::detail
