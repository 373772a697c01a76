#include <fmt/core.h>

#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

TEST_CASE("tool: -o has a line for each vertex with a value" * on_real_devices()) {
  const std::string chain = "Ann Bo\nBo Cy\nDee Ann\n";
  CHECK(run_tool({"bfs", "-", "--source", "Ann", "-o", "-"}, chain).out == "Ann\t0\nBo\t1\nCy\t2\n");
  CHECK(run_tool({"bfs", "-", "--source", "Bo", "--parents", "--undirected", "-o", "-"}, chain).out ==
        "Ann\tBo\nBo\tBo\nCy\tBo\nDee\tAnn\n");
  const Scratch scratch;
  check_prints({"pagerank", "-", "--iterations", "0", "-o", scratch.path("ranks")}, "5 9\n", "iterations");
  CHECK(scratch.read("ranks") == "5\t0.5\n9\t0.5\n");
}

TEST_CASE("tool: names come out of -o as they were" * cpu_only()) {
  CHECK(run_tool({"bfs", "-", "-o", "-"}, "\"a\tb\",\"\"\"c\"\n\"\"\"c\",Zo\xeb\nZo\xeb,007\n").out ==
        "\"a\tb\"\t0\n\"\"\"c\"\t1\nZoë\t2\n007\t3\n");
  check_fails({"bfs", "-", "--source", "c"}, "a\x1b[2J b\n", 1, "'a\\x1b[2J'");
}

TEST_CASE("tool: --encoding" * cpu_only()) {
  CHECK(run_tool({"bfs", "-", "--encoding", "ISO-8859-2", "--source", "Ł", "-o", "-"}, "\xa3 x\n").out ==
        "Ł\t0\nx\t1\n");
  check_fails({"info", "-", "--encoding", "UTF-8"}, "a b\nb \xa3\n", 1, "<stdin>:2: the UTF-8 text");
  check_fails({"info", "-", "--encoding", "no-such"}, "1 2\n", 1, "no encoding 'no-such'");
}

