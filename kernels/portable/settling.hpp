// The end of a round of propagate on several ranks.
#pragma once

#include "kernels/propagate_args.hpp"

namespace rig::detail::settling {

/// Returns whether the vertex has changed.
template <class Spread>
bool settle(Offset k, const Spread& spread, const SettleArgs& args) {
  using T = typename Spread::T;
  T& value = static_cast<T*>(args.values)[k];
  const bool held = has_bit(args.held, k);
  const T next = held ? spread.semiring.add(value, load<T>(args.reached, k)) : load<T>(args.reached, k);
  if (held && unchanged(next, value)) return false;
  value = next;
  if constexpr (Spread::prioritised) args.priorities[k] = spread.priority_of(next);
  return true;
}

}  // namespace rig::detail::settling
