// Damaged files either load or throw ParseError, and what loads has an entry or a note for each of its rows.
#include "tests/fuzz/samples.hpp"
#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

void check_mutations(const Corpus& corpus) {
  const auto seeds = static_cast<unsigned>(300 * corpus.samples.size());
  const Scratch scratch;
  unsigned loaded = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    std::mt19937 random(seed);
    const std::string text = mutated(corpus.samples[seed % corpus.samples.size()], random);
    INFO(std::string(corpus.name), ", seed ", seed, ":\n", text);
    const auto [graph, vertices] = files_of(text);
    const std::string path = scratch.write(std::to_string(seed), std::string(graph));
    experimental::ReadOptions options;
    if (random() % 2 == 0) options.format = corpus.format;
    if (vertices) options.vertices = scratch.write(std::to_string(seed) + ".v", std::string(*vertices));
    if (seed / corpus.samples.size() % 25 == 0) check_same_on_ranks(path, options);
    try {
      const auto [matrix, file] = experimental::read_exact(path, options, Context::cpu());
      const Index entries = std::visit([](const auto& A) { return A.nvals(); }, matrix);
      CHECK(accounts_for_rows(graph, entries + file.duplicates, file));
      CHECK(std::ranges::all_of(file.notes, is_printable));
      ++loaded;
    } catch (const ParseError& error) {
      const std::string message = error.what();
      CHECK((message.starts_with(path + ":") || message.starts_with(path + ".v:")));
      CHECK(is_printable(message));
    }
  }
  CHECK(loaded > seeds / 50);
  CHECK(loaded < seeds);
}

TEST_CASE("files: seeded mutations of every format" * cpu_only()) {
  for (const Corpus& corpus : corpora()) check_mutations(corpus);
}

}  // namespace
}  // namespace rig::test
