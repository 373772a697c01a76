// Long work on a terminal, and Ctrl-C.
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <functional>
#include <thread>

#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

bool happens_within(std::chrono::seconds limit, const std::function<bool()>& has_happened) {
  const auto end = std::chrono::steady_clock::now() + limit;
  while (!has_happened()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

/// The tool while it runs, with a terminal for its standard error.
class RunningTool {
 public:
  explicit RunningTool(std::vector<std::string> words) : terminal_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    REQUIRE((terminal_ >= 0 && grantpt(terminal_) == 0 && unlockpt(terminal_) == 0));
    words.insert(words.begin(), {"env", "RIG_TRACE=0", beside_tests("rigblas")});
    words.insert(words.end(), {"--device", tool_device()});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ptsname(terminal_), O_WRONLY | O_NOCTTY, 0);
    // A suite that runs in the background ignores SIGINT, and would hand that down.
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawnp(&process_, "env", &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    REQUIRE(error == 0);
  }
  RunningTool(const RunningTool&) = delete;
  RunningTool& operator=(const RunningTool&) = delete;
  ~RunningTool() {
    if (!ended_ && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
    close(terminal_);
  }

  bool has_shown(const std::string& text) {
    std::array<char, 256> buffer{};
    pollfd waiting{terminal_, POLLIN, 0};
    if (poll(&waiting, 1, 0) > 0)
      shown_.append(buffer.data(), std::max<ssize_t>(read(terminal_, buffer.data(), buffer.size()), 0));
    return contains(shown_, text);
  }

  /// Whether it dies of the signal within a second.
  bool stops_on(int signal) {
    int status = 0;
    kill(process_, signal);
    ended_ = happens_within(std::chrono::seconds(1), [&] { return waitpid(process_, &status, WNOHANG) == process_; });
    return ended_ && WIFSIGNALED(status) && WTERMSIG(status) == signal;
  }

 private:
  int terminal_;
  pid_t process_ = 0;
  bool ended_ = false;
  std::string shown_;
};

constexpr std::chrono::seconds kPatience(120);

TEST_CASE("tool: a long analysis shows its progress, and Ctrl-C stops it" * on_real_devices()) {
  const Scratch scratch;
  RunningTool tool(
      {"analyze", "mesh:8", "degree", "pagerank", "--iterations", "2000000000", "-o", scratch.path("t.csv")});
  REQUIRE(happens_within(kPatience, [&] { return tool.has_shown("computing pagerank (2 of 2): "); }));
  CHECK(tool.stops_on(SIGINT));
  CHECK(scratch.count_files() == 0);
}

TEST_CASE("tool: a signal while it writes leaves the old file, and no other" * cpu_only()) {
  // Compressing makes the writing last.
  for (const auto& [name, signal] :
       {std::pair("g.rig.gz", SIGINT), {"g.mtx.gz", SIGINT}, {"g.rig.gz", SIGTERM}, {"g.mtx.gz", SIGHUP}}) {
    INFO(name, " ", signal);
    const Scratch scratch;
    RunningTool tool({"convert", "kron:17", "-o", scratch.write(name, "old")});
    REQUIRE(happens_within(kPatience, [&] { return scratch.count_files() == 2; }));
    CHECK(tool.stops_on(signal));
    CHECK(scratch.count_files() == 1);
    CHECK(scratch.read(name) == "old");
  }
}

}  // namespace
}  // namespace rig::test
