// It is built for the same architectures as the scan and the sort, but apart from them: where the driver has to compile
// for the GPU, this takes it milliseconds and they take seconds.
#include "graphblas/runtime/cuda_primitives.hpp"

namespace rig::detail {
namespace {

__global__ void probe() {}

}  // namespace

cudaError_t find_built_code() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, probe);
}

}  // namespace rig::detail
