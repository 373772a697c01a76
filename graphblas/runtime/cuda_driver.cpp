#include "graphblas/runtime/cuda_driver.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "graphblas/errors.hpp"
#include "graphblas/installation.hpp"
#include "graphblas/runtime/nvrtc.hpp"
#include "graphblas/runtime/trace.hpp"

namespace rig {
namespace {

constexpr const char* kAfterFork =
    "CUDA does not survive a fork: fork before the first use of the GPU, start a new program (in Python's "
    "multiprocessing, with the method 'spawn'), or use Context::cpu()";

std::atomic<bool>& forked() {
  static std::atomic<bool> flag = false;
  return flag;
}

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
  if (status == cudaErrorInitializationError) {
    return fmt::format("CUDA cannot start, which is so if this process was forked from one that used a GPU. {}",
                       kAfterFork);
  }
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (status == cudaErrorNoDevice && visible != nullptr)
    return fmt::format("no GPU can be used: CUDA_VISIBLE_DEVICES is '{}'; unset it, or name a GPU there", visible);
  return fmt::format("no GPU can be used: {}; see whether nvidia-smi lists one, and if not reinstall the driver",
                     cudaGetErrorString(status));
}

int count_devices() {
  detail::refuse_fork();
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) throw DeviceError(explain(status));
  [[maybe_unused]] static const int watching = pthread_atfork(nullptr, nullptr, [] { forked() = true; });
  return count;
}

cudaDeviceProp properties_of(int device) {
  cudaDeviceProp gpu{};
  if (const cudaError_t status = cudaGetDeviceProperties(&gpu, device); status != cudaSuccess)
    throw DeviceError(explain(status));
  return gpu;
}

std::string capability_of(const cudaDeviceProp& gpu) {
  return fmt::format("{} has compute capability {}.{}", static_cast<const char*>(gpu.name), gpu.major, gpu.minor);
}

}  // namespace

void detail::check_cuda(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  throw DeviceError(fmt::format("{}: {} failed: {}", Trace::operation(), call, cudaGetErrorString(status)));
}

cudaDeviceProp detail::require_device(int device) {
  const int count = count_devices();
  if (device >= count) throw DeviceError(fmt::format("there is no GPU {}: this machine has {}", device, count));
  const cudaDeviceProp gpu = properties_of(device);
  if (architecture_of(gpu) < kOldestArchitecture) {
    throw DeviceError(fmt::format("{}, but rigblas needs {}.{} or later: use another GPU, or the CPU",
                                  capability_of(gpu), kOldestArchitecture / 10, kOldestArchitecture % 10));
  }
  if (std::ranges::count(nvrtc_architectures(), architecture_of(gpu)) == 0) {
    throw DeviceError(fmt::format("{}, which NVRTC {} does not know: build rigblas with a newer CUDA Toolkit",
                                  capability_of(gpu), nvrtc_version()));
  }
  return gpu;
}

void detail::require_built_code(const cudaDeviceProp& gpu, cudaError_t found) {
  if (found == cudaErrorMemoryAllocation) check_cuda(found, "loading a kernel");
  if (found == cudaSuccess) return;
  throw DeviceError(
      fmt::format("{}, and this rigblas has no code that its driver can run on it ({}): build rigblas with "
                  "-DCMAKE_CUDA_ARCHITECTURES={}{}",
                  capability_of(gpu), cudaGetErrorString(found), architecture_of(gpu),
                  found == cudaErrorUnsupportedPtxVersion ? ", or update the driver" : ""));
}

bool detail::is_forked() { return forked().load(std::memory_order_relaxed); }

void detail::refuse_fork() {
  if (!is_forked()) return;
  throw DeviceError(
      fmt::format("{}: this process was forked from one that used a GPU, and {}", Trace::operation(), kAfterFork));
}

namespace experimental {

DriverFacts describe_driver() {
  DriverFacts facts{driver_version(), {}, ""};
  try {
    for (int device = 0, count = count_devices(); device < count; ++device) {
      const cudaDeviceProp gpu = properties_of(device);
      facts.gpus.push_back({static_cast<const char*>(gpu.name), fmt::format("{}.{}", gpu.major, gpu.minor),
                            static_cast<std::int64_t>(gpu.totalGlobalMem)});
    }
  } catch (const DeviceError& error) {
    facts.problem = error.what();
  }
  return facts;
}

}  // namespace experimental
}  // namespace rig
