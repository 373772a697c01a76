#include "tool/stage.hpp"

#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <mutex>

#include "tool/program.hpp"

namespace rig::tool {

Stage::Stage(const std::string& activity, double& seconds, bool shown) : seconds_(seconds) {
  if (!shown || !program().speaks || isatty(STDERR_FILENO) == 0) return;
  display_ = std::jthread([this, activity](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex);
    int width = 0;
    while (!alarm.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }))
      width = std::fprintf(stderr, "\r%s: %.0f s", activity.c_str(), elapsed());
    if (width > 0) std::fprintf(stderr, "\r%*s\r", width, "");
  });
}

double Stage::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace rig::tool
