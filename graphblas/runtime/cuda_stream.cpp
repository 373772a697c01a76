// Contexts are switched through the driver. The runtime's cudaSetDevice cannot go back to a thread that had no context,
// or one of the caller's own making: it would create one on GPU 0, which takes half a gigabyte there.
#include "graphblas/runtime/cuda_stream.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <set>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/cuda_driver.hpp"
#include "graphblas/runtime/trace.hpp"

namespace rig::detail {
namespace {

/// The runtime has loaded the driver by the time that this is made.
class Driver {
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_, name));
  }
  void* library_ = dlopen("libcuda.so.1", RTLD_NOW);

 public:
  decltype(&cuCtxGetCurrent) get_current = find<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
  decltype(&cuCtxSetCurrent) set_current = find<decltype(cuCtxSetCurrent)>("cuCtxSetCurrent");
  decltype(&cuCtxGetDevice) current_device = find<decltype(cuCtxGetDevice)>("cuCtxGetDevice");
  decltype(&cuStreamGetCtx) context_of = find<decltype(cuStreamGetCtx)>("cuStreamGetCtx");
  decltype(&cuGetErrorString) error_string = find<decltype(cuGetErrorString)>("cuGetErrorString");
  decltype(&cuDevicePrimaryCtxRetain) primary = find<decltype(cuDevicePrimaryCtxRetain)>("cuDevicePrimaryCtxRetain");
  /// Null before CUDA 12.4, which brought green contexts.
  decltype(&cuCtxGetDevResource) resource = find<decltype(cuCtxGetDevResource)>("cuCtxGetDevResource");
};

const Driver& driver() {
  static const Driver loaded;
  return loaded;
}

void check_driver(CUresult result, const char* call) {
  if (result == CUDA_SUCCESS) return;
  const char* cause = "an unknown error";
  driver().error_string(result, &cause);
  throw DeviceError(fmt::format("{}: {} failed: {}", Trace::operation(), call, cause));
}

int device_of(CUcontext context) {
  const Stream::Scope scope(context);
  CUdevice device = 0;
  check_driver(driver().current_device(&device), "cuCtxGetDevice");
  return device;
}

CUcontext context_for(int device, cudaStream_t given) {
  CUcontext context = nullptr;
  // These two stand for a stream of whichever context is current.
  if (given == cudaStreamLegacy || given == cudaStreamPerThread) {
    check_driver(driver().get_current(&context), "cuCtxGetCurrent");
    if (context != nullptr && device_of(context) == device) return context;
  } else if (given != nullptr) {
    check_driver(driver().context_of(given, &context), "cuStreamGetCtx");
    const int owner = device_of(context);
    if (owner == device) return context;
    throw InvalidValue(
        fmt::format("Context::create: the stream belongs to GPU {0}, but the device is {1}: pass "
                    ".device = {0}",
                    owner, device));
  }
  // As by the runtime, it is kept until the process ends.
  check_driver(driver().primary(&context, device), "cuDevicePrimaryCtxRetain");
  return context;
}

bool captures(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  // The legacy stream answers with an error while any stream that it would wait for is captured.
  return cudaStreamIsCapturing(stream, &status) == cudaErrorStreamCaptureImplicit ||
         status != cudaStreamCaptureStatusNone;
}

/// The contexts of the living Streams that stand for cudaStreamPerThread. Never destroyed, since threads may end late.
struct PerThreadUsers {
  std::mutex mutex;
  std::multiset<CUcontext> contexts;
};

PerThreadUsers& per_thread_users() {
  static auto& users = *new PerThreadUsers;
  return users;
}

/// The driver can hang in ending a thread whose stream still has turns queued, as it often has on a busy GPU. So a
/// thread that has had a turn waits for its stream before it ends.
struct Farewell {
  Farewell() = default;
  Farewell(const Farewell&) = delete;
  Farewell(Farewell&&) = delete;
  Farewell& operator=(const Farewell&) = delete;
  Farewell& operator=(Farewell&&) = delete;
  ~Farewell() {
    said() = true;
    if (is_forked()) return;
    const std::scoped_lock lock(per_thread_users().mutex);
    for (CUcontext context : per_thread_users().contexts) {
      const Stream::Scope scope(context);
      cudaStreamSynchronize(cudaStreamPerThread);
    }
  }

  /// The destructor of another thread_local may take a turn after this one's.
  static bool& said() {
    thread_local bool said = false;
    return said;
  }
};

}  // namespace

Stream::Scope::Scope(CUcontext context) noexcept : context_(context) {
  driver().get_current(&previous_);
  if (previous_ != context_) driver().set_current(context_);
  cudaThreadExchangeStreamCaptureMode(&mode_);
}

Stream::Scope::~Scope() {
  cudaThreadExchangeStreamCaptureMode(&mode_);
  if (previous_ != context_) driver().set_current(previous_);
}

Stream::Turn::Turn(const Stream& stream) noexcept : stream_(stream), scope_(stream) {
  if (!stream.last_turn_ || captures(stream.handle_)) return;
  chained_ = std::unique_lock(stream.turns_);
  cudaStreamWaitEvent(stream.handle_, stream.last_turn_.get(), 0);
}

Stream::Turn::~Turn() {
  if (!chained_) return;
  cudaEventRecord(stream_.last_turn_.get(), stream_.handle_);
  if (Farewell::said()) cudaStreamSynchronize(stream_.handle_);
  else thread_local const Farewell farewell;
}

Stream::Stream(int device, cudaStream_t given) : context_(context_for(device, given)), handle_(given) {
  const Scope scope(*this);
  if (given == nullptr) {
    check_cuda(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking), "cudaStreamCreate");
    own_.reset(handle_);
  } else if (given == cudaStreamPerThread) {
    cudaEvent_t event = nullptr;
    check_cuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreate");
    last_turn_.reset(event);
    const std::scoped_lock lock(per_thread_users().mutex);
    per_thread_users().contexts.insert(context_);
  }
}

Stream::~Stream() {
  if (last_turn_) {
    const std::scoped_lock lock(per_thread_users().mutex);
    per_thread_users().contexts.erase(per_thread_users().contexts.find(context_));
  }
  const Scope scope(*this);
  own_.reset();
  last_turn_.reset();
}

bool Stream::is_captured() const noexcept {
  if (own_) return false;
  const Scope scope(*this);
  return captures(handle_);
}

void Stream::refuse_capture(const char* deed) const {
  if (!is_captured()) return;
  throw InvalidValue(fmt::format("{}: it has to {}, which it cannot while its stream is being captured in a CUDA graph",
                                 Trace::operation(), deed));
}

void Stream::follow_caller() const noexcept {
  if (last_turn_) const Turn empty(*this);
}

cudaError_t Stream::synchronize() const noexcept {
  follow_caller();
  const Scope scope(*this);
  return cudaStreamSynchronize(handle_);
}

int Stream::multiprocessors(int of_device) const {
  CUdevResource share{};
  if (driver().resource == nullptr || driver().resource(context_, &share, CU_DEV_RESOURCE_TYPE_SM) != CUDA_SUCCESS)
    return of_device;
  return std::min(of_device, static_cast<int>(share.sm.smCount));
}

}  // namespace rig::detail
