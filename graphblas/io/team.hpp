// The ranks that read one input together. A reader that is alone is a team of one, so the parsers have one path.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graphblas/context.hpp"
#include "kernels/partition.hpp"

namespace rig::detail::io {

/// All members but the first three are collective, and must be called within `together`. Items are plain bytes.
/// What a rank throws before one of them, all ranks throw in it, and so the error of the earliest line wins.
class Team {
 public:
  Team() = default;
  explicit Team(const Context& context);

  [[nodiscard]] int rank() const;
  [[nodiscard]] int size() const;
  /// The rank that looks after whatever has this hash, which need not be well mixed.
  [[nodiscard]] int keeper_of(std::uint64_t hash) const;

  /// Runs the body. If it throws on any rank, all throw the same, and may then catch that and go on.
  template <class Body>
  void together(const Body& body) const {
    run(std::ref(body));  // A copy would allocate before the others can hear of a failure.
  }
  /// Says that these bytes are the same on all ranks. If not, the next member throws InvalidValue.
  void agree_on(std::string_view bytes) const;

  /// Passes on what any rank has thrown so far.
  void meet() const;
  [[nodiscard]] Offset sum(Offset number) const;
  [[nodiscard]] Offset most(Offset number) const;
  [[nodiscard]] Offset least(Offset number) const { return ~most(~number); }
  [[nodiscard]] bool any(bool holds) const { return most(holds ? 1 : 0) == 1; }
  /// The sum over the lower ranks.
  [[nodiscard]] Offset before(Offset number) const;

  /// The vectors or strings of all ranks, end to end.
  template <class List>
  [[nodiscard]] List join(const List& own) const {
    const std::vector<Range> sent(size(), Range{0, std::ssize(own)});
    return exchange(own, sent);
  }

  /// That of the lowest rank whose own is not empty.
  template <class List>
  [[nodiscard]] List first(const List& own) const {
    return join(least(own.empty() ? size() : rank()) == rank() ? own : List{});
  }

  /// Sends the k-th list to rank k. Returns those that came here, end to end.
  template <class List>
  [[nodiscard]] List deal(std::vector<List> lists) const {
    List items;
    std::vector<Range> sent;
    for (List& list : lists) {
      sent.push_back({std::ssize(items), std::ssize(list)});
      items.insert(items.end(), list.begin(), list.end());
      list = List{};
    }
    return exchange(items, sent);
  }

  /// Tells each rank the size of its part. Returns the parts that will come here, laid end to end.
  [[nodiscard]] std::vector<Range> announce(const std::vector<Range>& sent) const;
  void exchange(const void* from, const std::vector<Range>& sent, void* to, const std::vector<Range>& received,
                std::size_t item_bytes) const;

 private:
  void run(const std::function<void()>& body) const;

  template <class List>
  [[nodiscard]] List exchange(const List& items, const std::vector<Range>& sent) const {
    const std::vector<Range> received = announce(sent);
    List arrived;
    arrived.resize(received.back().end());
    exchange(items.data(), sent, arrived.data(), received, sizeof(items[0]));
    return arrived;
  }

  Cluster* cluster_ = nullptr;
};

}  // namespace rig::detail::io
