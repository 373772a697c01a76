#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

TEST_CASE("matrix market: symmetries are expanded") {
  CHECK(outcome(market("array integer skew-symmetric/3 3/1/2/3")) == "1>2=-1 1>3=-2 2>1=1 2>3=-3 3>1=2 3>2=3");
  CHECK(outcome(market("array real symmetric/2 2/1/2/3")) == "1>1=1 1>2=2 2>1=2 2>2=3");
  CHECK(outcome(market("array real general/2 3/1/2/3/4/5/0")) == "1>1=1 1>2=3 1>3=5 2>1=2 2>2=4 2>3=0");
  CHECK(outcome(market("coordinate pattern symmetric/3 3 2/3 1/2 2")) == "1>3=1 2>2=1 3>1=1");
  CHECK(outcome<Complex<float>>(market("coordinate complex hermitian/2 2 1/2 1 3 4")) == "1>2=3-4i 2>1=3+4i");
  CHECK(outcome<Complex<float>>(market("coordinate complex skew-symmetric/2 2 1/2 1 3 4")) == "1>2=-3-4i 2>1=3+4i");
}

TEST_CASE("matrix market: a repeated position holds the sum") {
  CHECK(outcome(market("coordinate real general/2 2 3/1 2 1.5/2 1 1/1 2 2")) == "1>2=3.5 2>1=1");
  CHECK(outcome(market("coordinate pattern general/2 2 3/1 2/2 1/1 2")) == "1>2=2 2>1=1");
  CHECK(outcome(market("coordinate pattern general/2 2 2/1 2/1 2"), {.pattern = true}) == "1>2=1");
}

TEST_CASE("matrix market: a value is exact in its type, or an error" * cpu_only()) {
  const auto single = [](const std::string& value) { return market("coordinate integer general/1 1 1/1 1 " + value); };
  CHECK(outcome<std::int64_t>(single("9007199254740993")) == "1>1=9007199254740993");
  CHECK(outcome<std::int64_t>(single("-9223372036854775808")) == "1>1=-9223372036854775808");
  CHECK(outcome<std::uint64_t>(single("18446744073709551615")) == "1>1=18446744073709551615");
  CHECK(outcome<std::int32_t>(single("+1.0e2")) == "1>1=100");
  CHECK(outcome<bool>(single("0")) == "1>1=0");
  CHECK(outcome<bool>(single("0.5")) == "1>1=1");
  check_refused<std::int32_t>(single("9007199254740993"), 3, "does not fit the type int32_t");
  for (const char* value : {"9223372036854775808", "9007199254740993.0", "1.5", "inf", "nan"})
    check_refused<std::int64_t>(single(value), 3, "does not fit");
  check_refused<Complex<float>>(single("1e39"), 3, "does not fit");
  check_refused(single("1e999"), 3, "does not fit");
  check_refused(single("1" + std::string(400, '0') + "e-5"), 3, "does not fit");
  CHECK(outcome(single("." + std::string(400, '0') + "1e5")) == "1>1=0");
  check_refused(market("coordinate complex general/1 1 1/1 1 2 3"), 3, "does not fit the type double");

  const std::string skew = market("coordinate integer skew-symmetric/2 2 1/2 1 3");
  CHECK(outcome<std::int32_t>(skew) == "1>2=-3 2>1=3");
  check_refused<std::uint32_t>(skew, 3, "skew symmetry");

  const std::string twice = "coordinate integer general/1 2 3/1 2 2000000000/1 2 2000000000/";
  CHECK(contains(outcome<std::int32_t>(market(twice + "1 1 1")), "the sum of the values at (1, 2) does not fit"));
  CHECK(outcome<std::int32_t>(market(twice + "1 2 -2000000000")) == "1>2=2000000000");
}

