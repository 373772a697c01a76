// CUB's scan and sort behind plain functions, so that one file needs nvcc. They follow CUB's protocol: a call with
// null scratch only sets `scratch_bytes`.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace rig::detail {

cudaError_t cub_scan(void* scratch, std::size_t& scratch_bytes, std::int64_t* items, std::int64_t count,
                     cudaStream_t stream);

/// `keys` and `payload` each point to two arrays, the first of which holds the items. Sets `swapped` if they end up in
/// the second. The payload's arrays may be null.
cudaError_t cub_sort(void* scratch, std::size_t& scratch_bytes, std::uint64_t* const* keys,
                     std::int64_t* const* payload, std::int64_t count, int begin_bit, int end_bit, bool& swapped,
                     cudaStream_t stream);

}  // namespace rig::detail
