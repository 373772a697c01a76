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

/// The seed shuffles the order of blocks, warps and lanes.
std::unique_ptr<detail::Backend> make_backend(std::uint64_t seed);

}  // namespace rig::emulator
