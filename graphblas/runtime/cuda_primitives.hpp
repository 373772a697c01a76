// The code that nvcc compiles, behind plain functions. The scan and the sort follow CUB's protocol: a call with null
// scratch only sets `scratch_bytes`.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace rig::detail {

/// Whether the current GPU and its driver can run that code.
cudaError_t find_built_code();

cudaError_t cub_scan(void* scratch, std::size_t& scratch_bytes, std::int64_t* items, std::int64_t count,
                     cudaStream_t stream);

/// `keys` and `payload` each point to two arrays, the first of which holds the items. Sets `swapped` if they end up in
/// the second. The payload's arrays may be null.
cudaError_t cub_sort(void* scratch, std::size_t& scratch_bytes, std::uint64_t* const* keys,
                     std::int64_t* const* payload, std::int64_t count, int begin_bit, int end_bit, bool& swapped,
                     cudaStream_t stream);

}  // namespace rig::detail
