// The stream of a back end, in a process whose other code has CUDA contexts, threads and graph captures of its own.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <memory>
#include <mutex>
#include <type_traits>

namespace rig::detail {

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

class Stream {
 public:
  /// `given` is the caller's stream, or null for a new one. Throws InvalidValue if it belongs to another device.
  Stream(int device, cudaStream_t given);
  Stream(const Stream&) = delete;
  Stream(Stream&&) = delete;
  Stream& operator=(const Stream&) = delete;
  Stream& operator=(Stream&&) = delete;
  ~Stream();

  /// Every CUDA call of a back end is made while one lives. It makes the stream's CUDA context current, and exempts
  /// this thread from the rules of captures on other streams. Afterwards the thread is as it was. Failures show in the
  /// call that follows.
  class Scope {
   public:
    explicit Scope(const Stream& stream) noexcept : Scope(stream.context_) {}
    explicit Scope(CUcontext context) noexcept;
    Scope(const Scope&) = delete;
    Scope(Scope&&) = delete;
    Scope& operator=(const Scope&) = delete;
    Scope& operator=(Scope&&) = delete;
    ~Scope();

   private:
    CUcontext context_;
    CUcontext previous_ = nullptr;
    cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
  };

  /// A Scope in which to queue work. cudaStreamPerThread is another stream in each thread, so there each turn waits, on
  /// the device, for the one before. Turns do not nest.
  class Turn {
   public:
    explicit Turn(const Stream& stream) noexcept;
    Turn(const Turn&) = delete;
    Turn(Turn&&) = delete;
    Turn& operator=(const Turn&) = delete;
    Turn& operator=(Turn&&) = delete;
    ~Turn();

    operator cudaStream_t() const { return stream_.handle_; }

   private:
    const Stream& stream_;
    Scope scope_;
    std::unique_lock<std::mutex> chained_;
  };

  /// For the caller's own work. The back end's needs a Turn.
  [[nodiscard]] cudaStream_t handle() const { return handle_; }
  /// Whether work would now go into a CUDA graph instead of running.
  [[nodiscard]] bool is_captured() const noexcept;
  /// Throws InvalidValue if it would, which leaves the capture intact.
  void refuse_capture(const char* deed) const;
  /// Whatever any thread queues from now on comes after what the caller has queued in this one.
  void follow_caller() const noexcept;
  [[nodiscard]] cudaError_t synchronize() const noexcept;

  /// How many of the device's multiprocessors the stream may use: fewer in a green context.
  [[nodiscard]] int multiprocessors(int of_device) const;

 private:
  CUcontext context_;
  cudaStream_t handle_;
  Owned<cudaStream_t> own_{nullptr, cudaStreamDestroy};
  Owned<cudaEvent_t> last_turn_{nullptr, cudaEventDestroy};  // Only for cudaStreamPerThread.
  mutable std::mutex turns_;
};

}  // namespace rig::detail
