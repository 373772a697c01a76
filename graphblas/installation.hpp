// What rigblas finds on this machine, as `rigblas doctor` prints it. A `problem` says what is wrong and what to do
// about it, and is empty if all is well.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graphblas/export.hpp"

namespace rig::experimental {

struct BuildFacts {
  std::string version;  ///< Of the library.
  std::string cuda;     ///< The version of the toolkit that built it; empty for a build without CUDA.
};

struct GpuFacts {
  std::string name;
  std::string capability;  ///< Such as "9.0".
  std::int64_t memory_bytes = 0;
};

struct DriverFacts {
  std::string cuda;            ///< The newest version of CUDA that it supports; empty without a driver.
  std::vector<GpuFacts> gpus;  ///< By device number.
  std::string problem;
};

struct NvrtcFacts {
  std::string version;
  std::vector<int> architectures;  ///< Those that kernels compile for, rising: 90 for sm_90.
  std::string problem;
};

struct KernelCacheFacts {
  std::string folder;
  std::int64_t entries = 0;
  std::int64_t bytes = 0;
  std::int64_t limit_bytes = 0;
  std::string problem;
};

RIG_EXPORT BuildFacts describe_build();
RIG_EXPORT DriverFacts describe_driver();
/// It compiles an empty kernel.
RIG_EXPORT NvrtcFacts describe_nvrtc();
/// It changes nothing on disk.
RIG_EXPORT KernelCacheFacts describe_kernel_cache();

}  // namespace rig::experimental

namespace rig::detail {

/// Where NVRTC is looked for last, as in Python's packages. Set it before any thread uses a GPU.
RIG_EXPORT std::vector<std::string>& nvrtc_folders();

}  // namespace rig::detail
