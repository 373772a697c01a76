#include "tests/mocks/gpus.hpp"

#include <cuda.h>

#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <utility>

// The types that CUDA's headers leave open. Tests take turns between their threads, so nothing is locked.
// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter, readability-inconsistent-declaration-*)

struct CUstream_st {
  CUcontext context = nullptr;
  std::vector<std::function<void()>> work;
  std::size_t done = 0;
  bool capturing = false;

  void run_to(std::size_t end) {
    while (done < end) work[done++]();
  }
};

struct CUctx_st {
  int device = 0;
  int multiprocessors = rig::mock::kMultiprocessors;
  CUstream_st legacy;
  std::map<std::thread::id, CUstream_st> per_thread;
};

struct CUevent_st {
  cudaStream_t stream = nullptr;
  std::size_t position = 0;
};

namespace {

using rig::mock::facts;

struct Block {
  std::vector<std::byte> bytes;
  bool in_graph = false;
  bool in_use = true;
};

struct World {
  rig::mock::Facts facts;
  std::map<int, CUctx_st> primaries;
  std::deque<CUctx_st> contexts;
  std::deque<CUstream_st> streams;
  std::deque<CUevent_st> events;
  std::map<const void*, Block> blocks;
  int captures = 0;
};

World& world() {
  static World one;
  return one;
}

struct Thread {
  CUcontext context = nullptr;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
};

Thread& thread() {
  thread_local Thread own;
  return own;
}

CUcontext primary(int device) {
  facts().has_context[device] = true;
  CUctx_st& context = world().primaries[device];
  context.device = device;
  return &context;
}

CUcontext current() {
  if (thread().context == nullptr) thread().context = primary(0);
  return thread().context;
}

cudaError_t mistake(const std::string& what) {
  facts().mistakes.push_back(what);
  return cudaErrorInvalidValue;
}

CUstream_st& resolve(cudaStream_t stream) {
  CUcontext context = current();
  if (stream == nullptr || stream == cudaStreamLegacy) return context->legacy;
  if (stream == cudaStreamPerThread) return context->per_thread[std::this_thread::get_id()];
  if (stream->context != context) mistake("a stream is used in another context than its own");
  return *stream;
}

/// For a call that no thread may make beside a capture, unless it has relaxed its mode.
cudaError_t unsafe(const char* call) {
  current();
  if (world().captures == 0 || thread().mode == cudaStreamCaptureModeRelaxed) return cudaSuccess;
  return mistake(std::string(call) + " spoils a capture");
}

cudaError_t queue(cudaStream_t handle, std::function<void()> work) {
  if (CUstream_st& stream = resolve(handle); !stream.capturing) stream.work.push_back(std::move(work));
  return cudaSuccess;
}

template <class Handle>
cudaError_t invent(Handle* handle, const char* call) {
  *handle = reinterpret_cast<Handle>(&world());
  return unsafe(call);
}

}  // namespace

namespace rig::mock {

Facts& facts() { return world().facts; }

void reset() {
  world() = {};
  thread() = {};
}

cudaStream_t make_stream(int device, int multiprocessors) {
  CUctx_st& context = world().contexts.emplace_back();
  context.device = device;
  context.multiprocessors = multiprocessors;
  CUstream_st& stream = world().streams.emplace_back();
  stream.context = &context;
  return &stream;
}

int current_device() { return thread().context == nullptr ? -1 : thread().context->device; }

void begin_capture(cudaStream_t stream) {
  stream->capturing = true;
  ++world().captures;
}

void end_capture(cudaStream_t stream) {
  stream->capturing = false;
  --world().captures;
}

}  // namespace rig::mock

// The driver.

CUresult cuCtxGetCurrent(CUcontext* context) { return *context = thread().context, CUDA_SUCCESS; }
CUresult cuCtxSetCurrent(CUcontext context) { return thread().context = context, CUDA_SUCCESS; }
CUresult cuCtxGetDevice(CUdevice* device) { return *device = thread().context->device, CUDA_SUCCESS; }
CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) { return *context = stream->context, CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice on) { return *context = primary(on), CUDA_SUCCESS; }

CUresult cuCtxGetDevResource(CUcontext context, CUdevResource* resource, CUdevResourceType) {
  resource->sm.smCount = static_cast<unsigned>(context->multiprocessors);
  return CUDA_SUCCESS;
}

// Devices.

