#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "graphblas/runtime/cuda_primitives.hpp"

namespace rig::detail {

cudaError_t cub_scan(void* scratch, std::size_t& scratch_bytes, std::int64_t* items, std::int64_t count,
                     cudaStream_t stream) {
  cudaGetLastError();  // CUB would report an earlier call's as its own.
  return cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, items, items, count, stream);
}

cudaError_t cub_sort(void* scratch, std::size_t& scratch_bytes, std::uint64_t* const* keys,
                     std::int64_t* const* payload, std::int64_t count, int begin_bit, int end_bit, bool& swapped,
                     cudaStream_t stream) {
  cudaGetLastError();
  cub::DoubleBuffer<std::uint64_t> key_halves(keys[0], keys[1]);
  cub::DoubleBuffer<std::int64_t> payload_halves(payload[0], payload[1]);
  const cudaError_t status =
      payload[0] == nullptr
          ? cub::DeviceRadixSort::SortKeys(scratch, scratch_bytes, key_halves, count, begin_bit, end_bit, stream)
          : cub::DeviceRadixSort::SortPairs(scratch, scratch_bytes, key_halves, payload_halves, count, begin_bit,
                                            end_bit, stream);
  swapped = key_halves.selector != 0;
  return status;
}

}  // namespace rig::detail
