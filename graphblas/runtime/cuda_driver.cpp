#include "graphblas/runtime/cuda_driver.hpp"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "graphblas/errors.hpp"
#include "graphblas/installation.hpp"
#include "graphblas/runtime/nvrtc.hpp"

namespace rig {
namespace {

/// Empty without a driver.
std::string driver_version() {
  int version = 0;
  cudaDriverGetVersion(&version);
  return version == 0 ? "" : fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string explain(cudaError_t status) {
  if (status == cudaErrorStubLibrary)
    return "the libcuda that was found is the toolkit's stub, not a driver: take its folder out of LD_LIBRARY_PATH";
  const std::string driver = driver_version();
  if (driver.empty()) return "no NVIDIA driver is installed: install one, or use the CPU";
  if (status == cudaErrorInsufficientDriver) {
    return fmt::format("the NVIDIA driver supports CUDA {}, but rigblas was built with CUDA {}: update the driver",
                       driver, CUDART_VERSION / 1000);
  }
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (status == cudaErrorNoDevice && visible != nullptr)
    return fmt::format("no GPU can be used: CUDA_VISIBLE_DEVICES is '{}'; unset it, or name a GPU there", visible);
  return fmt::format("no GPU can be used: {}; see whether nvidia-smi lists one, and if not reinstall the driver",
                     cudaGetErrorString(status));
}

int count_devices() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess) return count;
  cudaGetLastError();
  throw DeviceError(explain(status));
}

}  // namespace

void detail::require_device(int device) {
  const int count = count_devices();
  if (device >= count) throw DeviceError(fmt::format("there is no GPU {}: this machine has {}", device, count));
}

void detail::require_architecture(const char* gpu, int architecture) {
  const std::string found = fmt::format("{} has compute capability {}.{}", gpu, architecture / 10, architecture % 10);
  if (architecture < kOldestArchitecture) {
    throw DeviceError(fmt::format("{}, but rigblas needs {}.{} or later: use another GPU, or the CPU", found,
                                  kOldestArchitecture / 10, kOldestArchitecture % 10));
  }
  if (std::ranges::count(nvrtc_architectures(), architecture) == 0) {
    throw DeviceError(fmt::format("{}, which NVRTC {} does not know: build rigblas with a newer CUDA Toolkit", found,
                                  nvrtc_version()));
  }
}

namespace experimental {

DriverFacts describe_driver() {
  DriverFacts facts{driver_version(), {}, ""};
  try {
    for (int device = 0, count = count_devices(); device < count; ++device) {
      cudaDeviceProp gpu{};
      if (const cudaError_t status = cudaGetDeviceProperties(&gpu, device); status != cudaSuccess)
        throw DeviceError(explain(status));
      facts.gpus.push_back({static_cast<const char*>(gpu.name), fmt::format("{}.{}", gpu.major, gpu.minor),
                            static_cast<std::int64_t>(gpu.totalGlobalMem)});
    }
  } catch (const DeviceError& error) {
    facts.problem = error.what();
  }
  cudaGetLastError();
  return facts;
}

}  // namespace experimental
}  // namespace rig
