// What the tool says about a machine on which something is missing, and what a profiler sees of it.
#include <algorithm>

#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

#ifdef RIG_HAS_CUDA
constexpr bool kHasCuda = true;
#else
constexpr bool kHasCuda = false;
#endif

std::string mocks() { return std::filesystem::read_symlink("/proc/self/exe").replace_filename("mocks"); }

/// They are built where the toolkit and its NVTX headers are.
doctest::skip with_mocks() { return {!kHasCuda || !std::filesystem::exists(mocks()) || backend() != BackendKind::cpu}; }

std::string with_driver(const std::string& version) {
  return "export MOCK_DRIVER_VERSION=" + version + " LD_LIBRARY_PATH=" + shell_word(mocks()) +
         "${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH};";
}

void check_doctor(const std::string& setup, const std::vector<std::string>& parts) {
  for (const ToolRun& run : {run_tool({"doctor"}, "", setup), run_tool({"doctor", "--json"}, "", setup)}) {
    INFO(run.out, run.errors);
    CHECK(run.status == 0);
    for (const std::string& part : parts) CHECK_MESSAGE(contains(run.out, part), part);
  }
}

TEST_CASE("tool: doctor describes the machine" * on_real_devices()) {
  const Scratch scratch;
  scratch.write(std::string(32, 'a') + ".kernel", "12345");
  const std::string setup = "export RIG_CACHE_MB=3 RIG_CACHE_DIR=" + shell_word(scratch.path("")) + ";";
  const std::string version = run_tool({"--version"}).out;
  check_doctor(setup, {version.substr(8, version.size() - 9), scratch.path("")});

  const std::string json = run_tool({"doctor", "--json"}, "", setup).out;
  const std::string summary = run_tool({"doctor"}, "", setup).out;
  INFO(json, summary);
  CHECK(contains(json, R"("entries":1,"bytes":5,"limit_bytes":3145728,"problem":null)"));
  CHECK(contains(json, R"("architectures":[75,)") == kHasCuda);
  for (const char* subject : {"\ndriver ", "\nNVRTC ", "\ncache ", "\ngpu"}) CHECK(contains(summary, subject));
  if (backend() != BackendKind::gpu) return;
  CHECK(contains(json, R"("device":"gpu")"));
  CHECK(contains(summary, "gpu 0    " + context().name()));
  CHECK_FALSE(contains(summary, "problem"));
}

TEST_CASE("tool: doctor says why the cache is not used" * cpu_only()) {
  const Scratch scratch;
  check_doctor("export RIG_CACHE_DIR=" + shell_word(scratch.write("file", "") + "/kernels") + ";", {"is not a folder"});
  check_doctor("unset RIG_CACHE_DIR XDG_CACHE_HOME HOME;", {"set RIG_CACHE_DIR"});
  check_doctor("export RIG_CACHE_MB=1G;", {"RIG_CACHE_MB is '1G'"});
  std::filesystem::permissions(scratch.path(""), std::filesystem::perms::all);
  check_doctor("export RIG_CACHE_DIR=" + shell_word(scratch.path("")) + ";", {"others can write"});
}

TEST_CASE("tool: doctor escapes a folder's name" * cpu_only()) {
  const std::string summary = run_tool({"doctor"}, "", "export RIG_CACHE_DIR='/dev/null/red\033[31m';").out;
  CHECK(contains(summary, "/dev/null/red"));
  CHECK_FALSE(contains(summary, "\033"));
}

TEST_CASE("tool: a relative XDG_CACHE_HOME is ignored" * cpu_only()) {
  check_doctor("unset RIG_CACHE_DIR; export XDG_CACHE_HOME=here HOME=/home;", {"/home/.cache/rigblas/kernels"});
  check_doctor("unset RIG_CACHE_DIR; export XDG_CACHE_HOME=/there;", {"/there/rigblas/kernels"});
}

TEST_CASE("tool: without a driver, it says to install one" * with_mocks()) {
  const ToolRun run = run_tool({"info", "mesh:2", "--device", "gpu"}, "", with_driver("0"));
  CHECK(run.status == 1);
  CHECK(contains(run.errors, "no NVIDIA driver is installed: install one"));
  check_doctor(with_driver("0"), {"no NVIDIA driver is installed"});
}

TEST_CASE("tool: with an old driver, it says to update, and auto says why it takes the CPU" * with_mocks()) {
  const std::string old = with_driver("11040");
  const ToolRun insisting = run_tool({"info", "mesh:2", "--device", "gpu"}, "", old);
  CHECK(insisting.status == 1);
  CHECK(contains(insisting.errors, "supports CUDA 11.4"));
  const ToolRun automatic = run_tool({"info", "mesh:2", "--device", "auto", "--json"}, "", old);
  CHECK(contains(automatic.out, R"("device":"cpu")"));
  CHECK(contains(automatic.errors, "using the CPU, although there is a GPU"));
  CHECK(contains(automatic.errors, "update the driver"));
  check_doctor(old, {"11.4", "update the driver"});
}

TEST_CASE("tool: without NVRTC, it says where to get it" * on_real_devices()) {
  const Scratch scratch;
  const std::string absent = "export RIG_NVRTC=" + shell_word(scratch.path("absent.so")) + ";";
  check_doctor(absent, {kHasCuda ? "cannot load NVRTC" : "built without CUDA", "install the CUDA Toolkit"});
  if (backend() != BackendKind::gpu) return;
  const ToolRun automatic = run_tool({"info", "mesh:2", "--device", "auto"}, "", absent);
  CHECK(automatic.status == 0);
  CHECK(contains(automatic.errors, "cannot load NVRTC"));
}

TEST_CASE("tool: an NVRTC that only its path finds gets the builtins beside it" * with_mocks()) {
  const Scratch scratch;
  const std::string nvrtc = scratch.path("libnvrtc.so");
  std::filesystem::copy(mocks() + "/libnvrtc.so", nvrtc);
  const std::string setup = "export RIG_NVRTC=" + shell_word(nvrtc) + ";";
  check_doctor(setup, {"NVRTC is incomplete"});
  std::filesystem::copy(mocks() + "/libnvrtc-builtins.so.99.1", scratch.path(""));
  check_doctor(setup, {"99.1"});
  CHECK_FALSE(contains(run_tool({"doctor"}, "", setup).out, "incomplete"));
}

TEST_CASE("tool: a profiler sees each operation as a range" * with_mocks()) {
  const std::string profiler = "export NVTX_INJECTION64_PATH=" + shell_word(mocks() + "/libprofiler.so") + ";";
  const std::string ranges = run_tool({"bfs", "mesh:2"}, "", profiler).errors;
  INFO(ranges);
  CHECK(contains(ranges, "[rigblas propagate"));
  CHECK(std::ranges::count(ranges, '[') == std::ranges::count(ranges, ']'));
}

}  // namespace
}  // namespace rig::test
