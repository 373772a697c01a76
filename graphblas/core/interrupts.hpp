// How a front end, such as Python's, ends long work at the user's request.
#pragma once

#include <chrono>

#include "graphblas/export.hpp"

namespace rig::detail {

/// While one lives, long work on this thread calls `check` now and then, which may throw. The outputs are then as they
/// were. `propagate` on a GPU waits for its kernel, since that might never end.
class RIG_EXPORT Interruptible {
 public:
  Interruptible(void (*check)(), std::chrono::milliseconds interval);
  Interruptible(const Interruptible&) = delete;
  Interruptible(Interruptible&&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  Interruptible& operator=(Interruptible&&) = delete;
  ~Interruptible();

  static bool active();
  /// For the library, at a point where it has changed nothing.
  static void poll();

 private:
  void (*check_)();
  std::chrono::milliseconds interval_;
  std::chrono::steady_clock::time_point due_;
  Interruptible* outer_;
};

}  // namespace rig::detail
