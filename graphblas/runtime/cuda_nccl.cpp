// NCCL blocks without a limit while it joins the ranks, and when two of them first exchange. Those calls are made on a
// thread that can be abandoned. All others only queue work, and are made directly: NCCL's own nonblocking mode would
// start a thread for each.
#include <dlfcn.h>
#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <future>
#include <utility>
#include <vector>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/cuda_driver.hpp"
#include "graphblas/runtime/cuda_stream.hpp"
#include "graphblas/runtime/nccl.hpp"

namespace rig::detail {
namespace {

constexpr const char* kNcclName = "libnccl.so.2";
constexpr int kNcclBytes = 1;  // ncclUint8
constexpr std::chrono::seconds kAbortPatience{3};

void* open_nccl() {
  const char* named = std::getenv("RIG_NCCL");
  if (void* library = dlopen(named != nullptr && *named != '\0' ? named : kNcclName, RTLD_NOW)) return library;
  throw DeviceError(
      fmt::format("cannot load NCCL ({}): install it, or set RIG_NCCL to the path of {}", dlerror(), kNcclName));
}

/// The signatures of nccl.h from 2.13 on, where results and data types are enumerations.
class Nccl {
  template <class Function>
  void find(Function*& function, const char* name) const {
    function = reinterpret_cast<Function*>(dlsym(library_, name));
    if (function == nullptr)
      throw DeviceError(fmt::format("{} has no {}: install NCCL 2.13 or later", kNcclName, name));
  }
  void* library_ = open_nccl();

 public:
  using Transfer = int(void* data, std::size_t count, int type, int peer, void* communicator, cudaStream_t stream);

  int (*make_id)(NcclId* id) = nullptr;
  int (*join)(void** communicator, int ranks, NcclId id, int rank) = nullptr;
  int (*abort)(void* communicator) = nullptr;
  int (*async_error)(void* communicator, int* result) = nullptr;
  int (*start_group)() = nullptr;
  int (*end_group)() = nullptr;
  Transfer* send = nullptr;
  Transfer* receive = nullptr;
  const char* (*error_string)(int result) = nullptr;
  const char* (*last_error)(void* communicator) = nullptr;

  Nccl() {
    find(make_id, "ncclGetUniqueId");
    find(join, "ncclCommInitRank");
    find(abort, "ncclCommAbort");
    find(async_error, "ncclCommGetAsyncError");
    find(start_group, "ncclGroupStart");
    find(end_group, "ncclGroupEnd");
    find(send, "ncclSend");
    find(receive, "ncclRecv");
    find(error_string, "ncclGetErrorString");
    find(last_error, "ncclGetLastError");
  }
};

const Nccl& nccl() {
  static const Nccl loaded;
  return loaded;
}

void check_nccl(int result, const char* deed) {
  if (result == 0) return;
  throw DeviceError(fmt::format("NCCL failed in {}: {}: {}; RIG_TRANSPORT=host does without it", deed,
                                nccl().error_string(result), nccl().last_error(nullptr)));
}

/// Unlike std::async's, this future does not wait when it is destroyed.
template <class Work>
std::future<void> in_background(Work work) {
  std::packaged_task<void()> task(std::move(work));
  std::future<void> done = task.get_future();
  std::thread(std::move(task)).detach();
  return done;
}

/// What an abandoned thread may still use.
struct NcclSession {
  explicit NcclSession(const Context& gpu) : stream(gpu.device(), static_cast<cudaStream_t>(gpu.stream())) {}

  void exchange(std::span<const Message> sends, std::span<const Message> receives) const {
    const Stream::Turn turn(stream);
    const auto queue = [&](Nccl::Transfer* transfer, std::span<const Message> messages) {
      for (const Message& message : messages)
        check_nccl(transfer(message.data, message.bytes, kNcclBytes, message.peer, communicator, turn), "an exchange");
    };
    check_nccl(nccl().start_group(), "an exchange");
    queue(nccl().send, sends);
    queue(nccl().receive, receives);
    check_nccl(nccl().end_group(), "an exchange");
  }

