// For tests that call CUDA themselves.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <string_view>

#include "graphblas/runtime/cuda_stream.hpp"

namespace rig::test {

using detail::Owned;

/// It runs before main, where backend() must not throw.
inline doctest::skip gpu_only() {
  const char* name = std::getenv("RIG_TEST_BACKEND");
  return {name == nullptr || std::string_view(name) != "gpu"};
}

inline Owned<cudaStream_t> make_stream() {
  cudaStream_t stream = nullptr;
  REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  return {stream, cudaStreamDestroy};
}

/// The global mode fails the capture on any call that waits or allocates outside the stream.
template <class Body>
Owned<cudaGraph_t> capture(cudaStream_t stream, const Body& body) {
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  CHECK_NOTHROW(body());
  cudaGraph_t graph = nullptr;
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  return {graph, cudaGraphDestroy};
}

}  // namespace rig::test
