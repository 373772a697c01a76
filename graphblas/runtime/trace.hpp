// The trace (RIG_TRACE=1): one line on standard error for each operation, with the kernels chosen, why, and the time.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace rig::detail {

class Device;

/// Spans one operation on this thread, and names it in errors.
class Trace {
 public:
  Trace(const char* operation, Device& device);
  Trace(const Trace&) = delete;
  Trace(Trace&&) = delete;
  Trace& operator=(const Trace&) = delete;
  Trace& operator=(Trace&&) = delete;
  ~Trace();

  static bool enabled();
  /// The name of the innermost operation that this thread is running.
  static const char* operation();
  /// Makes this process's lines say which rank it is.
  static void set_rank(int rank);
  /// Adds to that operation's line.
  static void note(std::string_view choice, std::string_view reason);

 private:
  const char* operation_;
  Device& device_;
  Trace* outer_;
  bool timed_;
  int exceptions_;
  std::chrono::steady_clock::time_point start_;
  std::string notes_;
};

}  // namespace rig::detail
