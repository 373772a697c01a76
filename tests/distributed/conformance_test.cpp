// The cases of the conformance suite, on ranks.
#include <doctest/doctest.h>

#include "tests/conformance/crossing.hpp"
#include "tests/conformance/paths.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/case_count.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/ranks.hpp"

namespace rig::test {
namespace {

// These count as paths.
constexpr const char* kSeveralBatches = "several batches";
constexpr const char* kIdleRank = "a rank that owns nothing";

std::string problem_with_refusal(const Operation& operation, const Objects& objects) {
  std::string message = message_of<InvalidValue>([&] { operation.run(objects); });
  if (message.find(" is not distributed") == std::string::npos) return message;
  return differences(read_table(objects.object(kC)), objects.drawn().operands[kC].stored);
}

std::string problem_on_rank(const Operation& operation, const Objects& objects, const Table& expected, Paths& taken) {
  if (!operation.is_distributed()) return problem_with_refusal(operation, objects);
  const Context& cluster = objects.context();
  const auto batches = [&] { return cluster.counters().kernels["ranks.batch"]; };
  const std::int64_t before = batches();
  const std::string problem = problem_in(operation, objects, expected, taken);
  if (taken.empty()) return problem;
  if (batches() > before + 1) taken.insert(kSeveralBatches);
  const Shape shape = expected.shape;
  if ((shape.rank == Rank::matrix ? shape.rows : shape.columns) < cluster.ranks()) taken.insert(kIdleRank);
  return problem;
}

/// Returns whether the case passed.
bool check_on_ranks(const Operation& operation, int number, int ranks, Paths& taken) {
  const Case drawn = numbered_case(operation, number);
  INFO(operation.name, ", case ", number, " on ", ranks, " ranks: ", describe(drawn));
  std::vector<std::string> problems(ranks);
  std::vector<Paths> paths(ranks);
  std::string problem;
  try {
    const Table expected = expected_output(operation, drawn);
    on_ranks(devices_like(context_for(drawn.space), ranks), [&](const Context& cluster) {
      problems[cluster.rank()] = problem_on_rank(operation, Objects(drawn, cluster), expected, paths[cluster.rank()]);
    });
  } catch (const std::exception& error) {
    problem = std::string("it threw: ") + error.what();
  }
  for (int rank = 0; rank < ranks; ++rank) {
    if (!problems[rank].empty()) problem = "on rank " + std::to_string(rank) + ", " + problems[rank];
    taken.merge(paths[rank]);
  }
  ++conformance_cases;
  CHECK(problem == "");
  return problem.empty();
}

/// Each number of ranks, and each operation, begins at another case, so that together they meet every mode of writing.
void cross_on_ranks(int ranks) {
  constexpr int kModes = 24;
  constexpr int kMostFailuresShown = 5;
  const int count = (backend() == BackendKind::cpu ? 12 : 2) * sweep_width();
  const int first = count * static_cast<int>(std::ranges::find(kRankCounts, ranks) - kRankCounts.begin());
  std::vector<std::string> demanded = paths_of_ranks();
  if (ranks > 1) demanded.insert(demanded.end(), {kSeveralBatches, kIdleRank});
  Paths taken;
  int failures = 0;
  // Further rounds, of one case each, are for the paths that a few cases miss.
  for (int round = 0; round == 0 || (round < kModes && !never_ran(demanded, taken).empty()); ++round) {
    int shift = 0;
    for (const auto& [name, operation] : enlisted_operations()) {
      shift = (shift + 7) % kModes;
      for (int k = round == 0 ? 0 : count - 1; k < count; ++k) {
        if (!check_on_ranks(operation, first + shift + round + k, ranks, taken)) ++failures;
        REQUIRE(failures < kMostFailuresShown);
      }
    }
  }
  CHECK(never_ran(demanded, taken) == "");
}

TEST_SUITE("conformance") {
  TEST_CASE("ranks: every operation conforms on one") { cross_on_ranks(1); }
  TEST_CASE("ranks: every operation conforms on two") { cross_on_ranks(2); }
  TEST_CASE("ranks: every operation conforms on three") { cross_on_ranks(3); }
  TEST_CASE("ranks: every operation conforms on seven") { cross_on_ranks(7); }
}

}  // namespace
}  // namespace rig::test