TEST_CASE("matrix market: free format" * cpu_only()) {
  CHECK(outcome("  %%MatrixMarket matrix COORDINATE Real general\r\n\r\n2 2 1\r\n\r\n2\t1\t7.\r\n") == "2>1=7");
  CHECK(outcome(market("array real general/1 6/1.5D+02/-2d-1/.5/-inf/1e-999/5e-324")) ==
        "1>1=150 1>2=-0.2 1>3=0.5 1>4=-inf 1>5=0 1>6=5e-324");
  CHECK(outcome(market("coordinate real general/2 2 2/1 1 1/% between/2 2 2 % after")) == "1>1=1 2>2=2");
  CHECK(outcome(market("array real general/1 2/0.15D-100/2.0d+101")) == "1>1=1.5e-101 1>2=2e+101");
  CHECK(outcome(market("coordinate real general/0 0 0")) == "");
  CHECK(outcome(market("array real general/0 5")) == "");
  CHECK(outcome(market("coordinate real general/1152921504606846976 9 1/1152921504606846976 9 1")) ==
        "1152921504606846976>9=1");
}

TEST_CASE("matrix market: bad files" * cpu_only()) {
  check_refused(market("coordinate real general/2 2 3/1 1 1.5"), 3, "fewer entries than declared");
  check_refused(market("coordinate real general/2 2 1000000000000/1 1 1.5"), 3, "fewer entries than declared");
  check_refused(market("array real symmetric/1000000000 1000000000/1"), 3, "fewer entries than declared");
  check_refused(market("coordinate real general/2 2 1/1 1 1/2 2 2"), 4, "more entries than declared");
  check_refused(market("coordinate real general/2 2 1/3 1 1"), 3, "row 3 is out of range");
  check_refused(market("coordinate real general/2 2 1/1 0 1"), 3, "column 0 is out of range");
  check_refused(market("coordinate real general/2 2 1/1 1.5 1"), 3, "whole number");
  check_refused(market("coordinate real general/2 2 1/1 1"), 3, "lacks its value");
  check_refused(market("coordinate real general/2 2 1/1 1 1,5"), 3, "not a number");
  check_refused(market("coordinate real general/2 2 1/1 1 --1"), 3, "not a number");
  check_refused(market("coordinate real general/2 2 1/1 1 1 2"), 3, "unexpected '2'");
  check_refused(market("coordinate pattern general/2 2 1/1 1 5"), 3, "unexpected '5'");
  check_refused(market("coordinate real skew-symmetric/2 2 1/1 1 5"), 3, "diagonal");
  check_refused(market("coordinate real symmetric/2 3 0"), 2, "square");
  check_refused(market("coordinate real general/-2 2 0"), 2, "from 0 to 2^60");
  check_refused(market("coordinate real general/1152921504606846977 2 0"), 2, "from 0 to 2^60");
  check_refused(market("array real general/4294967296 4294967296"), 2, "more than 2^60");
  check_refused(market("coordinate real general/% only this"), 2, "before its size line");
  check_refused(market("coordinate quaternion general/1 1 0"), 1, "quaternion");
  check_refused("A title\n" + market("coordinate real general/2 2 1/1 1 1"), 2, "banner must come first");

  const Scratch scratch;
  CHECK_THROWS_AS(read_matrix<double>(scratch.write("bare.mtx", "2 2 1\n1 1 1\n"), context()), ParseError);
}

TEST_CASE("matrix market: a file of many chunks keeps its order and its line numbers" * cpu_only()) {
  constexpr Index kSide = 700;
  std::string text = market("array integer skew-symmetric/700 700");
  for (Index column = 0; column < kSide; ++column) {
    for (Index row = column + 1; row < kSide; ++row) text += fmt::format("{}\n", kSide * row + column);
    text += "% next column\n";
  }
  const Scratch scratch;
  const auto entries = read_matrix<std::int32_t>(scratch.write("big", text), Context::cpu()).tuples();
  CHECK(std::ssize(entries.rows) == kSide * (kSide - 1));
  int wrong = 0;
  for (std::size_t k = 0; k < entries.rows.size(); ++k) {
    const Index i = entries.rows[k];
    const Index j = entries.columns[k];
    wrong += entries.values[k] != (i > j ? kSide * i + j : -(kSide * j + i)) ? 1 : 0;
  }
  CHECK(wrong == 0);

  const std::size_t middle = text.find('\n', text.size() / 2);
  text.insert(middle + 1, "x");
  check_refused(text + "y\n", static_cast<int>(std::count(text.begin(), text.begin() + middle, '\n')) + 2, "'x");
}

}  // namespace
}  // namespace rig::test
