// A mock of CUDA's runtime and driver with two GPUs, which takes every liberty that CUDA's documents allow.
//
// Queued work runs as late as it may: when something waits for it. A special stream handle means a stream of the
// current context, and the runtime makes a context on GPU 0 for a thread that has none. Device memory is the host's,
// and kernels do nothing.
#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <vector>

namespace rig::mock {

inline constexpr int kMultiprocessors = 100;

struct Facts {
  // Set by a test.
  std::size_t room = std::size_t{1} << 30;  // In bytes. Loading a kernel needs some.
  cudaError_t built_code = cudaSuccess;     // What asking for a kernel that nvcc compiled gives.

  // Seen by the mock.
  bool has_context[2] = {false, false};  // NOLINT(modernize-avoid-c-arrays)
  std::size_t reserved = 0;              // By pools, in use or not.
  std::vector<std::string> mistakes;     // Calls that CUDA would refuse, or that spoil a capture.
};

Facts& facts();
/// Forgets everything, and leaves the calling thread without a context.
void reset();

/// A stream of a context of the caller's own, which has this share of the device.
cudaStream_t make_stream(int device, int multiprocessors = kMultiprocessors);
/// The device of the calling thread's context, or -1.
int current_device();

/// In the global mode.
void begin_capture(cudaStream_t stream);
void end_capture(cudaStream_t stream);

}  // namespace rig::mock
