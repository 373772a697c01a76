// The tool's `multiply`, on matrices small enough to work out by hand.
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

const std::string kBanner = "%%MatrixMarket matrix coordinate real general\n";
const std::string kSquare = kBanner + "2 2 3\n1 1 2\n1 2 3\n2 2 5\n";

/// What `-o -` writes after the comments.
std::string product_of(std::vector<std::string> arguments, const std::string& input = kSquare) {
  arguments.insert(arguments.begin(), {"multiply", "-o", "-"});
  const ToolRun run = run_tool(arguments, input);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  return run.out.substr(run.out.find('\n', run.out.rfind('%')) + 1);
}

TEST_CASE("tool: multiply over each semiring" * on_real_devices()) {
  CHECK(product_of({"-", "-"}) == "2 2 3\n1 1 4\n1 2 21\n2 2 25\n");
  CHECK(product_of({"-", "-", "--semiring", "plus-pair"}) == "2 2 3\n1 1 1\n1 2 2\n2 2 1\n");
  CHECK(product_of({"-", "-", "--semiring", "min-plus"}) == "2 2 3\n1 1 4\n1 2 5\n2 2 10\n");
  CHECK(product_of({"-", "-", "--semiring", "max-times"}) == "2 2 3\n1 1 4\n1 2 15\n2 2 25\n");
  CHECK(product_of({"-", "-", "--semiring", "max-min"}) == "2 2 3\n1 1 2\n1 2 3\n2 2 5\n");
  CHECK(product_of({"-", "-", "--semiring", "or-and"}) == "2 2 3\n1 1 1\n1 2 1\n2 2 1\n");
  CHECK(run_tool({"multiply", "-", "-", "--semiring", "plus"}, kSquare).status == 2);
  CHECK(run_tool({"multiply", "-"}, kSquare).status == 2);
}

TEST_CASE("tool: multiply with a transpose and a mask" * on_real_devices()) {
  const Scratch scratch;
  const std::string row = scratch.write("row.mtx", kBanner + "1 2 2\n1 1 1\n1 2 10\n");
  const std::string zero = scratch.write("zero.mtx", kBanner + "2 1 1\n2 1 0\n");
  CHECK(product_of({"-", row, "--transpose-b"}) == "2 1 2\n1 1 32\n2 1 50\n");
  CHECK(product_of({"-", row, "--transpose-b", "--mask", zero}) == "2 1 1\n2 1 50\n");
  CHECK(product_of({"-", "-", "--transpose-b", "--mask", "-"}) == "2 2 3\n1 1 13\n1 2 15\n2 2 25\n");

  const ToolRun misfit = run_tool({"multiply", "-", row}, kSquare);
  CHECK_MESSAGE((misfit.status == 1 && contains(misfit.errors, "1x2")), misfit.errors);
  CHECK(run_tool({"multiply", "-", "-", "--mask", row}, kSquare).status == 1);
}

TEST_CASE("tool: multiply needs edge lists to have the same vertices" * on_real_devices()) {
  const Scratch scratch;
  const std::string edges = "10 20\n20 30\n";
  CHECK(product_of({"-", scratch.write("same.txt", "20 10\n30 10\n")}, edges) == "3 3 2\n1 1 1\n2 1 1\n");
  const std::string other = scratch.write("other.txt", "5 20\n20 30\n");
  const ToolRun refused = run_tool({"multiply", "-", other}, edges);
  CHECK((refused.status == 1 && contains(refused.errors, "--names indices")));
  CHECK(product_of({"-", other, "--names", "indices"}, edges) == "31 31 1\n11 31 1\n");
  CHECK(contains(refused.errors, "--vertices"));
  CHECK(product_of({"-", other, "--vertices", scratch.write("all", "5\n10\n20\n30\n")}, edges) == "4 4 1\n2 4 1\n");
}

}  // namespace
}  // namespace rig::test
