// The tool on files that `convert` wrote in the binary format.
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

/// What a command writes with -o, and its figures up to those on the run itself.
std::string results_of(std::vector<std::string> words, const std::string& file) {
  if (words[0] == "multiply") words.push_back(file);
  words.insert(words.begin() + 1, file);
  words.insert(words.end(), {"--json", "-o", "-"});
  const ToolRun run = run_tool(words);
  INFO(run.errors);
  REQUIRE(run.status == 0);
  const std::string json = run.errors.substr(run.errors.find('{'));
  return run.out + json.substr(0, std::min(json.find("\"input\""), json.find("\"device\"")));
}

TEST_CASE("tool: a command gives the same on FILE.rig as on the original" * on_real_devices()) {
  const Scratch scratch;
  const std::string saved = scratch.path("graph.rig");
  for (const std::string& original :
       {scratch.write("texts", "from,to,weight\nZoë,Bo,0.5\nBo,\"a\tb\",2\n\"a\tb\",Zoë,1\n"),
        scratch.write("ids", "10 7\n7 900\n900 10\n"), scratch.write("from zero", "0 1 4\n1 2 5\n"),
        scratch.write("market",
                      "%%MatrixMarket matrix coordinate integer symmetric\n%%GraphBLAS type int8_t\n"
                      "3 3 2\n2 1 7\n3 2 0\n"),
        std::string("road:3")}) {
    INFO(original);
    REQUIRE(run_tool({"convert", original, "-o", saved}).status == 0);
    for (const auto& command : std::vector<std::vector<std::string>>{{"bfs", "--parents", "--undirected"},
                                                                     {"sssp"},
                                                                     {"components"},
                                                                     {"multiply"},
                                                                     {"convert"},
                                                                     {"louvain"},
                                                                     {"similar"},
                                                                     {"ktruss"},
                                                                     {"pagerank", "--weighted", "--iterations", "1"},
                                                                     {"analyze", "degree", "scc", "cores"}})
      CHECK(results_of(command, saved) == results_of(command, original));
  }
}

TEST_CASE("tool: a saved file is known by content, and multiply writes one" * cpu_only()) {
  const Scratch scratch;
  REQUIRE(run_tool({"convert", "-", "-o", scratch.path("a.rig.gz")}, "Ann Bo\nBo Cy\n").status == 0);
  REQUIRE(run_tool({"multiply", "-", "-", "-o", scratch.path("b.rig")}, scratch.read("a.rig.gz")).status == 0);
  CHECK(run_tool({"bfs", "-", "-o", "-"}, scratch.read("b.rig")).out == "Ann\t0\nCy\t1\n");
  const ToolRun cut = run_tool({"info", "-"}, scratch.read("b.rig").substr(0, 100));
  CHECK(cut.status == 1);
  CHECK(contains(cut.errors, "<stdin>: it is cut short"));
}

TEST_CASE("tool: a note says when a saved file's repeated edges were merged by another rule" * cpu_only()) {
  const Scratch scratch;
  const std::string saved = scratch.path("a.rig");
  REQUIRE(run_tool({"convert", "-", "-o", saved}, "1 2 5\n1 2 3\n").status == 0);
  CHECK(contains(run_tool({"sssp", saved}).errors, "convert the original with --duplicates min"));
  CHECK(run_tool({"bfs", saved}).errors.empty());
  REQUIRE(run_tool({"convert", "-", "--duplicates", "min", "-o", saved}, "1 2 5\n1 2 3\n").status == 0);
  CHECK(run_tool({"sssp", saved}).errors.empty());
  CHECK(run_tool({"sssp", saved, "-o", "-"}).out == "1\t0\n2\t3\n");
}

}  // namespace
}  // namespace rig::test
