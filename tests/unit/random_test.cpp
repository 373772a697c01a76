// random_uniform and sample_rows: the same numbers on every device, and the right distribution. The seeds are fixed.
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "tests/support/messages.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// Whether a count is within 4.5 standard deviations of what is expected.
bool is_likely(Index count, Index trials, double chance) {
  const double mean = static_cast<double>(trials) * chance;
  return std::abs(static_cast<double>(count) - mean) <= 4.5 * std::sqrt(mean * (1 - chance)) + 1e-9;
}

TEST_CASE("random_uniform gives these numbers on every device") {
  // SplitMix64, computed apart from the library: of the seed 7 at 0, of that at the row, and of that at the column.
  const std::vector<std::uint64_t> bits{0x9c01479161bc5d78, 0x68bffcd4b372ef48, 0x7843c9f8df494699, 0x0d03a386215329ec};
  const auto A = Matrix<Index>::from_pattern(Index{1} << 41, Index{1} << 51, {0, 0, 2, Index{1} << 40},
                                             {0, 1, 1, Index{1} << 50}, 1, context());
  CHECK(Matrix<std::uint64_t>(apply(A, random_uniform<std::uint64_t>(7))).tuples().values == bits);
  const std::vector<double> reals = Matrix<double>(apply(A, random_uniform<double>(7))).tuples().values;
  for (std::size_t k = 0; k < bits.size(); ++k) CHECK(reals.at(k) == static_cast<double>(bits[k] >> 11U) * 0x1p-53);
  // A vector's index is a row.
  in_every_setting([&](const Setting& s) {
    CHECK(Vector<double>(apply(s.vector<Index>("1 . 1"), random_uniform<double>(7))).get(2) ==
          random_uniform<double>(7)(0, 2, 0));
  });
}

TEST_CASE_TEMPLATE("random_uniform is even, and stays below 1", T, float, Half, Float8E4M3, bool) {
  constexpr Index kDraws = 4096;
  std::array<Index, 2> halves{};
  Index agreeing = 0;
  bool within = true;
  for (Index k = 0; k < kDraws; ++k) {
    const auto value = static_cast<double>(random_uniform<T>(1)(0, k / 64, k % 64));
    within = within && value >= 0 && (value < 1 || std::is_same_v<T, bool>);
    ++halves.at(value < 0.5 ? 0 : 1);
    agreeing += (value < 0.5) == (static_cast<double>(random_uniform<T>(2)(0, k / 64, k % 64)) < 0.5) ? 1 : 0;
  }
  CHECK(within);
  CHECK(is_likely(halves[0], kDraws, 0.5));
  CHECK(is_likely(agreeing, kDraws, 0.5));
}

TEST_CASE("an unweighted sample_rows gives these entries on every device, in every form") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix<Index>("1 2 3 4 5 6 7 8 9; . . . . . . . . .; . 1 . 2 . 3 . 4 .");
    CHECK(text(sample_rows(A, {0, 2, 1, 0}, 3, {.seed = 5})) ==
          ". . . . . 6 7 . 9; . 1 . . . 3 . 4 .; . . . . . . . . .; . . 3 . . 6 . 8 .");
    CHECK(text(sample_rows(A, {0, 2, 1, 0}, 3, {.seed = 6, .replace = true})) ==
          ". 2 3 . . . 7 . .; . 1 . 2 . . . 4 .; . . . . . . . . .; 1 . . 4 . . . 8 .");
  });
}

using Chances = std::map<unsigned, double>;  // Of each set of columns, which has a bit for each.

/// From the definition: k draws, one after another.
Chances chances_of_sets(const std::vector<double>& weights, Index k, bool replace) {
  Chances chances{{0, 1}};
  for (Index draw = 0; draw < k; ++draw) {
    for (const auto& [set, chance] : std::exchange(chances, {})) {
      std::vector<double> open = weights;
      for (unsigned j = 0; j < open.size(); ++j) open[j] = replace || (set >> j & 1U) == 0 ? open[j] : 0;
      const double total = std::accumulate(open.begin(), open.end(), 0.0);
      if (total == 0) chances[set] += chance;
      for (unsigned j = 0; j < open.size(); ++j) {
        if (open[j] > 0) chances[set | 1U << j] += chance * open[j] / total;
      }
    }
  }
  return chances;
}

