// Runs the chosen groups in a child process, and starts another for the remaining groups if that one dies.
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>
#include <set>
#include <system_error>

#include "benchmarks/cusparse.hpp"
#include "benchmarks/schedule.hpp"

namespace rig::bench {
namespace {

struct Arguments {
  std::set<std::string_view> only;
  std::vector<std::string> inputs;
  std::string json;
  std::string first_mxv;
  bool host_peers = true;
  bool create_context = false;
  bool help = false;
  bool valid = true;

  explicit Arguments(std::span<char*> words) {
    for (std::size_t k = 1; k < words.size(); ++k) {
      const std::string_view word = words[k];
      if (word == "--no-host-peers") host_peers = false;
      else if (word == "--create-context") create_context = true;
      else if (word == "--help") help = true;
      else if (word == "--only" && k + 1 < words.size()) only.insert(words[++k]);
      else if (word == "--json" && k + 1 < words.size()) json = words[++k];
      else if (word == "--first-mxv" && k + 1 < words.size()) first_mxv = words[++k];
      else if (word.starts_with('-')) valid = false;
      else inputs.emplace_back(word);
    }
    const auto known = [](std::string_view name) { return std::ranges::count(groups(), name, &Group::name) > 0; };
    valid = valid && std::ranges::all_of(only, known);
  }

  [[nodiscard]] bool wants(std::string_view group) const { return only.empty() || only.contains(group); }
};

void print_usage(std::FILE* stream) {
  fmt::print(stream, "usage: rigblas_benchmark [--only GROUP]... [--no-host-peers] [--json FILE] [INPUT]...\n");
  fmt::print(stream, "       rigblas_benchmark --create-context   (creates a CUDA context and ends)\n");
  fmt::print(stream, "       rigblas_benchmark --first-mxv GRAPH  (prints the ms of a new semiring's mxv)\ngroups:");
  for (const Group& group : groups()) fmt::print(stream, " {}", group.name);
  fmt::print(stream, "\n");
}

struct Progress {
  bool begun = false;
  std::size_t group = 0;  // The first that has not ended.
  bool failed = false;
};

/// Returns whether every step succeeded. Throws if one left the device unusable.
bool measure(const Group& group, const Arguments& arguments, std::FILE* json) {
  Report report(group.name, json);
  const Run run{report, arguments.host_peers};
  bool whole = true;
  for (const Part& part : group.parts) {
    for (const std::string& input : arguments.inputs.empty() || part.fixed ? part.inputs : arguments.inputs) {
      try {
        part.measure(run, input);
      } catch (const std::exception& error) {
        report.add_failure(input, error.what());
        whole = false;
        Context().synchronize();
      }
    }
  }
  if (whole && arguments.inputs.empty()) {
    for (const Mean& mean : group.means) report.add_mean(mean.prefix, mean.peer, mean.target);
  }
  return whole;
}

void measure_remaining(const Arguments& arguments, std::FILE* json, Progress& progress) {
  if (!progress.begun) {
    Report("", json).add_heading(Context().name(), Context::cpu().name());
    progress.begun = true;
  }
  for (; progress.group < groups().size(); ++progress.group) {
    const Group& group = groups()[progress.group];
    if (!arguments.wants(group.name)) continue;
    const auto start = std::chrono::steady_clock::now();
    if (!measure(group, arguments, json)) progress.failed = true;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::print(stderr, "{}: {:.1f} s\n", group.name, taken.count());
  }
}

/// This process touches neither CUDA nor OpenMP, which do not survive a fork. It shares `json` with its children.
Progress supervise(const Arguments& arguments, std::FILE* json) {
  void* shared = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  Progress& progress = *new (shared) Progress;
  while (progress.group < groups().size()) {
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      measure_remaining(arguments, json, progress);
      break;
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (!progress.begun) return {.failed = true};
    if (progress.group == groups().size()) break;
    const Report report(groups()[progress.group++].name, json);
    report.add_failure("", WIFSIGNALED(status) ? fmt::format("ended by signal {}", WTERMSIG(status))
                                               : "the device failed, so the rest of the group was left out");
    progress.failed = true;
  }
  return progress;
}

int run(const Arguments& arguments) {
  if (!arguments.valid || arguments.help) {
    print_usage(arguments.valid ? stdout : stderr);
    return arguments.valid ? 0 : 2;
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> json(
      arguments.json.empty() ? nullptr : std::fopen(arguments.json.c_str(), "we"), std::fclose);
  if (!arguments.json.empty() && !json) throw std::system_error(errno, std::generic_category(), arguments.json);
  Progress progress;
  if (arguments.create_context) synchronize_gpu();
  else if (!arguments.first_mxv.empty()) fmt::print("{}\n", time_first_mxv(arguments.first_mxv));
  // One group has no others to protect, and debuggers prefer one process.
  else if (arguments.only.size() == 1) measure_remaining(arguments, json.get(), progress);
  else progress = supervise(arguments, json.get());
  return progress.failed ? 1 : 0;
}

}  // namespace
}  // namespace rig::bench

int main(int argc, char** argv) try {
  return rig::bench::run(rig::bench::Arguments({argv, static_cast<std::size_t>(argc)}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "rigblas_benchmark: %s\n", error.what());
  return 1;
}
