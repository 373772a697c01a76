// propagate on the CPU: folds in what a round has reached, and picks the next frontier.
#pragma once

#include <algorithm>
#include <limits>

#include "kernels/propagate.hpp"

namespace rig::detail::cpu {

/// One item.
template <class Spread>
void advance(Offset /*item*/, const Spread& spread, const AdvanceArgs& args) {
  using T = typename Spread::T;
  auto* values = static_cast<T*>(args.values);
  Offset changed = *args.changed_count;
  for (Offset k = 0; k < args.reached_count; ++k) {
    const Column vertex = args.reached[k];
    T value = load<T>(args.reached_values, k);
    if (has_bit(args.present, vertex)) {
      value = spread.ring.add(values[vertex], value);
      if (Spread::same(value, values[vertex])) continue;
    }
    values[vertex] = value;
    args.present[word_of(vertex)] |= bit_of(vertex);
    if (!has_bit(args.waiting, vertex)) args.changed[changed++] = vertex;
    args.waiting[word_of(vertex)] |= bit_of(vertex);
  }

  double lowest = std::numeric_limits<double>::infinity();
  for (Offset k = 0; k < changed; ++k) lowest = std::min(lowest, spread.priority_of(values[args.changed[k]]));
  *args.changed_count = *args.frontier_count = 0;
  for (Offset k = 0; k < changed; ++k) {
    const Column vertex = args.changed[k];
    if (spread.priority_of(values[vertex]) > lowest + spread.width) {
      args.changed[(*args.changed_count)++] = vertex;
      continue;
    }
    args.waiting[word_of(vertex)] &= ~bit_of(vertex);
    static_cast<T*>(args.frontier_values)[*args.frontier_count] = values[vertex];
    args.frontier[(*args.frontier_count)++] = vertex;
  }
}

}  // namespace rig::detail::cpu
