// The device memory of a back end: a pool in stream order, and the blocks that were released last.
#pragma once

#include "graphblas/runtime/block_cache.hpp"
#include "graphblas/runtime/cuda_stream.hpp"

namespace rig::detail {

/// It is made and destroyed in a Stream::Scope.
class CudaMemory {
 public:
  CudaMemory(int device, const Stream& stream);

  /// Null if there is no room.
  void* allocate(std::size_t bytes);
  void release(void* memory) noexcept;
  /// Queues the freeing of every block that is not in use.
  void clear() noexcept { blocks_.clear(); }
  /// Waits, and gives all that is not in use back to the driver.
  void trim();

 private:
  void* take_from_pool(std::size_t bytes);
  void give_to_pool(void* memory) noexcept;

  const Stream& stream_;
  Owned<cudaMemPool_t> pool_{nullptr, cudaMemPoolDestroy};
  BlockCache blocks_;
};

}  // namespace rig::detail