  /// Unlike ncclCommDestroy, this waits for no other rank.
  void leave() {
    void* const left = communicator.exchange(nullptr);
    if (left == nullptr || is_forked()) return;
    const Stream::Scope scope(stream);
    nccl().abort(left);
  }

  Stream stream;
  std::atomic<void*> communicator = nullptr;
};

class NcclLink final : public Link {
 public:
  NcclLink(const Context& gpu, const NcclId& id, int rank, int ranks)
      : session_(std::make_shared<NcclSession>(gpu)), has_sent_(ranks), has_received_(ranks) {
    blocked_ = in_background([session = session_, id, rank, ranks] {
      const Stream::Scope scope(session->stream);
      void* communicator = nullptr;
      check_nccl(nccl().join(&communicator, ranks, id, rank), "joining the ranks");
      session->communicator = communicator;
    });
  }
  NcclLink(const NcclLink&) = delete;
  NcclLink(NcclLink&&) = delete;
  NcclLink& operator=(const NcclLink&) = delete;
  NcclLink& operator=(NcclLink&&) = delete;
  /// Nothing is cut short, since a call ends only when every rank has its data.
  ~NcclLink() override { session_->leave(); }

  void start_exchange(std::span<const Message> sends, std::span<const Message> receives) override {
    if (sends.empty() && receives.empty()) return;
    if (meet(sends, has_sent_) + meet(receives, has_received_) == 0) {
      session_->exchange(sends, receives);
      queued_ = true;
      return;
    }
    blocked_ = in_background(
        [session = session_, sent = std::vector(sends.begin(), sends.end()),
         received = std::vector(receives.begin(), receives.end())] { session->exchange(sent, received); });
    queued_ = true;
  }

  /// It waits for the stream, since no later wait for the device has a limit.
  bool wait(std::chrono::milliseconds limit) override {
    if (blocked_.valid()) {
      if (blocked_.wait_for(limit) != std::future_status::ready) return false;
      blocked_.get();
    }
    if (!std::exchange(queued_, false)) return true;
    const Stream::Scope scope(session_->stream);
    const auto done = [&] {
      const cudaError_t status = cudaStreamQuery(session_->stream.handle());
      int result = 0;
      check_nccl(nccl().async_error(session_->communicator, &result), "an exchange");
      check_nccl(result, "an exchange");
      if (status != cudaErrorNotReady) check_cuda(status, "waiting for the GPU");
      return status == cudaSuccess;
    };
    return poll_until(done, limit);
  }

  void abort() noexcept override {
    try {
      in_background([session = session_] { session->leave(); }).wait_for(kAbortPatience);
    } catch (const std::exception&) {
      session_->leave();
    }
  }

 private:
  /// Marks the messages' peers, and returns how many were new.
  static int meet(std::span<const Message> messages, std::vector<bool>& met) {
    int fresh = 0;
    for (const Message& message : messages) {
      fresh += !met[message.peer];
      met[message.peer] = true;
    }
    return fresh;
  }

  std::shared_ptr<NcclSession> session_;
  std::vector<bool> has_sent_;  // By peer.
  std::vector<bool> has_received_;
  std::future<void> blocked_;
  bool queued_ = false;
};

}  // namespace

std::string bus_of_gpu(int device) {
  const cudaDeviceProp gpu = require_device(device);
  return fmt::format("{:04x}:{:02x}:{:02x}", gpu.pciDomainID, gpu.pciBusID, gpu.pciDeviceID);
}

void require_nccl() { nccl(); }

NcclId make_nccl_id(const Context& gpu) {
  const NcclSession session(gpu);
  const Stream::Scope scope(session.stream);
  NcclId id{};
  check_nccl(nccl().make_id(&id), "starting");
  return id;
}

std::unique_ptr<Link> start_nccl(const Context& gpu, const NcclId& id, int rank, int ranks) {
  return std::make_unique<NcclLink>(gpu, id, rank, ranks);
}

}  // namespace rig::detail
