// The ranks of a distributed context, as one of them sees them.
//
// Every message follows a vote, in which each rank says which call it is in, or that it has failed. A rank that fails
// between two votes goes straight to one more, so all ranks leave a call at the same vote and with the same exception.
// Hence nothing may fail between a vote and the transfer that it allows. Code within a call may go on after an
// exception only if that came from a nested call, and so reached all ranks.
#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "graphblas/core/transport.hpp"
#include "graphblas/runtime/device.hpp"
#include "kernels/partition.hpp"

namespace rig::detail {

/// For each rank, the items of an array that go to it or come from it.
using Parts = std::vector<Range>;

/// Parts of these sizes, each beginning where the last ends.
Parts end_to_end(const std::vector<Offset>& counts);
/// The length of an array that has these.
Offset end_of(const Parts& parts);

/// All members but the accessors are collective, and all but `together` must be called within it.
class Cluster {
 public:
  struct Links {
    std::unique_ptr<Transport> hosts;
    std::unique_ptr<Link> devices;  // Works on the device's stream. Without one, a GPU's data goes through the host.
    std::string name;               // Of the way that the device's data takes.
    std::chrono::milliseconds patience;  // A longer wait for other ranks ends the job.
  };

  /// `local` is an ordinary context, with this rank's device.
  Cluster(Context local, Links links);
  static Context make_context(const Context& local, Links links);
  static Cluster& of(const Context& distributed) { return *distributed.cluster_; }

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return static_cast<int>(ballots_.size()); }
  [[nodiscard]] const Context& local() const { return local_; }
  [[nodiscard]] Device& device() const { return Device::of(local_); }
  [[nodiscard]] const std::string& link_name() const { return links_.name; }
  /// It rises with every call, and is the same on all ranks.
  [[nodiscard]] Offset votes() const { return votes_; }
  [[nodiscard]] Partition partition(Index size) const { return {size, ranks()}; }
  [[nodiscard]] Range own(Index size) const { return partition(size).range(rank_); }

  /// Runs the body as one call of all ranks. If it throws on any, all throw what the lowest of those did. Calls nest.
  template <class Body>
  void together(const char* name, const Body& body) {
    run(name, std::ref(body));
  }
  /// Says that these bytes are the same on all ranks. If they are not, the next vote throws InvalidValue.
  void agree_on(const void* data, std::size_t bytes);
  void agree_on(Offset number) { agree_on(&number, sizeof(number)); }
  /// Those of a user's type go unchecked, since a struct may be padded.
  void agree_on_values(const Type& type, const void* values, Offset count = 1) {
    if (type.code != TypeCode::user) agree_on(values, count * type.size);
  }

  bool all(bool holds) { return most(holds ? 0 : 1) == 0; }
  Offset most(Offset number);
  Offset sum(Offset number);
  /// Each rank's few plain bytes.
  template <class T>
  std::vector<T> gather(const T& item) {
    std::vector<T> items(ranks());
    gather(&item, items.data(), sizeof(T));
    return items;
  }
  void gather(const void* mine, void* all, std::size_t bytes);
  /// Where each rank's items lie once they are laid end to end.
  Parts line_up(Offset count);

  /// Tells each rank how much it will get. Returns the parts that will come here, laid end to end.
  Parts announce(const Parts& sent);
  /// Moves items between arrays on the devices. This rank's own part is copied.
  void exchange(const void* from, const Parts& sent, void* to, const Parts& received, std::size_t item_bytes);
  template <class T>
  Array<T> exchange(const Array<T>& items, const Parts& sent, const Parts& received) {
    Array<T> arrived = device().allocate<T>(end_of(received));
    exchange(items, sent, arrived, received, sizeof(T));
    return arrived;
  }
  /// The same on the hosts. An own part that is in its place already stays.
  void exchange_on_hosts(const void* from, const Parts& sent, void* to, const Parts& received, std::size_t item_bytes);

  // For setting up. Neither casts a vote.

  /// Ends the job unless the link finishes what it has started.
  void await(Link& link) {
    transfer(link, [] {});
  }
  std::unique_ptr<Transport> take_hosts() && { return std::move(links_.hosts); }

 private:
  struct Ballot {
    std::uint64_t call;  // A hash of it, or kFailed.
    Offset number;
  };
  struct Failure;

  void run(const char* name, const std::function<void()>& body);
  void vote(Offset number = 0);
  void cast(Ballot ballot);
  [[noreturn]] void fail();
  [[noreturn]] void throw_lowest(const Failure* own);
  [[noreturn]] void throw_mismatch();
  /// Throws the exception_ptr that `make` returns, as all ranks now do.
  template <class Make>
  [[noreturn]] void throw_on_all(const Make& make);
  /// Casts a vote, and moves all parts but this rank's own.
  void move_parts(Link& link, const void* from, const Parts& sent, void* to, const Parts& received,
                  std::size_t item_bytes);
  void transfer(Link& link, const std::function<void()>& start);
  [[noreturn]] void end_job(const char* cause);

  Context local_;
  Links links_;
  int rank_;
  // Made beforehand, since a failure must be told when there is no memory.
  std::vector<Ballot> ballots_;
  std::vector<Message> notices_;
  std::vector<char> news_;

  std::recursive_mutex mutex_;  // Held during a call. It guards what follows.
  const char* name_ = nullptr;  // Of the outermost call.
  std::uint64_t call_ = 0;
  Offset votes_ = 0;
  std::exception_ptr shared_;  // The last exception that all ranks threw.
  bool ended_ = false;
};

}  // namespace rig::detail
