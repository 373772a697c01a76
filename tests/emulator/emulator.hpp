// A back end that runs the GPU's kernels on the CPU: the same generated source, built by the host compiler.
//
// It tests the kernels' logic, the bucketing and the launch code. It says nothing about memory ordering or speed.
// Fresh memory is poisoned, and a write past the end of an array is caught when the array is freed. The sources go to
// the folder $RIG_TEST_KERNELS, from which scripts/check-kernels gives them to NVRTC.
#pragma once

#include <cstdint>
#include <memory>

#include "graphblas/runtime/backend.hpp"

namespace rig::emulator {

struct Options {
  /// What the library is told, and chooses its methods by. A cooperative grid gets two blocks at most.
  int multiprocessors = 2;
  void (*on_load)(const detail::KernelSource&) = nullptr;
};

/// The seed shuffles the order of blocks, warps and lanes.
std::unique_ptr<detail::Backend> make_backend(std::uint64_t seed, const Options& options = {});

}  // namespace rig::emulator
