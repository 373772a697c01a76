#include "tests/support/ranks.hpp"

#include <omp.h>

#include <algorithm>
#include <condition_variable>
#include <cstring>
#include <map>
#include <stdexcept>
#include <thread>

#include "graphblas/distributed/cluster.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

using detail::Message;

/// The messages of one rank that have not met their partners.
struct Post {
  std::vector<Message> sends;
  std::vector<Message> receives;
  std::condition_variable changed;
  bool has_thrown = false;

  [[nodiscard]] bool done() const { return sends.empty() && receives.empty(); }
};

/// A message is copied once both of its ranks have started it. So nothing is buffered, and once there is room for the
/// lists nothing is allocated, which keeps the host's faults away from it.
class Network {
 public:
  explicit Network(std::size_t ranks) : posts_(ranks) {
    for (Post& post : posts_) {
      post.sends.reserve(ranks);
      post.receives.reserve(ranks);
    }
  }

  [[nodiscard]] int ranks() const { return static_cast<int>(posts_.size()); }

  /// `list` adds to the rank's post.
  template <class List>
  void start(int rank, const List& list) {
    const std::scoped_lock lock(mutex_);
    if (aborted_) throw std::runtime_error(kAborted);
    list(posts_[rank]);
    for (int peer = 0; peer < ranks(); ++peer) {
      deliver(rank, peer);
      deliver(peer, rank);
      if (posts_[peer].done()) posts_[peer].changed.notify_one();
    }
  }

  bool wait(int rank, std::chrono::milliseconds limit) {
    std::unique_lock lock(mutex_);
    Post& post = posts_[rank];
    const auto is_lost = [&](const Message& message) { return aborted_ || posts_[message.peer].has_thrown; };
    const auto is_stuck = [&] {
      return std::ranges::any_of(post.sends, is_lost) || std::ranges::any_of(post.receives, is_lost);
    };
    post.changed.wait_for(lock, limit, [&] { return post.done() || is_stuck(); });
    if (is_stuck()) throw std::runtime_error(kAborted);
    return post.done();
  }

  void abort() {
    announce([&] { aborted_ = true; });
  }
  /// Spares the others their patience.
  void note_exception(int rank) {
    announce([&] {
      posts_[rank].has_thrown = true;
      if (!first_exception_) first_exception_ = std::current_exception();
    });
  }
  void rethrow() const {
    if (first_exception_) std::rethrow_exception(first_exception_);
  }

 private:
  static constexpr const char* kAborted = "another rank has ended the job";

  void deliver(int from, int to) {
    std::vector<Message>& sends = posts_[from].sends;
    std::vector<Message>& receives = posts_[to].receives;
    while (true) {
      const auto sent = std::ranges::find(sends, to, &Message::peer);
      const auto awaited = std::ranges::find(receives, from, &Message::peer);
      if (sent == sends.end() || awaited == receives.end()) return;
      if (sent->bytes != awaited->bytes) throw std::runtime_error("a message has another length than awaited");
      std::memmove(awaited->data, sent->data, sent->bytes);
      sends.erase(sent);
      receives.erase(awaited);
    }
  }

  template <class Change>
  void announce(const Change& change) {
    const std::scoped_lock lock(mutex_);
    change();
    for (Post& post : posts_) post.changed.notify_one();
  }

  std::mutex mutex_;
  std::vector<Post> posts_;
  bool aborted_ = false;
  std::exception_ptr first_exception_;
};

class ThreadTransport final : public detail::Transport {
 public:
  ThreadTransport(Network& network, int rank) : network_(network), rank_(rank) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return network_.ranks(); }

  void start_exchange(std::span<const Message> sends, std::span<const Message> receives) override {
    network_.start(rank_, [&](Post& post) {
      post.sends.assign(sends.begin(), sends.end());
      post.receives.assign(receives.begin(), receives.end());
    });
  }

  void start_gather(const void* mine, void* all, std::size_t bytes) override {
    network_.start(rank_, [&](Post& post) {
      for (int peer = 0; peer < ranks(); ++peer) {
        post.sends.push_back({peer, const_cast<void*>(mine), bytes});
        post.receives.push_back({peer, static_cast<char*>(all) + peer * bytes, bytes});
      }
    });
  }

  bool wait(std::chrono::milliseconds limit) override { return network_.wait(rank_, limit); }
  void abort() noexcept override { network_.abort(); }

 private:
  Network& network_;
  int rank_;
};

}  // namespace

void on_ranks(int ranks, const std::function<void(const Context&)>& body, std::chrono::milliseconds patience) {
  std::vector<Context> devices;
  while (std::ssize(devices) < ranks) devices.push_back(make_context(small_tuning()));
  on_ranks(devices, body, patience);
}

void on_ranks(std::span<const Context> devices, const std::function<void(const Context&)>& body,
              std::chrono::milliseconds patience) {
  Network network(devices.size());
  const int threads_each = std::max(1, omp_get_max_threads() / network.ranks());
  const auto run = [&](int rank) {
    omp_set_num_threads(threads_each);
    try {
      body(detail::Cluster::make_context(
          devices[rank], {std::make_unique<ThreadTransport>(network, rank), nullptr, "threads", patience}));
    } catch (...) {
      network.note_exception(rank);
    }
  };
  std::vector<std::jthread> threads;
  while (threads.size() < devices.size()) threads.emplace_back(run, static_cast<int>(threads.size()));
  threads.clear();
  network.rethrow();
}

std::span<const Context> devices_like(const Context& model, int ranks) {
  // Never destroyed, since they would outlive the CUDA runtime.
  static auto& by_model = *new std::map<const detail::Device*, std::vector<Context>>;
  const detail::Device& device = detail::Device::of(model);
  std::vector<Context>& devices = by_model[&device];
  while (std::ssize(devices) < ranks) devices.push_back(make_context(device.tuning()));
  return std::span(devices).first(ranks);
}

}  // namespace rig::test
