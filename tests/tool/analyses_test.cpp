// The commands that give each vertex a value, and `analyze`, which joins them.
#include "graphblas/io/save.hpp"
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

/// Two directed triangles, and an edge from the first to the second.
const std::string kTwoTriangles = "a b\nb c\nc a\nc d\nd e\ne f\nf d\n";

std::string output_of(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin() + 1, "-");
  arguments.insert(arguments.end(), {"-o", "-"});
  const ToolRun run = run_tool(arguments, input);
  CHECK_MESSAGE(run.status == 0, run.errors);
  return run.out;
}

TEST_CASE("tool: cores and scc" * on_real_devices()) {
  const std::string with_tail = kTwoTriangles + "f g\ng g\n";
  CHECK(output_of({"cores"}, with_tail) == "a\t2\nb\t2\nc\t2\nd\t2\ne\t2\nf\t2\ng\t1\n");
  check_prints({"cores", "-", "--json"}, with_tail, R"({"degeneracy":2,"sum_of_cores":13,)");
  CHECK(output_of({"scc"}, with_tail) == "a\ta\nb\ta\nc\ta\nd\td\ne\td\nf\td\ng\tg\n");
  check_prints({"scc", "-", "--json"}, with_tail, R"({"count":3,"largest":3,)");
}

TEST_CASE("tool: louvain" * on_real_devices()) {
  for (const char* method : {"--seed=7", "--leiden"}) {
    CHECK(output_of({"louvain", method}, kTwoTriangles) == "a\ta\nb\ta\nc\ta\nd\td\ne\td\nf\td\n");
    check_prints({"louvain", "-", method, "--json"}, kTwoTriangles, R"({"count":2,"modularity":0.357142857)");
  }
  check_prints({"louvain", "-", "--resolution", "100", "--json"}, kTwoTriangles, R"("count":6)");
  CHECK(output_of({"louvain"}, "1 2 9\n2 3 1\n3 4 9\n4 1 1\n") == "1\t1\n2\t1\n3\t3\n4\t3\n");
  CHECK(output_of({"louvain"}, "1 2 1\n2 3 9\n3 4 1\n4 1 9\n") == "1\t1\n2\t2\n3\t2\n4\t1\n");
  check_fails({"louvain", "-"}, "1 2 -1\n", 1, "at least 0");
  check_prints({"louvain", "-", "--unweighted", "--json"}, "1 2 -1\n", R"("count":1)");
}

TEST_CASE("tool: similar leaves out the source's neighbours, and -o has every score" * on_real_devices()) {
  const std::string edges = "a x\na y\nb x\nb y\nc y\nx y\n";
  check_prints({"similar", "-", "--source", "a", "--top", "1", "--json"}, edges,
               R"({"source":"a","top":[{"vertex":"b","score":1.0}],)");
  CHECK(output_of({"similar", "--source", "a", "--top", "1"}, edges) == "b\t1\nc\t0.5\n");
  check_prints({"similar", "-", "--json"}, "1 2\n", R"({"source":1,"top":[],)");
  check_fails({"similar", "-", "--source", "z"}, edges, 1, "no vertex 'z'");
}

TEST_CASE("tool: closeness" * on_real_devices()) {
  CHECK(output_of({"closeness", "--harmonic"}, "1 2\n2 3\n") == "1\t0\n2\t1\n3\t1.5\n");
  check_prints({"closeness", "-", "--undirected", "--top", "1", "--sources", "3", "--json"}, "1 2\n2 3\n",
               R"({"top":[{"vertex":2,"score":1.0}],)");
}

TEST_CASE("tool: pagerank reads weights only when asked" * on_real_devices()) {
  const std::string edges = "1 2 3\n1 3 1\n2 4 1\n3 4 1\n4 1 1\n";
  CHECK(output_of({"pagerank", "--damping=1", "--iterations=1", "--weighted"}, edges) ==
        "1\t0.25\n2\t0.1875\n3\t0.0625\n4\t0.5\n");
  CHECK(output_of({"pagerank", "--damping=1", "--iterations=1"}, edges) == "1\t0.25\n2\t0.125\n3\t0.125\n4\t0.5\n");
  CHECK(contains(run_tool({"pagerank", "-", "--weighted"}, "1 2\n").errors, "no weights"));
}

TEST_CASE("tool: ktruss -o" * on_real_devices()) {
  CHECK(output_of({"ktruss"}, kTwoTriangles) == "a\tb\na\tc\nb\tc\nd\te\nd\tf\ne\tf\n");
  const Scratch scratch;
  for (const char* name : {"truss.mtx", "truss.rig.gz"}) {
    check_prints({"ktruss", "-", "--json", "-o", scratch.path(name)}, kTwoTriangles + "f g\n", R"("edges":6)");
    check_prints({"info", scratch.path(name), "--json"}, "", R"("rows":7,"columns":7,"entries":12)");
  }
  CHECK(contains(scratch.read("truss.mtx"), "pattern general"));
  CHECK(output_of({"bfs", "--source", "e"}, scratch.read("truss.rig.gz")) == "d\t1\ne\t0\nf\t1\n");
}

TEST_CASE("tool: the analyses of a graph without vertices or edges" * on_real_devices()) {
  const std::string banner = "%%MatrixMarket matrix coordinate pattern general\n";
  const std::vector<std::string> arguments{"analyze", "degree", "scc", "cores", "louvain", "closeness"};
  const std::string header = "vertex\tdegree\tscc\tcores\tlouvain\tcloseness\n";
  CHECK(output_of(arguments, banner + "0 0 0\n") == header);
  CHECK(output_of(arguments, banner + "2 2 0\n") == header + "1\t0\t1\t0\t1\t0\n2\t0\t2\t0\t2\t0\n");
}

