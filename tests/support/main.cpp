// The test program. It takes doctest's options, or `--list-files`, or `--file FILE` with one of those that it lists.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>
#include <iostream>
#include <map>
#include <string>

#include "graphblas/errors.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/case_count.hpp"
#include "tests/support/random.hpp"

namespace {

struct Tally {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t skipped = 0;

  /// tests/run adds these lines up.
  void print() const {
    std::cout << "tally: " << rig::test::backend_name() << ' ' << passed << " passed, " << failed << " failed, "
              << skipped << " skipped, " << rig::test::conformance_cases << " conformance cases from seed "
              << rig::test::run_seed() << '\n';
  }
};

/// The files that have test cases, by their paths below tests/, and how many of the cases this back end skips.
std::map<std::string, std::size_t> skipped_by_file() {
  constexpr std::string_view kFolder = "tests/";
  std::map<std::string, std::size_t> files;
  for (const auto& test : doctest::detail::getRegisteredTests()) {
    const std::string path = test.m_file.c_str();
    files[path.substr(path.rfind(kFolder) + kFolder.size())] += test.m_skip ? 1 : 0;
  }
  return files;
}

/// Empty without --file.
std::string chosen_file;

struct Reporter : doctest::ConsoleReporter {
  using ConsoleReporter::ConsoleReporter;

  /// After a crash it also shows what was logged with INFO, which names the seed.
  void test_case_exception(const doctest::TestCaseException& exception) override {
    ConsoleReporter::test_case_exception(exception);
    if (exception.is_crash) log_contexts();
  }

  void test_run_end(const doctest::TestRunStats& run) override {
    if (chosen_file.empty()) ConsoleReporter::test_run_end(run);
    else s << chosen_file << '\n';
    const std::size_t ran = run.numTestCasesPassingFilters;
    Tally{.passed = ran - run.numTestCasesFailed,
          .failed = run.numTestCasesFailed,
          .skipped = chosen_file.empty() ? run.numTestCases - ran : skipped_by_file().at(chosen_file)}
        .print();
  }
};

REGISTER_REPORTER("seeds", 1, Reporter);

}  // namespace

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  constexpr int kMisused = 2;
  try {
    rig::test::context();
  } catch (const rig::DeviceError& error) {
    std::printf("skipped: %s\n", error.what());
    Tally{.skipped = doctest::detail::getRegisteredTests().size()}.print();
    return kSkipped;
  } catch (const std::exception& error) {
    std::printf("%s\n", error.what());
    return kMisused;
  }
  // The log keeps what came before a crash.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  doctest::Context tests(argc, argv);
  tests.addFilter("reporters", "seeds");

  const std::string option = argc > 1 ? argv[1] : "";
  if (option == "--list-files") {
    for (const auto& [file, skipped] : skipped_by_file()) std::puts(file.c_str());
    return 0;
  }
  if (option == "--file") {
    chosen_file = argc > 2 ? argv[2] : "";
    if (!skipped_by_file().contains(chosen_file)) {
      std::printf("--file is '%s', but must be one of those that --list-files prints\n", chosen_file.c_str());
      return kMisused;
    }
    tests.addFilter("source-file", ("*tests/" + chosen_file).c_str());
    tests.setOption("no-intro", true);
  }
  return tests.run();
}
