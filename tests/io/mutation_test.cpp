// Damaged files either load or throw ParseError, and what loads has an entry or a note for each of its rows.
#include "tests/fuzz/samples.hpp"
#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

void check_mutations(const Samples& samples) {
  constexpr unsigned kSeeds = 4000;
  const Scratch scratch;
  unsigned loaded = 0;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    std::mt19937 random(seed);
    const std::string text = mutated(samples[seed % samples.size()], random);
    INFO("seed ", seed, ":\n", text);
    const std::string path = scratch.write(std::to_string(seed), text);
    try {
      const auto [matrix, file] = experimental::read_exact(path, {}, Context::cpu());
      const Index entries = std::visit([](const auto& A) { return A.nvals(); }, matrix);
      CHECK(accounts_for_rows(text, entries + file.duplicates, file));
      ++loaded;
    } catch (const ParseError& error) {
      CHECK(std::string(error.what()).starts_with(path + ":"));
    }
  }
  CHECK(loaded > kSeeds / 50);
  CHECK(loaded < kSeeds);
}

TEST_CASE("matrix market: seeded mutations" * cpu_only()) { check_mutations(matrix_market_samples()); }

TEST_CASE("edge list: seeded mutations" * cpu_only()) { check_mutations(edge_list_samples()); }

}  // namespace
}  // namespace rig::test
