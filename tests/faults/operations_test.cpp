// Every operation of the conformance suite, on its random cases, with one allocation after another failing.
#include <doctest/doctest.h>

#include "tests/conformance/crossing.hpp"
#include "tests/faults/injector.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

/// Each point of failure loads the operands anew, so large ones cost much and add little.
Case small_case(const Operation& operation, Random& random) {
  const std::size_t most_entries = sweep_width() > 1 ? 1200 : 300;
  for (;;) {
    Case drawn = numbered_case(operation, static_cast<int>(random.between(0, 1 << 20)));
    std::size_t entries = 0;
    for (const Operand& operand : drawn.operands) entries += operand.stored.entries.size();
    if (entries >= 12 && entries <= most_entries) return drawn;
  }
}

Trial trial_of(const Operation& operation, const Case& drawn, const Context& context) {
  const auto objects = std::make_shared<const Objects>(drawn, context);
  return {[&operation, objects] { operation.run(*objects); },
          [objects] {
            std::vector<Table> tables;
            for (const Role role : {kA, kB, kC, kMask}) tables.push_back(checked_table(objects->object(role)));
            return tables;
          }};
}

/// Runs each operation `rounds` times, with one in `share` of them taking its turn. Returns how often they threw.
int fail_operations(Fault fault, int rounds, int share, bool distributed = false) {
  int failures = 0;
  auto turn = run_seed() + static_cast<std::uint64_t>(fault);
  for (int round = 0; round < rounds; ++round) {
    for (const auto& named : enlisted_operations()) {
      const Operation& operation = named.second;
      if ((distributed && !operation.is_distributed()) || turn++ % share != 0) continue;
      Random random(seed_for(operation.name, 4 * round + static_cast<int>(fault)));
      const Case drawn = small_case(operation, random);
      INFO(operation.name, ": ", describe(drawn));
      const auto prepare = [&](const Context& context) { return trial_of(operation, drawn, context); };
      failures += distributed ? fail_on_one_rank(context_for(drawn.space), fault, turn / share, prepare)
                              : fail_in_turn(context_for(drawn.space), fault, prepare);
    }
  }
  return failures;
}

/// The emulator is slow, as is a GPU that shards take turns on, and outside the products both allocate as the CPU does.
int fail_operations(Fault fault) {
  const bool sampled = backend() != BackendKind::cpu;
  if (sweep_width() == 1) return fail_operations(fault, 1, sampled ? 8 : 1);
  return fail_operations(fault, sampled ? 1 : sweep_width(), 1);
}

int fail_operations_on_ranks(Fault fault) {
  const int share = backend() == BackendKind::cpu ? 8 : 32;
  return fail_operations(fault, 1, share / sweep_width(), /*distributed=*/true);
}

TEST_SUITE("faults") {
  TEST_CASE("every operation survives a device that is full") { CHECK(fail_operations(Fault::full) > 20); }
  TEST_CASE("every operation survives a device that is nearly full") { CHECK(fail_operations(Fault::tight) > 20); }
  TEST_CASE("every operation survives a failed allocation on the host") { CHECK(fail_operations(Fault::host) > 20); }
  TEST_CASE("every operation survives a kernel that fails to load" * doctest::skip(backend() == BackendKind::cpu)) {
    CHECK(fail_operations(Fault::kernel) > 5);
  }

  TEST_CASE("ranks: a full device on one is an error on all") { CHECK(fail_operations_on_ranks(Fault::full) > 20); }
  TEST_CASE("ranks: a nearly full device on one is an error on all, or costs it its caches") {
    CHECK(fail_operations_on_ranks(Fault::tight) > 20);
  }
  TEST_CASE("ranks: a failed allocation on one host is an error on all") {
    CHECK(fail_operations_on_ranks(Fault::host) > 20);
  }
  TEST_CASE("ranks: a kernel that does not compile on one is an error on all" *
            doctest::skip(backend() == BackendKind::cpu)) {
    CHECK(fail_operations_on_ranks(Fault::compiler) > 5);
  }
}

}  // namespace
}  // namespace rig::test
