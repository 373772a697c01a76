// The trace.
#include <unistd.h>

#include <cstdio>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// What the work writes to standard error.
std::string standard_error_of(const std::function<void()>& work) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
  REQUIRE(file != nullptr);
  {
    const int original = dup(STDERR_FILENO);
    dup2(fileno(file.get()), STDERR_FILENO);
    const std::shared_ptr<void> restore(nullptr, [original](void* /*nothing*/) {
      experimental::set_trace(false);
      dup2(original, STDERR_FILENO);
      close(original);
    });
    work();
  }
  std::string written(1 << 12, '\0');
  written.resize(pread(fileno(file.get()), written.data(), written.size(), 0));
  return written;
}

TEST_CASE("the trace has a line for each operation with its choices and its time") {
  const Setting s;
  const auto A = s.matrix("1 2; . 4");
  const auto u = s.vector("1 1");
  Vector<double> w = u;
  const auto traced = [&](bool on, const std::function<void()>& work) {
    return standard_error_of([&] {
      experimental::set_trace(on);
      work();
    });
  };
  const auto multiply = [&] { w = mxv(A, u, plus_times<double>); };
  CHECK(traced(false, multiply) == "");

  const std::string line = traced(true, multiply);
  INFO(line);
  const bool cpu = backend() == BackendKind::cpu;
  CHECK(line.starts_with(cpu ? "rigblas: mxv on cpu: " : "rigblas: mxv on gpu: "));
  CHECK(line.find(" ms; mxv.pull (the vector is full); spmv.") != std::string::npos);
  CHECK(std::ranges::count(line, '\n') == 1);

  const std::string hosted = traced(true, [&] { w = apply(u, host_only([](double x) { return x; })); });
  CHECK((hosted.find("host_only") != std::string::npos) == !cpu);
}

}  // namespace
}  // namespace rig::test