TEST_CASE("tool: analyze writes one table, in the order that is asked for" * on_real_devices()) {
  const std::string edges = "c b\nb c\nz a\nz z\nb z\n";
  const std::string header = "vertex\tdegree\tscc\n";
  const std::string c = "c\t1\tc\n";
  const std::string b = "b\t2\tc\n";
  const std::string z = "z\t2\tz\n";
  const std::string a = "a\t1\ta\n";
  CHECK(output_of({"analyze", "degree", "scc"}, edges) == header + c + b + z + a);
  CHECK(output_of({"analyze", "degree,scc", "--sort", "degree"}, edges) == header + b + z + c + a);
  CHECK(output_of({"analyze", "degree", "--sort", "vertex", "scc"}, edges) == header + a + b + c + z);
  CHECK(output_of({"analyze", "scc", "--sort", "scc"}, "1 3\n3 1\n2 3\n") == "vertex\tscc\n1\t1\n3\t1\n2\t2\n");
  CHECK(output_of({"analyze", "closeness", "--harmonic", "--sort", "closeness"}, "1 2\n2 3\n") ==
        "vertex\tcloseness\n3\t1.5\n2\t1\n1\t0\n");
  CHECK(output_of({"analyze", "degree", "--sort", "vertex"}, "10 9\n") == "vertex\tdegree\n9\t1\n10\t1\n");
  check_prints({"analyze", "-", "degree", "scc"}, edges, "degree\n  max      2\n  average  1.5\nscc\n  count    3\n");
}

TEST_CASE("tool: one column goes to a .csv with commas, unless the command has always written tabs" * cpu_only()) {
  const Scratch scratch;
  const std::string edges = "source,target\n=a,b\n";
  REQUIRE(run_tool({"cores", "-", "-o", scratch.path("t.csv")}, edges).status == 0);
  CHECK(scratch.read("t.csv") == "\"'=a\",1\nb,1\n");
  REQUIRE(run_tool({"components", "-", "-o", scratch.path("t.csv")}, edges).status == 0);
  CHECK(scratch.read("t.csv") == "=a\t=a\nb\t=a\n");
}

TEST_CASE("tool: no name in a .csv is a formula, and those in other tables stay as they were" * cpu_only()) {
  const Scratch scratch;
  const std::string edges = "source,target\n=1+1,+b\n-c,@d\n\"e,f\",\"g\"\"h\"\n\"i;=j\",k=l\n";
  for (const char* name : {"t.csv", "t.CSV", "t.tsv"})
    REQUIRE(run_tool({"analyze", "-", "components", "-o", scratch.path(name)}, edges).status == 0);
  CHECK(scratch.read("t.csv") == R"(vertex,components
"'=1+1","'=1+1"
"'+b","'=1+1"
"'-c","'-c"
"'@d","'-c"
"e,f","e,f"
"g""h","e,f"
"i;=j","i;=j"
k=l,"i;=j"
)");
  CHECK(scratch.read("t.CSV") == scratch.read("t.csv"));
  CHECK(scratch.read("t.tsv") ==
        "vertex\tcomponents\n=1+1\t=1+1\n+b\t=1+1\n-c\t-c\n@d\t-c\ne,f\te,f\ng\"h\te,f\ni;=j\ti;=j\nk=l\ti;=j\n");
  check_prints({"analyze", "-", "pagerank", "--json"}, edges, R"("vertex":"=1+1")");

  // Text files lose the blanks around a name, but a saved one may hold anything.
  const std::string saved = scratch.path("g.rig");
  save(saved, Matrix<bool>(2, 2, context()), VertexNames(std::vector<std::string>{"\t=a", "\r=b"}));
  REQUIRE(run_tool({"analyze", saved, "degree", "-o", scratch.path("t.csv")}).status == 0);
  CHECK(scratch.read("t.csv") == "vertex,degree\n\"'\t=a\",0\n\"'\r=b\",0\n");
}

TEST_CASE("tool: bad arguments are refused before the graph is loaded" * cpu_only()) {
  const Scratch scratch;
  const std::string absent = scratch.path("absent");
  check_fails({"analyze", absent}, "", 2, "ANALYSIS");
  check_fails({"analyze", absent, "degree", "pagrank"}, "", 2, "pagrank");
  check_fails({"analyze", absent, "cores", "cores"}, "", 2, "twice");
  check_fails({"analyze", absent, "cores", "--sort", "degree"}, "", 2, "the columns are vertex, cores");
  check_fails({"analyze", absent, "cores", "scc", "--leiden"}, "", 2, "--leiden is no option of cores or scc");
  check_fails({"analyze", absent, "cores", "-o", scratch.path("")}, "", 1, "Is a directory");
  check_fails({"louvain", absent, "--resolution", "-1"}, "", 2, "--resolution");
  check_fails({"louvain", absent, "--seed", "1.5"}, "", 2, "--seed");
  check_fails({"closeness", absent, "--sources", "0"}, "", 2, "--sources");
  check_fails({"pagerank", absent, "--personalize", ""}, "", 2, "--personalize");
  check_fails({"analyze", "-", "pagerank", "--personalize", "-"}, "", 2, "standard input");
  check_fails({"analyze", absent, "pagerank", "--personalize", scratch.path("seeds")}, "", 1, "seeds: cannot be read");
  check_fails({"pagerank", absent, "--personalize", "-"}, "\n", 1, "lists no vertices");
  check_fails({"pagerank", absent, "--personalize", "-"}, "a,1\nb,-2\n", 1, "<stdin>:2: the weight '-2'");
}

}  // namespace
}  // namespace rig::test
