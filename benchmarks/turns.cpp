#include "benchmarks/turns.hpp"

#include <barrier>
#include <cstring>
#include <future>

#include "graphblas/distributed/cluster.hpp"
#include "graphblas/runtime/host_backend.hpp"

namespace rig::bench {
namespace {

using detail::Device;
using detail::Message;

struct Meeting {
  explicit Meeting(int ranks) : everyone(ranks), offered(ranks) {}

  std::mutex turn;
  std::barrier<> everyone;
  std::vector<std::vector<Message>> offered;  // By sender.
};

/// It has the turn for as long as it lives, but for its transfers.
class Seat final : public Turns {
 public:
  Seat(Meeting& meeting, int rank, Context local) : meeting_(meeting), rank_(rank), local_(std::move(local)) {}
  Seat(const Seat&) = delete;
  Seat(Seat&&) = delete;
  Seat& operator=(const Seat&) = delete;
  Seat& operator=(Seat&&) = delete;
  ~Seat() override { meeting_.everyone.arrive_and_drop(); }

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return static_cast<int>(meeting_.offered.size()); }

  double busy() override {
    local_.synchronize();
    const auto now = std::chrono::steady_clock::now();
    return busy_ += std::chrono::duration<double, std::milli>(now - std::exchange(since_, now)).count();
  }

  /// All ranks take part in every transfer, and each copies what is meant for it.
  void transfer(std::span<const Message> sends, std::span<const Message> receives, bool on_device) {
    busy();
    if (frugal) local_.release_memory();
    meeting_.offered[rank_].assign(sends.begin(), sends.end());
    turn_.unlock();
    meeting_.everyone.arrive_and_wait();
    for (const Message& wanted : receives) {
      const auto& offered = meeting_.offered[wanted.peer];
      const auto sent = std::ranges::find(offered, rank_, &Message::peer);
      if (sent == offered.end()) throw std::runtime_error("another rank has ended");
      if (on_device) Device::of(local_).backend().copy(wanted.data, sent->data, wanted.bytes);
      else std::memcpy(wanted.data, sent->data, wanted.bytes);
    }
    local_.synchronize();
    meeting_.everyone.arrive_and_wait();
    meeting_.offered[rank_].clear();
    turn_.lock();
    since_ = std::chrono::steady_clock::now();
  }

 private:
  Meeting& meeting_;
  int rank_;
  Context local_;
  std::unique_lock<std::mutex> turn_{meeting_.turn};
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
  double busy_ = 0;
};

class SeatTransport final : public detail::Transport {
 public:
  SeatTransport(Seat& seat, bool on_device) : seat_(seat), on_device_(on_device) {}

  [[nodiscard]] int rank() const override { return seat_.rank(); }
  [[nodiscard]] int ranks() const override { return seat_.ranks(); }
  void start_exchange(std::span<const Message> sends, std::span<const Message> receives) override {
    seat_.transfer(sends, receives, on_device_);
  }
  void start_gather(const void* mine, void* all, std::size_t bytes) override {
    std::vector<Message> sends;
    std::vector<Message> receives;
    for (int peer = 0; peer < ranks(); ++peer) {
      sends.push_back({peer, const_cast<void*>(mine), bytes});
      receives.push_back({peer, static_cast<char*>(all) + peer * bytes, bytes});
    }
    start_exchange(sends, receives);
  }
  bool wait(std::chrono::milliseconds /*limit*/) override { return true; }
  void abort() noexcept override {}

 private:
  Seat& seat_;
  bool on_device_;
};

Context device_of(int rank) {
  detail::Tuning tuning;
  if (rank > 0) tuning.plan_slots = std::numeric_limits<detail::Offset>::max();
  if (Context().is_gpu()) return Device::make_context(detail::make_cuda_backend({}), {}, tuning);
  return Device::make_context(std::make_unique<detail::HostBackend>(), {}, tuning);
}

}  // namespace

void in_turns(int ranks, const std::function<void(const Context&, Turns&)>& body) {
  Meeting meeting(ranks);
  std::vector<std::future<void>> threads(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    threads[rank] = std::async(std::launch::async, [&, rank, local = device_of(rank)] {
      Seat seat(meeting, rank, local);
      body(detail::Cluster::make_context(local, {.hosts = std::make_unique<SeatTransport>(seat, false),
                                                 .devices = std::make_unique<SeatTransport>(seat, true),
                                                 .name = "threads",
                                                 .patience = {}}),
           seat);
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace rig::bench
