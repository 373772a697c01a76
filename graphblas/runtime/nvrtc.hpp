// The run-time compiler. It needs no GPU, and is loaded on first use.
#pragma once

#include <string>
#include <vector>

#include "graphblas/runtime/backend.hpp"

namespace rig::detail {

inline constexpr int kOldestArchitecture = 75;

struct Cubin {
  std::string bytes;
  bool compiled;  // False if it was prebuilt, or the disk cache had it.
};

/// All that decides the machine code: NVRTC's version, the options and the text.
std::string recipe_of(const KernelSource& source, int architecture);

/// `architecture` is the compute capability times ten: 90 for sm_90. Throws CompileError.
Cubin compile_kernel(const KernelSource& source, int architecture);

/// Compiles an empty kernel, past the disk cache. Throws if NVRTC cannot.
void try_nvrtc();

/// Such as "13.0". Throws DeviceError if NVRTC cannot be loaded.
std::string nvrtc_version();

/// Those that it knows from kOldestArchitecture on, rising and never none. Throws as nvrtc_version does.
std::vector<int> nvrtc_architectures();

}  // namespace rig::detail
