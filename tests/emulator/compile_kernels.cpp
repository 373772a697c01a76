// Usage: compile_kernels [TARGETS FILE]...
// Compiles each source with NVRTC, for scripts/check-kernels. TARGETS is `one` for sm_90, `ends` for the oldest and the
// newest architecture too, or `all`.
#include <cstdio>
#include <fstream>
#include <sstream>

#include "graphblas/runtime/nvrtc.hpp"

namespace {

std::vector<int> architectures(const std::string& targets) {
  std::vector<int> known = rig::detail::nvrtc_architectures();
  if (targets == "all") return known;
  if (targets == "ends") return {known.front(), 90, known.back()};
  return {90};
}

}  // namespace

int main(int argc, char** argv) {
  int status = 0;
  for (int k = 2; k < argc; k += 2) {
    try {
      const std::ifstream file(argv[k]);
      std::ostringstream text;
      if (!(text << file.rdbuf())) throw std::runtime_error("cannot read it");
      for (const int architecture : architectures(argv[k - 1]))
        rig::detail::compile_kernel({.entry = "this kernel", .text = text.str(), .user_text = ""}, architecture);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s: %s\n", argv[k], error.what());
      status = 1;
    }
  }
  return status;
}