const char* cudaGetErrorString(cudaError_t) { return "an error of the mock"; }
cudaError_t cudaDriverGetVersion(int* version) { return *version = CUDART_VERSION, cudaSuccess; }
cudaError_t cudaGetDeviceCount(int* count) { return *count = 2, cudaSuccess; }
cudaError_t cudaSetDevice(int device) { return thread().context = primary(device), cudaSuccess; }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* gpu, int) {
  *gpu = {};
  gpu->name[0] = 'M';
  gpu->major = 8;
  gpu->multiProcessorCount = rig::mock::kMultiprocessors;
  gpu->totalGlobalMem = std::size_t{1} << 30;
  gpu->pageableMemoryAccess = 1;
  return cudaSuccess;
}

// Streams, events and captures.

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
  *stream = &world().streams.emplace_back();
  (*stream)->context = current();
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return resolve(stream), cudaSuccess; }

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  CUstream_st& stream = resolve(handle);
  if (stream.capturing) return mistake("a captured stream is waited for");
  stream.run_to(stream.work.size());
  return unsafe("cudaStreamSynchronize");
}

cudaError_t cudaStreamQuery(cudaStream_t) { return mistake("a stream is polled, as only NCCL's link does"); }

cudaError_t cudaDeviceSynchronize() { return mistake("the whole device is waited for"); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) {
  current();
  *event = &world().events.emplace_back();
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t) { return current(), cudaSuccess; }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
  CUstream_st& stream = resolve(handle);
  *event = {&stream, stream.work.size()};
  return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return queue(stream, [recorded = *event] {
    if (recorded.stream != nullptr) recorded.stream->run_to(recorded.position);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  *status = resolve(stream).capturing ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  current();
  std::swap(*mode, thread().mode);
  return cudaSuccess;
}

// Memory.

cudaError_t cudaMallocHost(void** memory, std::size_t bytes) { return *memory = operator new(bytes), unsafe(__func__); }
cudaError_t cudaFreeHost(void* memory) { return operator delete(memory), unsafe(__func__); }
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps*) { return invent(pool, __func__); }
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return unsafe(__func__); }
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) { return cudaMemPoolTrimTo(pool, 0); }

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, std::size_t) {
  std::erase_if(world().blocks, [](const auto& block) {
    if (!block.second.in_use) facts().reserved -= block.second.bytes.size();
    return !block.second.in_use;
  });
  return unsafe(__func__);
}

cudaError_t cudaMallocFromPoolAsync(void** memory, std::size_t bytes, cudaMemPool_t, cudaStream_t stream) {
  if (facts().reserved + bytes > facts().room) return cudaErrorMemoryAllocation;
  facts().reserved += bytes;
  Block block{std::vector<std::byte>(bytes), resolve(stream).capturing};
  *memory = block.bytes.data();
  world().blocks[*memory] = std::move(block);
  return resolve(stream).capturing ? cudaSuccess : unsafe(__func__);
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  Block& block = world().blocks.at(memory);
  if (resolve(stream).capturing && !block.in_graph) return mistake("a graph frees memory that it did not allocate");
  return queue(stream, [&block] { block.in_use = false; });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* memory) {
  attributes->device = current()->device;
  attributes->type = world().blocks.contains(memory) ? cudaMemoryTypeDevice : cudaMemoryTypeUnregistered;
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind, cudaStream_t stream) {
  return queue(stream, [=] { std::memcpy(to, from, bytes); });
}

cudaError_t cudaMemsetAsync(void* memory, int value, std::size_t bytes, cudaStream_t stream) {
  return queue(stream, [=] { std::memset(memory, value, bytes); });
}

// Kernels.

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void*, cudaJitOption*, void**, unsigned,
                                cudaLibraryOption*, void**, unsigned) {
  return invent(library, __func__);
}

cudaError_t cudaLibraryUnload(cudaLibrary_t) { return unsafe(__func__); }
cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t, const char*) { return invent(kernel, __func__); }
cudaError_t cudaFuncSetAttribute(const void*, cudaFuncAttribute, int) { return current(), cudaSuccess; }

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, const void*) {
  return facts().reserved < facts().room ? unsafe(__func__) : cudaErrorMemoryAllocation;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void*, void**) {
  return queue(config->stream, [] {});
}

// NOLINTEND(readability-identifier-naming, readability-named-parameter, readability-inconsistent-declaration-*)
