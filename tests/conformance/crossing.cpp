#include "tests/conformance/crossing.hpp"

#include <doctest/doctest.h>

#include "tests/conformance/paths.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/case_count.hpp"
#include "tests/support/invariants.hpp"

namespace rig::test {
namespace {

std::map<std::string, Operation>& enlisted() {
  static std::map<std::string, Operation> operations;
  return operations;
}

std::vector<Mode> modes_for(bool brief) {
  std::vector<Mode> modes;
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const MaskKind mask : {MaskKind::structure, MaskKind::none, MaskKind::values}) {
      const Mode mode{mask, (bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
      const bool tests_write_back = mode.accumulate || (mask == MaskKind::none && mode.complement);
      if (!brief || !tests_write_back) modes.push_back(mode);
    }
  }
  return modes;
}

/// Any four rounds in a row cross every mode with every choice of transposes.
Case draw_case(const Operation& operation, int number, bool brief) {
  const std::vector<Mode> modes = modes_for(brief);
  const std::size_t mode = number % modes.size();
  const auto transposes = static_cast<unsigned>((number / modes.size() + mode) % 4);
  Draft draft(seed_for(operation.name, number), modes[mode], transposes, operation.types, brief);
  operation.draw(draft);
  return draft.finish();
}

int case_count(const Operation& operation) {
  constexpr int kModes = 24;
  const int rounds = backend() == BackendKind::emulator ? 2 : 4;
  return kModes * rounds * (operation.demands.paths.empty() ? 1 : 2) * sweep_width();
}

std::string problem_with(const detail::Object& object, const Table& expected) {
  const std::string invariant = broken_invariant(object);
  return invariant.empty() ? differences(read_table(object), expected) : "it is not so that " + invariant;
}

/// What an operation must leave alone: its operands, and a copy of its output.
std::string damage_done(const Objects& objects, const std::optional<detail::Object>& copy) {
  const Case& drawn = objects.drawn();
  for (const Role role : {kA, kB, kMask}) {
    if (&objects.object(role) == &objects.object(kC)) continue;
    const std::string problem = problem_with(objects.object(role), drawn.operands.at(role).stored);
    if (!problem.empty()) return "in an operand, " + problem;
  }
  const std::string problem = problem_with(*copy, drawn.operands[kC].stored);
  return problem.empty() ? "" : "in a copy of the output, " + problem;
}

/// Returns whether the case passed.
bool check_case(const Operation& operation, int number, bool brief, Paths& taken) {
  const Case drawn = draw_case(operation, number, brief);
  INFO(operation.name, ", case ", number, ": ", describe(drawn));
  std::string problem;
  try {
    problem = problem_in(operation, Objects(drawn), expected_output(operation, drawn), taken);
  } catch (const std::exception& error) {
    problem = std::string("it threw: ") + error.what();
  }
  CHECK(problem == "");
  return problem.empty();
}

const Operation& current_operation() { return enlisted().at(doctest::getContextOptions()->currentTest->m_name); }

/// Runs `count` cases, and then as many more as it takes to go down the paths that the operation demands.
void cross(const Operation& operation, int count, bool brief) {
  constexpr int kMostFailuresShown = 3;
  constexpr int kMostExtraCases = 400;
  Paths taken;
  int failures = 0;
  for (int number = 0; number < count + kMostExtraCases && failures < kMostFailuresShown; ++number) {
    if (number >= count && never_ran(operation.demands.paths, taken).empty()) break;
    failures += check_case(operation, number, brief, taken) ? 0 : 1;
    ++conformance_cases;
  }
  if (failures == 0) CHECK(never_ran(operation.demands.paths, taken) == "");
}

void add_test(const char* file, const char* suite_name, const std::string& name, void (*body)()) {
  doctest::detail::TestSuite suite;
  // The line orders the test cases, and tells the two of one name apart.
  static unsigned line = 0;
  doctest::detail::regTest(doctest::detail::TestCase(body, file, ++line, suite * suite_name) * name.c_str());
}

// It repeats the first cases of the other tests, so that it needs none of them to have run in this process.
TEST_CASE("every kernel and path of the library is taken" * doctest::test_suite("conformance")) {
  const std::vector<std::string> paths = library_paths();
  REQUIRE(paths.size() > 20);
  constexpr int kMostCases = 96;
  Paths taken;
  bool passing = true;
  for (int number = 0; number < kMostCases && passing && !never_ran(paths, taken).empty(); ++number) {
    for (const auto& [name, operation] : enlisted()) passing = passing && check_case(operation, number, false, taken);
  }
  CHECK(never_ran(paths, taken) == "");
}

}  // namespace

const std::map<std::string, Operation>& enlisted_operations() { return enlisted(); }

Case numbered_case(const Operation& operation, int number) { return draw_case(operation, number, false); }

Table expected_output(const Operation& operation, const Case& drawn) {
  const Reference reference(drawn);
  succeed(operation.refer(reference));
  return reference.C.read();
}

std::string problem_in(const Operation& operation, const Objects& objects, const Table& expected, Paths& taken) {
  const Case& drawn = objects.drawn();
  std::optional<detail::Object> copy;
  if (Random(drawn.seed + 2).one_in(3)) copy = objects.object(kC);
  Counters before = objects.context().counters();
  operation.run(objects);
  if (!expected.entries.empty() && expected.entries != drawn.operands[kC].stored.entries) {
    for (const auto& [path, count] : objects.context().counters().kernels) {
      if (count == before.kernels[path]) continue;
      taken.insert(path);
      if (path == "spmv.tiles" && drawn.has_long_row) taken.insert(kTilesOfLongRow);
    }
  }
  const std::string problem = problem_with(objects.object(kC), expected);
  return problem.empty() && copy ? damage_done(objects, copy) : problem;
}

bool enlist(std::vector<Operation> operations, const char* file) {
  for (Operation& given : operations) {
    const auto& [name, operation] = *enlisted().emplace(std::string(given.name), std::move(given)).first;
    add_test(file, "conformance", name, [] { cross(current_operation(), case_count(current_operation()), false); });
    if (!operation.demands.paths.empty()) add_test(file, "kernels", name, [] { cross(current_operation(), 1, true); });
  }
  return true;
}

}  // namespace rig::test
