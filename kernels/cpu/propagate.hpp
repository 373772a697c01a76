// propagate on the CPU: folds in what a round has reached, and picks the next frontier.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

#include "kernels/propagate_args.hpp"

namespace rig::detail::cpu {

/// The changed entries that wait for long, lowest priority first, so that no round has to look at them all.
class Shelf {
 public:
  /// `holds` has a bit for each vertex, all clear.
  explicit Shelf(Word* holds) : holds_(holds) {}

  void put(Column vertex, double priority) {
    heap_.emplace(priority, vertex);
    holds_[word_of(vertex)] |= bit_of(vertex);
  }
  void remove(Column vertex) { holds_[word_of(vertex)] &= ~bit_of(vertex); }

  /// A vertex may have been put back with a higher priority(vertex) than it had.
  template <class Priority>
  [[nodiscard]] double lowest(const Priority& priority) {
    for (; !heap_.empty(); heap_.pop()) {
      const auto [noted, vertex] = heap_.top();
      if (has_bit(holds_, vertex) && priority(vertex) == noted) return noted;
    }
    return std::numeric_limits<double>::infinity();
  }

  /// Removes each vertex whose priority is not above the limit, and calls take(vertex).
  template <class Priority, class Take>
  void take_until(double limit, const Priority& priority, const Take& take) {
    while (!(lowest(priority) > limit) && !heap_.empty()) {
      remove(heap_.top().second);
      take(heap_.top().second);
    }
  }

 private:
  using Entry = std::pair<double, Column>;
  Word* holds_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;  // It keeps removed ones until they surface.
};

/// The CPU runs a round as a push or pull, and then this step.
struct AdvanceArgs {
  const Column* reached;  // What the product gave.
  ValuesView reached_values;
  Offset reached_count;

  void* values;  // By vertex.
  Word* present;
  Word* waiting;    // The changed entries that are neither sent nor shelved...
  Column* changed;  // ...and the same as a list.
  Offset* changed_count;

  Shelf* shelf;  // These three are for priorities only.
  double width;
  double* lowest;  // Takes the frontier's lowest priority.

  Column* frontier;  // Takes those to send next.
  void* frontier_values;
  Offset* frontier_count;

  void list(Column vertex) const {
    if (!has_bit(waiting, vertex)) changed[(*changed_count)++] = vertex;
    waiting[word_of(vertex)] |= bit_of(vertex);
  }
  void unlist(Column vertex) const { waiting[word_of(vertex)] &= ~bit_of(vertex); }
};

/// What a round does with the values of vertices.
template <class Spread>
struct TypedVertices {
  using T = typename Spread::T;
  const Spread& spread;
  const AdvanceArgs& args;

  static constexpr bool prioritised() { return Spread::prioritised; }
  [[nodiscard]] T& value_of(Column vertex) const { return static_cast<T*>(args.values)[vertex]; }
  [[nodiscard]] double priority(Column vertex) const { return spread.priority_of(value_of(vertex)); }
  [[nodiscard]] T reached(Offset k) const { return load<T>(args.reached_values, k); }
  [[nodiscard]] T added_to(Column vertex, const T& value) const { return spread.semiring.add(value_of(vertex), value); }
  [[nodiscard]] bool holds(Column vertex, const T& value) const { return unchanged(value, value_of(vertex)); }
  void set(Column vertex, const T& value) const { value_of(vertex) = value; }
  void send(Column vertex, Offset place) const { static_cast<T*>(args.frontier_values)[place] = value_of(vertex); }
};

template <class Vertices>
void advance_vertices(Vertices& vertices, const AdvanceArgs& args) {
  const auto priority = [&](Column vertex) { return vertices.priority(vertex); };
  for (Offset k = 0; k < args.reached_count; ++k) {
    const Column vertex = args.reached[k];
    auto value = vertices.reached(k);
    if (has_bit(args.present, vertex)) {
      value = vertices.added_to(vertex, value);
      if (vertices.holds(vertex, value)) continue;
    }
    vertices.set(vertex, value);
    args.present[word_of(vertex)] |= bit_of(vertex);
    if (vertices.prioritised()) args.shelf->remove(vertex);
    args.list(vertex);
  }

  double limit = 0;
  if (vertices.prioritised()) {
    double lowest = args.shelf->lowest(priority);
    for (Offset k = 0; k < *args.changed_count; ++k) lowest = std::min(lowest, priority(args.changed[k]));
    *args.lowest = lowest;
    limit = lowest + args.width;
    args.shelf->take_until(limit, priority, [&](Column vertex) { args.list(vertex); });
  }

  Offset held = 0;
  Offset sent = 0;
  for (Offset k = 0, changed = *args.changed_count; k < changed; ++k) {
    const Column vertex = args.changed[k];
    if (priority(vertex) > limit) {
      args.changed[held++] = vertex;
      continue;
    }
    args.unlist(vertex);
    vertices.send(vertex, sent);
    args.frontier[sent++] = vertex;
  }
  // The list is cheaper than the shelf, as long as a fair share of it is sent.
  constexpr Offset kHeldPerSent = 16;
  if (vertices.prioritised() && held > kHeldPerSent * sent) {
    while (held > 0) {
      const Column vertex = args.changed[--held];
      args.unlist(vertex);
      args.shelf->put(vertex, priority(vertex));
    }
  }
  *args.changed_count = held;
  *args.frontier_count = sent;
}

/// One item.
template <class Spread>
void advance(Offset /*item*/, const Spread& spread, const AdvanceArgs& args) {
  const TypedVertices<Spread> vertices{spread, args};
  advance_vertices(vertices, args);
}

}  // namespace rig::detail::cpu
