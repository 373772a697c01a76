// A stretch of work that is timed, and shown on a terminal while it lasts.
#pragma once

#include <chrono>
#include <string>
#include <thread>

namespace rig::tool {

class Stage {
 public:
  /// Adds its duration to `seconds`. If `shown` and standard error is a terminal, long work shows the time so far.
  Stage(const std::string& activity, double& seconds, bool shown);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { seconds_ += elapsed(); }

 private:
  [[nodiscard]] double elapsed() const;

  double& seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::jthread display_;
};

}  // namespace rig::tool
