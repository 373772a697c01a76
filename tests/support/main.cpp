#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>
#include <iostream>

#include "graphblas/errors.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/case_count.hpp"
#include "tests/support/random.hpp"

namespace {

/// After a crash it also shows what was logged with INFO, which names the seed.
struct Reporter : doctest::ConsoleReporter {
  using ConsoleReporter::ConsoleReporter;

  void test_case_exception(const doctest::TestCaseException& exception) override {
    ConsoleReporter::test_case_exception(exception);
    if (exception.is_crash) log_contexts();
  }
};

REGISTER_REPORTER("seeds", 1, Reporter);

}  // namespace

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  try {
    rig::test::context();
  } catch (const rig::DeviceError& error) {
    std::printf("skipped: %s\n", error.what());
    return kSkipped;
  } catch (const std::exception& error) {
    std::printf("%s\n", error.what());
    return 2;
  }
  // A shard's log keeps what came before a crash.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  doctest::Context tests(argc, argv);
  tests.addFilter("reporters", "seeds");
  const int status = tests.run();
  if (rig::test::conformance_cases > 0) {
    std::cout << "conformance cases: " << rig::test::conformance_cases << " (RIG_TEST_SEED=" << rig::test::run_seed()
              << ")\n";
  }
  return status;
}