TEST_CASE("tool: -o adds to a file that the shell has opened" * cpu_only()) {
  const Scratch scratch;
  std::filesystem::create_symlink("/proc/self/fd/7", scratch.path("link"));
  for (const std::string& name : {scratch.path("link"), {"/dev/fd/7"}, {"/proc/self/fd/7"}, {"/dev//fd/./7"}}) {
    const std::string log = scratch.write("log", "old\n");
    CHECK(run_tool({"bfs", "-", "-o", name}, "1 2\n", "exec 7>>" + shell_word(log) + ";").status == 0);
    CHECK_MESSAGE(scratch.read("log") == "old\n1\t0\n2\t1\n", name);
  }
  for (const char* name : {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"}) {
    const ToolRun run = run_tool({"bfs", "-", "-o", name}, "1 2\n");
    CHECK_MESSAGE((run.out == "1\t0\n2\t1\n" && contains(run.errors, "reached")), name);
  }
}

TEST_CASE("tool: no text of a user's can steer the terminal" * cpu_only()) {
  const Scratch scratch;
  for (const std::string escape : {"\x1b[2J", "\u009b2J", "\u202e"}) {  // NOLINT(misc-misleading-bidirectional)
    const std::string path = scratch.write("g" + escape, fmt::format("from,to,w{0}\na{0},b,1\nb,b,2\nb,b,3\n", escape));
    for (const std::vector<std::string>& arguments : {std::vector<std::string>{"pagerank", path},
                                                      {"bfs", path, "--source", "a" + escape, "--json"},
                                                      {"bfs", path, "--source", escape},
                                                      {"info", path + "x"},
                                                      {"info", path, "--columns", "from," + escape},
                                                      {"info", path, "--vertices", escape},
                                                      {"info", path, "--" + escape},
                                                      {"info", "kron:" + escape},
                                                      {"convert", path, "-o", "-"},
                                                      {"convert", path, "-o", path + "/x"},
                                                      {escape}}) {
      const ToolRun run = run_tool(arguments);
      CHECK_MESSAGE((!contains(run.out + run.errors, escape) && contains(run.errors, "\\x")), run.out, run.errors);
    }
  }
}

TEST_CASE("tool: the summary names the format and the columns" * cpu_only()) {
  const std::string calls = "no,caller,callee,minutes\n7,Ann,Bo,3\n8,Bo,Cy,4\n";
  check_prints({"sssp", "-"}, calls, "source column 2 'caller', target column 3 'callee', weight column 4 'minutes'");
  check_prints({"info", "-", "--json", "--columns", "callee,caller"}, calls,
               R"("input":{"format":"edge-list","source":{"column":3,"name":"callee"},)"
               R"("target":{"column":2,"name":"caller"},"weight":null})");
  check_prints({"sssp", "-"}, "1 2 1100000000\n", "weight column 3");
  check_prints({"sssp", "-", "--json"}, "1 2 1100000000\n", R"("weight":{"column":3,"name":null})");
  check_prints({"info", "-", "--json"}, "p sp 2 0\n", R"("input":{"format":"dimacs"})");
  CHECK(!contains(run_tool({"info", "-"}, "1 2\n").out, "input"));
}

TEST_CASE("tool: a file that calls itself undirected gets a note until --undirected is given" * on_real_devices()) {
  const std::string snap = "# Undirected graph: ring\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n";
  CHECK(contains(run_tool({"bfs", "-", "--source", "2"}, snap).errors, "--undirected"));
  const ToolRun run = run_tool({"bfs", "-", "--source", "2", "--undirected", "-o", "-"}, snap);
  CHECK((run.out == "0\t2\n1\t1\n2\t0\n" && !contains(run.errors, "--undirected")));
}

TEST_CASE("tool: --undirected tells of two directions that differ" * on_real_devices()) {
  const ToolRun run = run_tool({"sssp", "-", "--undirected", "--source", "3", "-o", "-"}, "1 2 7\n2 1 4\n2 3 1\n");
  CHECK(run.out == "1\t5\n2\t1\n3\t0\n");
  CHECK(contains(run.errors, "1 pair of vertices has a different weight"));
  CHECK(!contains(run_tool({"sssp", "-", "--undirected"}, "1 2 7\n2 1 7\n2 3 1\n").errors, "different"));
}

/// The options that a message advises first, with their values.
std::vector<std::string> advice_in(const std::string& message) {
  const std::size_t last = std::min(message.rfind("pass --"), message.rfind("as in --"));
  REQUIRE_MESSAGE(last != std::string::npos, message);
  std::istringstream words(message.substr(message.find("--", last)));
  std::vector<std::string> options;
  for (std::string word; words >> word && (word.starts_with("--") || options.back().starts_with("--"));) {
    if (word.ends_with(')')) word.pop_back();
    if (word != "to") options.push_back(word);
    else break;
  }
  return options;
}

TEST_CASE("tool: following a message's advice gives the graph that was meant" * cpu_only()) {
  const std::string chain = "1\t0\n2\t1\n3\t2\n";
  const std::string weighted = "1\t0\n2\t5\n3\t11\n";
  for (const auto& [input, distances] : std::initializer_list<std::pair<const char*, const std::string&>>{
           {"2024-01-01,1,2\n2024-01-02,2,3\n", chain},
           {"Datum;Wer;Wem;Betrag\n01.02.2024;1;2;5,0\n02.02.2024;2;3;6,0\n", weighted},
           {"1600000000 1 2\n1600000005 2 3\n", chain},
           {"from,to,capacity,travel_time\n1,2,90,5\n2,3,80,6\n", weighted},
           {",a,b,w\n0,1,2,5\n1,2,3,6\n", weighted},
           {"\"a\" \"b\"\n\"1\" 1 2\n\"2\" 2 3\n", chain},
           {"1 -> 2 5\n2 -> 3 6\n", weighted},
           {"c no problem line\na 1 2 5\na 2 3 6\n", weighted},
           {"1 2 {'km': 5}\n2 3 {'km': 6}\n", weighted},
           {"1 2\n2 1 3\n3\n", chain},
           {"*Vertices 3\n*Arcs\n1 2 5\n2 3 6\n", weighted},
           {"0,0,0,0\n0,0,5,0\n0,0,0,6\n0,0,0,0\n", weighted}}) {
    std::vector<std::string> arguments{"sssp", "-", "--source", "1", "-o", "-"};
    const std::string message = run_tool(arguments, input).errors;
    for (const std::string& word : advice_in(message)) arguments.push_back(word);
    const ToolRun run = run_tool(arguments, input);
    CHECK_MESSAGE(run.out == distances, message, run.errors);
  }
}

TEST_CASE("tool: --vertices is advised beside a list, and keeps isolated vertices" * cpu_only()) {
  const Scratch scratch;
  const std::string list = scratch.write("g.v", "1\n2\n7\n");
  const std::string edges = scratch.write("g.e", "1 2\n");
  CHECK(contains(run_tool({"info", edges}).errors, "--vertices " + list));
  check_prints({"components", edges, "--vertices", list, "--json"}, "", R"("count":2)");
}

TEST_CASE("tool: convert rounds no integer silently" * cpu_only()) {
  const std::string rows = "1 1 9007199254740993\n2 2 1e3\n";
  check_prints({"convert", "-", "-o", "-"}, "%%MatrixMarket matrix coordinate integer general\n2 2 2\n" + rows,
               "\n1 1 9007199254740993\n2 2 1000\n");
  CHECK(contains(run_tool({"convert", "-", "-o", "-"}, rows).errors, "rounded"));
}

TEST_CASE("tool: generated graphs and options" * on_real_devices()) {
  check_prints({"info", "mesh:2", "--json"}, "", R"("rows":8,"columns":8,"entries":56)");
  check_prints({"triangles", "mesh:2", "--json"}, "", R"("triangles":56)");
  check_prints({"bfs", "mesh:4", "--source", "0", "--json"}, "", R"("reached":64,"depth":3)");
  check_prints({"pagerank", "-", "--iterations", "300", "--json"}, "1 2\n2 1\n", R"("iterations":300)");
  CHECK(contains(run_tool({"triangles", "mesh:2", "--trace"}).errors, "dot3"));
}

TEST_CASE("tool: convert" * on_real_devices()) {
  const ToolRun run = run_tool({"convert", "-", "-o", "-", "--duplicates", "max", "--undirected"},
                               "from,to,weight\n10,20,9007199254740993\n10,20,3\n20,10,1\n20,30,-2\n");
  CHECK(run.out ==
        "%%MatrixMarket matrix coordinate integer general\n%%GraphBLAS type int64_t\n"
        "% vertex 1 is 10\n% vertex 2 is 20\n% vertex 3 is 30\n"
        "3 3 4\n1 2 9007199254740993\n2 1 1\n2 3 -2\n3 2 -2\n");
  CHECK(contains(run.errors, "1 duplicate entry"));
  CHECK(contains(run.errors, "line 1 was taken for the header"));
  check_prints({"convert", "-", "-o", "-"}, "1 2\n1 2\n", "pattern general");
  check_prints({"convert", "-", "-o", "-"}, "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n1 2\n",
               "\n1 2 2\n");
}

TEST_CASE("tool: the options for edge lists" * cpu_only()) {
  check_prints({"convert", "-", "-o", "-", "--skip-lines", "1", "--header", "--delimiter", "colon", "--decimal",
                "comma", "--columns", "3,2,1", "--comments", "!", "--names", "text"},
               "9 9\nx:y:z\n! no\n1,234:b:#a\n", "% vertex 1 is #a\n% vertex 2 is b\n2 2 1\n1 2 1.234\n");
  check_prints({"info", "-", "--no-header", "--json"}, "from to\na b\n", R"("entries":2)");
}

TEST_CASE("tool: bad input exits with 1" * cpu_only()) {
  const Scratch scratch;
  const std::string bad = scratch.write("bad.txt", "1 2\n2 3\n3 x\n");
  check_fails({"triangles", bad, "--json"}, "", 1, bad + ":3: ");
  check_fails({"info", "-"}, "1 2\n3\n", 1, "<stdin>:2: ");
  check_fails({"info", scratch.path("absent")}, "", 1, "absent: cannot be read");
  check_fails({"bfs", "-", "--source", "3"}, "1 2\n", 1, "no vertex '3'");
  check_fails({"pagerank", "-"}, "%%MatrixMarket matrix coordinate real general\n2 3 0\n", 1, "square");
  check_fails({"info", "kron:99"}, "", 1, "no generated graph");
  check_fails({"convert", "mesh:2", "-o", scratch.path("absent/out")}, "", 1, "cannot be written");
}

TEST_CASE("tool: bad usage exits with 2" * cpu_only()) {
  check_fails({}, "", 2, "Usage");
  check_fails({"frobnicate", "mesh:2"}, "", 2, "no command 'frobnicate'");
  check_fails({"bfs"}, "", 2, "INPUT");
  check_fails({"convert", "mesh:2"}, "", 2, "--output");
  check_fails({"info", "mesh:2", "--nonsense"}, "", 2, "--nonsense");
  check_fails({"info", "mesh:2", "--device", "tpu"}, "", 2, "--device");
  check_fails({"info", "mesh:2", "--columns", "1,1"}, "", 2, "--columns");
  for (const char* damping : {"1.5", "nan", "much"})
    check_fails({"pagerank", "mesh:2", "--damping", damping}, "", 2, "--damping");
  check_fails({"pagerank", "mesh:2", "--top", "-1"}, "", 2, "--top");
  check_prints({"--help"}, "", "triangles");
  check_prints({"bfs", "--help"}, "", "--source");
  check_prints({"--version"}, "", "rigblas ");
}

TEST_CASE("tool: a run that fails leaves the file of -o as it was" * cpu_only()) {
  const Scratch scratch;
  const std::string path = scratch.write("result", "old");
  check_fails({"convert", "-", "-o", path}, "1 2\n3\n", 1, ":2: ");
  // The limit on file size stands in for a full disk.
  const ToolRun run = run_tool({"convert", "mesh:8", "-o", path}, "", "ulimit -f 4;");
  CHECK(run.status == 1);
  CHECK(contains(run.errors, "cannot be written"));
  CHECK(scratch.read("result") == "old");
  CHECK(scratch.count_files() == 1);
  check_fails({"bfs", "mesh:2", "-o", "/dev/full"}, "", 1, "No space left");
}

TEST_CASE("tool: without a usable GPU, auto takes the CPU and gpu fails" * on_real_devices()) {
  const std::string hide = "export CUDA_VISIBLE_DEVICES=-1;";
  const ToolRun automatic = run_tool({"info", "mesh:2", "--json", "--device", "auto"}, "", hide);
  CHECK(contains(automatic.out, R"("device":"cpu")"));
  if (backend() == BackendKind::gpu) CHECK(contains(automatic.errors, "although there is a GPU"));
  CHECK(run_tool({"info", "mesh:2", "--device", "gpu"}, "", hide).status == 1);
}

}  // namespace
}  // namespace rig::test
