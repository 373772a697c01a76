#include "tests/support/ranks.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <stdexcept>

#include "graphblas/distributed/cluster.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

using detail::Message;

struct Mailboxes {
  std::mutex mutex;
  std::condition_variable changed;
  std::map<std::pair<int, int>, std::deque<std::string>> letters;  // By sender and receiver.
  bool aborted = false;
};

class ThreadTransport final : public detail::Transport {
 public:
  ThreadTransport(Mailboxes& mail, int rank, int ranks) : mail_(mail), rank_(rank), ranks_(ranks) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return ranks_; }

  void start_exchange(std::span<const Message> sends, std::span<const Message> receives) override {
    awaited_.assign(receives.begin(), receives.end());
    const std::scoped_lock lock(mail_.mutex);
    for (const Message& sent : sends) {
      mail_.letters[{rank_, sent.peer}].emplace_back(static_cast<const char*>(sent.data), sent.bytes);
    }
    mail_.changed.notify_all();
  }

  void start_gather(const void* mine, void* all, std::size_t bytes) override {
    std::vector<Message> sends;
    std::vector<Message> receives;
    for (int peer = 0; peer < ranks_; ++peer) {
      sends.push_back({peer, const_cast<void*>(mine), bytes});
      receives.push_back({peer, static_cast<char*>(all) + peer * bytes, bytes});
    }
    start_exchange(sends, receives);
  }

  bool wait(std::chrono::milliseconds limit) override {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    std::unique_lock lock(mail_.mutex);
    for (const Message& message : awaited_) {
      std::deque<std::string>& letters = mail_.letters[{message.peer, rank_}];
      if (!mail_.changed.wait_until(lock, deadline, [&] { return mail_.aborted || !letters.empty(); })) return false;
      if (letters.empty()) throw std::runtime_error("another rank has ended the job");
      if (letters.front().size() != message.bytes)
        throw std::runtime_error("a message has another length than awaited");
      std::ranges::copy(letters.front(), static_cast<char*>(message.data));
      letters.pop_front();
    }
    return true;
  }

  void abort() noexcept override {
    const std::scoped_lock lock(mail_.mutex);
    mail_.aborted = true;
    mail_.changed.notify_all();
  }

 private:
  Mailboxes& mail_;
  int rank_;
  int ranks_;
  std::vector<Message> awaited_;
};

}  // namespace

void on_ranks(int ranks, const std::function<void(const Context&)>& body, std::chrono::milliseconds patience) {
  Mailboxes mail;
  std::vector<std::future<void>> threads(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    threads[rank] = std::async(std::launch::async, [&, rank] {
      body(detail::Cluster::make_context(
          make_context(small_tuning()),
          {std::make_unique<ThreadTransport>(mail, rank, ranks), nullptr, "threads", patience}));
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace rig::test
