// Runs the rigblas tool, or another program that lies beside the test program.
#pragma once

#include <sys/wait.h>

#include <vector>

#include "tests/io/scratch.hpp"

namespace rig::test {

struct ToolRun {
  int status;
  std::string out;
  std::string errors;
};

inline std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

inline std::string tool_device() { return backend() == BackendKind::gpu ? "gpu" : "cpu"; }

inline std::string beside_tests(const std::string& program) {
  const std::filesystem::path tool = std::filesystem::read_symlink("/proc/self/exe").replace_filename(program);
  REQUIRE_MESSAGE(std::filesystem::exists(tool), "build every target: there is no ", program);
  return tool;
}

/// On the device under test, with `input` piped in. `setup` is shell text that runs first.
inline ToolRun run_beside(const std::string& program, const std::vector<std::string>& arguments,
                          const std::string& input, const std::string& setup) {
  const Scratch scratch;
  std::string command = "export RIG_TRACE=0 RIG_DEVICE=" + tool_device() + "; " + setup + " cat " +
                        shell_word(scratch.write("in", input)) + " | " + shell_word(beside_tests(program));
  for (const std::string& argument : arguments) command += " " + shell_word(argument);
  command += " >" + shell_word(scratch.path("out")) + " 2>" + shell_word(scratch.path("errors"));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, scratch.read("out"), scratch.read("errors")};
}

inline ToolRun run_tool(const std::vector<std::string>& arguments, const std::string& input = "",
                        const std::string& setup = "") {
  return run_beside("rigblas", arguments, input, setup);
}

/// Whether the build has rigblas-mpi and an mpirun to start it. The tests run it on the CPU.
inline bool has_mpi() {
  return backend() == BackendKind::cpu &&
         std::filesystem::exists(std::filesystem::read_symlink("/proc/self/exe").replace_filename("test-mpirun"));
}

inline doctest::skip with_mpi() { return {!has_mpi()}; }

inline ToolRun run_on_ranks(int ranks, std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.begin(), {std::to_string(ranks), beside_tests("rigblas-mpi")});
  return run_beside("test-mpirun", arguments, input, "export OMP_NUM_THREADS=1;");
}

inline void check_prints(const std::vector<std::string>& arguments, const std::string& input, const std::string& part) {
  const ToolRun run = run_tool(arguments, input);
  INFO(run.out, run.errors);
  CHECK(run.status == 0);
  CHECK(contains(run.out, part));
}

inline void check_fails(const std::vector<std::string>& arguments, const std::string& input, int status,
                        const std::string& cause) {
  const ToolRun run = run_tool(arguments, input);
  INFO(run.errors);
  CHECK(run.status == status);
  CHECK(run.out.empty());
  CHECK(contains(run.errors, cause));
}

}  // namespace rig::test
