// Runs a part of one of this folder's C programs.
#pragma once

#include <sstream>

#include "tests/tool/running.hpp"

namespace rig::test {

inline ToolRun run_part(const std::string& program, const std::string& part, const std::string& setup = "") {
  const Scratch cache;
  const ToolRun run =
      run_beside(program, {part}, "", "export GRAPHBLAS_CACHE_PATH=" + shell_word(cache.path("")) + ";" + setup);
  INFO(program, ": ", run.out.substr(run.out.size() - std::min<std::size_t>(run.out.size(), 400)));
  REQUIRE(run.status == 0);
  return run;
}

inline void check_same_lines(const std::string& ours, const std::string& suitesparse) {
  std::istringstream found(ours);
  std::istringstream expected(suitesparse);
  int lines = 0;
  std::string call;
  for (std::string line, theirs; std::getline(expected, theirs); ++lines) {
    std::getline(found, line);
    INFO("after ", call);
    REQUIRE(line == theirs);
    call = line;
  }
  CHECK(found.peek() == EOF);
  CHECK(lines > 25);
}

/// The extensions are those of SuiteSparse 9.4, so no other release can judge them. `also` skips for a further reason.
inline doctest::skip with_suitesparse_9_4(bool also = false) {
  const auto tests = std::filesystem::read_symlink("/proc/self/exe");
  return {also || !std::filesystem::exists(tests.parent_path() / "extensions_on_suitesparse")};
}

/// The part must print the same on SuiteSparse as on rigblas, with either library's header. Returns rigblas's trace.
inline std::string compare_extensions(const std::string& part) {
  const std::string expected = run_part("extensions_on_suitesparse", part).out;
  const ToolRun ours = run_part("extensions_on_rigblas", part, "export RIG_TRACE=1;");
  check_same_lines(ours.out, expected);
  check_same_lines(run_part("extensions_relinked", part).out, expected);
  return ours.errors;
}

}  // namespace rig::test
