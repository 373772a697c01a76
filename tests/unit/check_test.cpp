// rig::check, which needs no device and so runs once.
#include "graphblas/check.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/operators.hpp"
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

constexpr double kUnseen = 2;

RIG_STRUCT(Route, double length; int hops;);
RIG_STRUCT(Shorter, Route operator()(Route a, Route b) const { return a.length < b.length ? a : b; });
RIG_STRUCT(Extend, Route operator()(float edge, Route r, Position) const { return {r.length + edge, r.hops + 1}; });
RIG_STRUCT(Careless, Route operator()(Route a, Route b) const { return a.length < b.length * kUnseen ? a : b; });

/// The message of the error that check throws, or nothing.
template <class Thrown, class... Stored, class Op>
std::string complaint_about(const Op& op) {
  try {
    rig::check<Stored...>(op);
    return "";
  } catch (const Thrown& error) {
    return error.what();
  }
}

#ifdef RIG_HAS_CUDA
TEST_CASE("check accepts what a GPU can run" * cpu_only()) {
  CHECK_NOTHROW(rig::check(semiring(monoid(Shorter{}, Route{}), Extend{})));
  CHECK_NOTHROW(rig::check(min_secondi<Index>));
  CHECK_NOTHROW(rig::check(Extend{}));
  CHECK_NOTHROW(rig::check(RIG_LAMBDA((float x, Index i, Index j) { return x > 0 && i < j; })));
  CHECK_NOTHROW(rig::check(semiring(plus<double>, host_only([](double x, double y) { return x * y * kUnseen; }))));
}

TEST_CASE("check shows the text of a mistake and the compiler's message" * cpu_only()) {
  const auto careless = monoid(Careless{}, Route{});
  const auto generic = RIG_LAMBDA((auto x, auto y) { return x < y * kUnseen ? x : y; });
  for (const std::string& message :
       {complaint_about<CompileError>(semiring(careless, Extend{})), complaint_about<CompileError>(careless),
        complaint_about<CompileError>(Careless{}), complaint_about<CompileError>(semiring(plus<double>, generic)),
        complaint_about<CompileError, double, double>(generic)}) {
    INFO(message);
    CHECK(message.starts_with("check: cannot compile"));
    CHECK(contains(message, " * kUnseen ? "));
    CHECK(contains(message, R"(identifier "kUnseen" is undefined)"));
  }
}

TEST_CASE("check gives a generic multiply the types that it is told" * cpu_only()) {
  const auto ring = semiring(plus<double>, RIG_LAMBDA((auto x, auto y) {
                               if constexpr (sizeof(x) == 4) return sqrt(x) * y;
                               else return x * y;
                             }));
  CHECK(complaint_about<CompileError>(ring) == "");
  CHECK(contains(complaint_about<CompileError, float, double>(ring), "WriteStdBeforeThisFunction"));
}
#endif

// NVRTC is loaded once, so this runs itself again in a process that has none.
TEST_CASE("check says that it cannot without NVRTC" * cpu_only()) {
  const char* library = std::getenv("RIG_NVRTC");
  if (library != nullptr && !std::filesystem::exists(library)) {
    const std::string message = complaint_about<DeviceError>(Shorter{});
    CHECK(message.starts_with("check: nothing was checked"));
    CHECK(contains(message, "install the CUDA Toolkit"));
    return;
  }
  const Scratch scratch;
  const std::string command = "RIG_NVRTC=" + shell_word(scratch.path("absent.so")) + " " +
                              shell_word(std::filesystem::read_symlink("/proc/self/exe")) +
                              " --no-colors --test-case='check says that it cannot*' >" +
                              shell_word(scratch.path("log"));
  const int status = std::system(command.c_str());
  INFO(scratch.read("log"));
  CHECK(status == 0);
  CHECK(contains(scratch.read("log"), " 2 passed"));
}

}  // namespace
}  // namespace rig::test
