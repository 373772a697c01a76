// How the ranks of a distributed context reach each other. A transport only moves bytes.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <thread>

#include "graphblas/context.hpp"

namespace rig {

/// As in Context::Options, for this rank's device.
struct DistributedOptions {
  std::size_t memory_limit = 0;
  bool repeatable = false;  ///< The same on all ranks.
};

}  // namespace rig

namespace rig::detail {

struct Message {
  int peer;  // Never this rank.
  void* data;
  std::size_t bytes;  // Never 0.
};

/// MPI counts in ints, so longer messages go in pieces.
inline constexpr std::size_t kLongestPiece = std::size_t{1} << 30;

template <class Visit>
void for_each_piece(std::span<const Message> messages, std::size_t longest, const Visit& visit) {
  for (const auto& [peer, data, bytes] : messages) {
    for (std::size_t first = 0; first < bytes; first += longest)
      visit(Message{peer, static_cast<char*>(data) + first, std::min(longest, bytes - first)});
  }
}

/// One transfer is under way at a time. An exception from any member ends the job.
class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link(Link&&) = delete;
  Link& operator=(const Link&) = delete;
  Link& operator=(Link&&) = delete;
  virtual ~Link() = default;

  /// Messages between two ranks pair up in the order listed. The lists and their data last until `wait` returns.
  virtual void start_exchange(std::span<const Message> sends, std::span<const Message> receives) = 0;
  /// Whether what was started has ended within that time.
  virtual bool wait(std::chrono::milliseconds limit) = 0;
  /// Gives up what is under way. That of a real Transport also ends every rank's process.
  virtual void abort() noexcept = 0;
};

/// A link between the hosts' memories.
class Transport : public Link {
 public:
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int ranks() const = 0;
  /// Every rank gives as many bytes, which are few, and gets those of all in the order of the ranks.
  virtual void start_gather(const void* mine, void* all, std::size_t bytes) = 0;
};

/// The context of rig::distributed. It first waits for the transport, which may still be setting itself up.
RIG_EXPORT Context connect(std::unique_ptr<Transport> transport, const DistributedOptions& options = {});

/// Whether `done()` came to hold within that time. It spins only briefly, since ranks that spin starve each other.
template <class Done>
bool poll_until(const Done& done, std::chrono::milliseconds limit) {
  constexpr std::chrono::microseconds kSpin{200};
  constexpr std::chrono::microseconds kNap{20};
  const auto start = std::chrono::steady_clock::now();
  while (!done()) {
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > limit) return false;
    if (waited > kSpin) std::this_thread::sleep_for(kNap);
  }
  return true;
}

}  // namespace rig::detail
