// Damaged files either load or throw ParseError, and what loads has an entry or a note for each of its rows.
#include <random>

#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

std::string mutated(std::string text, std::mt19937& random) {
  static const std::vector<std::string> kPieces{"\n",
                                                "\r",
                                                " ",
                                                "\t",
                                                ",",
                                                ";",
                                                "\"",
                                                "#",
                                                "%",
                                                "-",
                                                "+",
                                                ".",
                                                "0",
                                                "9",
                                                "e",
                                                "D",
                                                "nan",
                                                "\xff",
                                                "\u00a0",
                                                "1152921504606846976",
                                                "9223372036854775807",
                                                "99999999999999999999",
                                                "1e999",
                                                "source",
                                                "symmetric"};
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::size_t at = random() % (text.size() + 1);
    switch (random() % 8) {
      case 0: text.resize(at); break;
      case 1: text.insert(at, text.substr(random() % (text.size() + 1), random() % 20)); break;
      case 2: text.replace(at, 1, 1, static_cast<char>(random())); break;
      case 3:
      case 4: text.erase(at, 1 + random() % 3); break;
      default: text.insert(at, kPieces[random() % kPieces.size()]);
    }
  }
  return text;
}

/// Lines that begin with a digit, which are never blank or comments.
Index count_rows(const std::string& text) {
  Index rows = 0;
  char before = '\n';
  for (const char c : text) {
    rows += (before == '\n' || before == '\r') && c >= '0' && c <= '9' ? 1 : 0;
    before = c;
  }
  return rows;
}

void check_mutations(const std::vector<std::string>& samples) {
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
      const Index others = file.matrix_market ? 1 : std::ssize(file.notes);
      CHECK(entries + file.duplicates + others >= count_rows(text));
      ++loaded;
    } catch (const ParseError& error) {
      CHECK(std::string(error.what()).starts_with(path + ":"));
    }
  }
  CHECK(loaded > kSeeds / 50);
  CHECK(loaded < kSeeds);
}

TEST_CASE("matrix market: seeded mutations" * cpu_only()) {
  check_mutations({market("coordinate real general/% note/4 5 4/1 1 1.5/2 5 -2e3/4 2 inf/1 1 1D0"),
                   market("coordinate integer skew-symmetric/3 3 3/2 1 7/3 1 -9223372036854775807/3 2 0"),
                   market("coordinate pattern symmetric/4 4 4/2 1/3 3/4 1/4 3"),
                   market("array complex hermitian/2 2/1 0/2 3/4 0"), market("array real general/2 2/1/2/3/4")});
}

TEST_CASE("edge list: seeded mutations" * cpu_only()) {
  check_mutations({"# graph\n1 2\n2 3\n30 1\n4 4\n1 2\n", "1\t2\t0.5\r\n2\t3\t1.234\r\n3\t900\t7\r\n",
                   "Title;;\n\nfrom;to;weight\n1;2;0,5\n2;3;1.000,25\n3;1;4\n",
                   "source,target,note\n\"Ann \"\"A\"\"\",Bo,x\nBo,Zoë,\"y, z\"\nZoë,Bo,\n"});
}

}  // namespace
}  // namespace rig::test