TEST_CASE("sample_rows draws each set of entries as often as it should") {
  const Index trials = backend() == BackendKind::emulator ? 1000 : 10'000;
  const std::vector<double> weights{3, 0, 1, 4, 2};
  const auto A = Setting{untuned_context()}.matrix("9 . 9 . .; 3 0 1 4 2");
  for (const bool weighted : {false, true}) {
    for (const bool replace : {false, true}) {
      for (const Index k : {1, 2, 3, 6}) {
        const SampleOptions options{.seed = 11, .replace = replace, .weighted = weighted};
        INFO("seed ", options.seed, ", k = ", k, ", weighted: ", weighted, ", replace: ", replace);
        const auto drawn = Matrix<double>(sample_rows(A, std::vector<Index>(trials, 1), k, options)).tuples();
        std::vector<unsigned> sets(trials);
        bool has_own_values = true;
        for (std::size_t e = 0; e < drawn.rows.size(); ++e) {
          sets[drawn.rows[e]] |= 1U << drawn.columns[e];
          has_own_values = has_own_values && drawn.values[e] == weights[drawn.columns[e]];
        }
        CHECK(has_own_values);
        std::array<Index, 32> counts{};
        for (const unsigned set : sets) ++counts.at(set);
        Chances chances = chances_of_sets(weighted ? weights : std::vector<double>(5, 1), k, replace);
        for (unsigned set = 0; set < counts.size(); ++set) {
          // A count that is expected to be near 0 is not normal, so it is allowed 2 more.
          const double chance = std::min(chances[set], 1.0);
          CHECK_MESSAGE((is_likely(counts.at(set), trials, chance) ||
                         (chance > 0 && is_likely(counts.at(set) - 2, trials, chance))),
                        "set ", set);
        }
      }
    }
  }
}

TEST_CASE("sample_rows spreads its draws over a long row, whichever rows are listed") {
  constexpr Index kLength = 1001;
  constexpr Index kDraws = 50;
  const Index seeds = backend() == BackendKind::emulator ? 4 : 40;
  std::vector<double> values(kLength, 1);
  std::fill(values.begin() + 500, values.end(), 3);
  const auto row =
      Matrix<double>::from_tuples(1, kLength, std::vector<Index>(kLength), slice(0, kLength), values, context());
  const Matrix<double> A = concatenate(std::vector(8, row), 8, 1);
  for (const bool weighted : {false, true}) {
    Index total = 0;
    Index low = 0;
    for (Index seed = 0; seed < seeds; ++seed) {
      const SampleOptions options{.seed = static_cast<std::uint64_t>(seed), .replace = weighted, .weighted = weighted};
      for (const Index column : Matrix<double>(sample_rows(A, {6, 2}, kDraws, options)).tuples().columns) {
        ++total;
        low += column < 500 ? 1 : 0;
      }
    }
    INFO("weighted: ", weighted);
    CHECK(10 * total >= (weighted ? 9 : 10) * seeds * 2 * kDraws);
    CHECK(is_likely(low, total, weighted ? 500.0 / 2003 : 500.0 / kLength));
  }
}

TEST_CASE("sample_rows refuses a bad row, k or weight") {
  const Setting s;
  auto A = s.matrix("1 2 3; 4 5 6");
  auto C = s.matrix("7");
  CHECK(message_of<IndexOutOfBounds>([&] { C = sample_rows(A, {0, 2}, 1); }).starts_with("sample_rows: "));
  CHECK_THROWS_AS(C = sample_rows(A, s.vector<Index>("0 -1"), 1), IndexOutOfBounds);
  CHECK(message_of<InvalidValue>([&] { C = sample_rows(A, all, -1); }).ends_with("but it is -1"));
  for (const double bad : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
    A.set(1, 1, bad);
    for (const bool replace : {false, true}) {
      CHECK(message_of<InvalidValue>([&] { C = sample_rows(A, {1}, 2, {.replace = replace, .weighted = true}); }) ==
            "sample_rows: weights must be finite and at least 0");
    }
  }
  CHECK(text(C) == "7");
  CHECK(Matrix<double>(sample_rows(A, all, std::numeric_limits<Index>::max())).nvals() == 6);
}

}  // namespace
}  // namespace rig::test
