// A CUDA graph allocates and frees its own memory, and no other. So under capture no block is reused, and one that was
// allocated before is freed only after the capture.
#include "graphblas/runtime/cuda_memory.hpp"

#include <limits>

#include "graphblas/runtime/cuda_driver.hpp"

namespace rig::detail {
namespace {

constexpr std::size_t kIdleBytes = std::size_t{1} << 30;

}  // namespace

CudaMemory::CudaMemory(int device, const Stream& stream)
    : stream_(stream), blocks_(kIdleBytes, [this](void* memory) { give_to_pool(memory); }) {
  cudaMemPoolProps wanted{};
  wanted.allocType = cudaMemAllocationTypePinned;
  wanted.location = {cudaMemLocationTypeDevice, device};
  cudaMemPool_t pool = nullptr;
  check_cuda(cudaMemPoolCreate(&pool, &wanted), "cudaMemPoolCreate");
  pool_.reset(pool);
  // By default a pool hands its idle memory back to the driver at every wait.
  std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
  check_cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "cudaMemPoolSetAttribute");
}

void* CudaMemory::allocate(std::size_t bytes) {
  if (stream_.is_captured()) return take_from_pool(bytes);
  if (void* idle = blocks_.take(bytes)) return idle;
  void* memory = take_from_pool(bytes);
  if (memory == nullptr) {
    // Frees that are still queued, or idle blocks of the wrong sizes, may be all that is in the way.
    trim();
    memory = take_from_pool(bytes);
  }
  if (memory != nullptr) blocks_.admit(memory, bytes);
  return memory;
}

void CudaMemory::release(void* memory) noexcept {
  if (stream_.is_captured()) {
    blocks_.postpone(memory);
    return;
  }
  stream_.follow_caller();  // It may have queued a kernel of its own on a view of this memory.
  blocks_.give(memory);
}

void CudaMemory::trim() {
  stream_.refuse_capture("give memory back");
  clear();
  check_cuda(stream_.synchronize(), "waiting for the GPU");
  const Stream::Scope scope(stream_);
  check_cuda(cudaMemPoolTrimTo(pool_.get(), 0), "cudaMemPoolTrimTo");
}

void* CudaMemory::take_from_pool(std::size_t bytes) {
  void* memory = nullptr;
  const cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), Stream::Turn(stream_));
  if (status == cudaErrorMemoryAllocation) return nullptr;
  check_cuda(status, "cudaMallocFromPoolAsync");
  return memory;
}

/// It fails only on a broken device, which the next call reports.
void CudaMemory::give_to_pool(void* memory) noexcept { cudaFreeAsync(memory, Stream::Turn(stream_)); }

}  // namespace rig::detail
