// The driver and the kernel cache are described in their own files.
#include "graphblas/installation.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/runtime/nvrtc.hpp"

namespace rig::experimental {

BuildFacts describe_build() { return {RIG_VERSION, RIG_CUDA_VERSION}; }

NvrtcFacts describe_nvrtc() {
  try {
    return {detail::nvrtc_version(), detail::nvrtc_architectures(), ""};
  } catch (const DeviceError& error) {
    return {"", {}, error.what()};
  }
}

}  // namespace rig::experimental
