// The ranks of a distributed context as threads that take turns on one device, so that each can be timed alone.
#pragma once

#include <functional>

#include "graphblas/context.hpp"

namespace rig::bench {

class Turns {
 public:
  Turns() = default;
  Turns(const Turns&) = delete;
  Turns(Turns&&) = delete;
  Turns& operator=(const Turns&) = delete;
  Turns& operator=(Turns&&) = delete;
  virtual ~Turns() = default;

  /// The milliseconds that this rank has had the device for. Waiting for others, and moving data, do not count.
  virtual double busy() = 0;

  /// Whether the rank gives back its idle memory after each turn, which makes room for the others but takes time.
  bool frugal = false;
};

/// Runs the body on each rank's thread. Only rank 0 builds plans, since the device has no room for those of all.
void in_turns(int ranks, const std::function<void(const Context& cluster, Turns& turns)>& body);

}  // namespace rig::bench
