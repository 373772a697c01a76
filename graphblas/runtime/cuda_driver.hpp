// Whether the driver and a GPU will do. Each check throws DeviceError, saying what to do, if not.
#pragma once

#include <cuda_runtime_api.h>

namespace rig::detail {

void check_cuda(cudaError_t status, const char* call);

/// Also checks that NVRTC compiles for it. It makes no CUDA context.
cudaDeviceProp require_device(int device);

/// Takes what find_built_code says on this GPU.
void require_built_code(const cudaDeviceProp& gpu, cudaError_t found);

/// The compute capability times ten.
inline int architecture_of(const cudaDeviceProp& gpu) { return gpu.major * 10 + gpu.minor; }

/// Whether this process was forked from one in which the library had started CUDA. It must then make no CUDA call.
bool is_forked();
void refuse_fork();

}  // namespace rig::detail
