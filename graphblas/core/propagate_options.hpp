// What propagate takes beside its operands.
#pragma once

#include <cstdint>
#include <limits>

#include "semirings/scalars.hpp"

namespace rig {

/// What a vertex keeps of the values that reach it.
enum class Keep : std::uint8_t {
  sum,    ///< All of them, folded with the monoid.
  first,  ///< Those of the first round that brings any.
};

struct PropagateReport {
  Index rounds = 0;
  Index edges = 0;         ///< The terms that were computed; on the CPU, the edges that left the entries sent.
  bool converged = false;  ///< False if the limit on rounds ended it.
};

struct PropagateOptions {
  Keep keep = Keep::sum;
  Index rounds = std::numeric_limits<Index>::max();  ///< The most to run.
  PropagateReport* report = nullptr;                 ///< Filling it waits for the device.
};

namespace detail {

/// Which changed entries wait.
struct Holding {
  bool prioritised = false;
  bool adapts = false;
  double width = 0;
};

}  // namespace detail
}  // namespace rig
