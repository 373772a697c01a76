// rigblas-mpi under mpirun, against rigblas.
#include "tests/io/graph_files.hpp"
#include "tests/tool/running.hpp"

namespace rig::test::tool_on_ranks {
namespace {

using Words = std::vector<std::string>;

/// All but the lines that tell of the device and the time, and the last digits of a fraction after a tab.
std::string comparable(const std::string& text) {
  std::istringstream lines(text);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("device") || line.starts_with("seconds")) continue;
    const std::size_t fraction = line.find('.', line.rfind('\t'));
    if (fraction != std::string::npos) {
      const std::size_t value = line.rfind('\t') + 1;
      line = line.substr(0, value) + fmt::format("{:.6g}", std::stod(line.substr(value)));
    }
    kept += line + '\n';
  }
  return kept;
}

void check_as_alone(const Words& arguments, const Words& on_ranks, const std::string& input = "") {
  const ToolRun alone = run_tool(arguments, input);
  const ToolRun together = run_on_ranks(3, on_ranks, input);
  INFO(arguments[0], "\n", together.errors);
  CHECK(together.status == alone.status);
  CHECK((comparable(together.out) == comparable(alone.out)));
  // After a failure, mpirun adds words of its own.
  CHECK(comparable(together.errors.substr(0, together.errors.find("-----"))) == comparable(alone.errors));
}

void check_as_alone(const Words& arguments) { check_as_alone(arguments, arguments); }

TEST_CASE("rigblas-mpi: it prints and writes what rigblas does, although it scatters the vertices" * with_mpi()) {
  const Scratch scratch;
  // After the hubs come small components, whose vertices tie.
  const std::string path = scratch.write("graph", edge_list_of(hubs_first("kron:10"), "v") + "d c\nb a\nz y\nv0 v1\n");
  const std::string seeds = scratch.write("seeds", "v3 2\nb 1\n");
  check_as_alone({"bfs", path, "-o", "-"});
  check_as_alone({"sssp", path, "--source", "v9", "--undirected", "-o", "-"});
  check_as_alone({"pagerank", path, "--iterations", "0", "--top", "30"});
  check_as_alone({"pagerank", path, "--iterations", "3", "--personalize", seeds, "-o", "-"});
  check_as_alone({"analyze", path, "components", "scc", "cores", "degree", "--sort", "components", "-o", "-"});
  check_as_alone({"communities", path, "--iterations", "2", "-o", "-"});
}

TEST_CASE("rigblas-mpi: it takes many files" * with_mpi()) {
  const Scratch scratch;
  const std::string whole = scratch.write("whole", "1 2\n2 3\n4 5\n");
  const std::string first = scratch.write("first", "1 2\n2 3");
  const std::string second = scratch.write("second", "4 5\n");
  check_as_alone({"components", whole}, {"components", first, second});
  check_as_alone({"analyze", whole, "degree,cores", "scc"}, {"analyze", first, second, "degree,cores", "scc"});
  CHECK(contains(run_on_ranks(2, {"analyze", whole, "degre"}).errors, "'degre' was taken for a file"));
}

TEST_CASE("rigblas-mpi: --personalize may be a pipe, which only rank 0 has" * with_mpi()) {
  const Scratch scratch;
  const std::string path = scratch.write("graph", "1 2\n2 3\n3 1\n3 4\n");
  for (const auto& [pipe, seeds] : {std::pair{"/dev/stdin", "2 1\n4 3\n"}, std::pair{"-", "9 1\n"}}) {
    const Words arguments{"pagerank", path, "--iterations", "2", "--personalize", pipe};
    check_as_alone(arguments, arguments, seeds);
  }
}

TEST_CASE("rigblas-mpi: errors and help come once" * with_mpi()) {
  const Scratch scratch;
  const std::string sound = scratch.write("sound", "1 2\n");
  check_as_alone({"info", scratch.write("bad", "1 2\n2 3\n3 4\n4 5\n5\n")});
  check_as_alone({"bfs", sound, "--source", "9"});
  check_as_alone({"bfs", sound, "-o", scratch.path("absent/levels")});
  check_as_alone({"bfs", sound, "-o", "/dev/full"});
  check_as_alone({"--version"});
  for (const Words& arguments : {Words{"analyze", sound, "betweenness"}, Words{"ktruss", sound, "-o", "-"}}) {
    const ToolRun run = run_on_ranks(2, arguments);
    CHECK(run.status == 2);
    CHECK(contains(run.errors, "is not distributed"));
    CHECK(run.errors.find("is not distributed") == run.errors.rfind("is not distributed"));
  }
}

/// The most that any rank's process has resident. So that runs and machines agree, it has one thread, and malloc gives
/// every large block back at once.
double highest_peak(int ranks, const std::string& path) {
  const ToolRun run = run_beside(
      "test-mpirun", {std::to_string(ranks), beside_tests("peak_of"), beside_tests("rigblas-mpi"), "info", path}, "",
      "export OMP_NUM_THREADS=1 MALLOC_MMAP_THRESHOLD_=32768;");
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  double highest = 0;
  std::istringstream words(run.out);
  for (std::string word; words >> word;) {
    if (word == "peak" && words >> word) highest = std::max(highest, std::stod(word));
  }
  return highest;
}

#ifndef __SANITIZE_ADDRESS__  // It holds on to freed memory.
constexpr bool kFreesMemory = true;
#else
constexpr bool kFreesMemory = false;
#endif

TEST_CASE("rigblas-mpi: in loading, none of eight ranks needs more than a quarter of one's host memory" *
          doctest::skip(!has_mpi() || !kFreesMemory)) {
  const Scratch scratch;
  // Large enough to page in the code and the links between ranks that the others use.
  const std::string tiny = scratch.write("tiny", edge_list_of(hubs_first("kron:9")));
  const double idle_alone = highest_peak(1, tiny);
  const double idle_together = highest_peak(8, tiny);
  for (const Matrix<bool>& A : {hubs_first("kron:16"), generate_graph("mesh:44", context())}) {
    const std::string path = scratch.write("graph", edge_list_of(A));
    CHECK((highest_peak(8, path) - idle_together) / (highest_peak(1, path) - idle_alone) <= 0.25);
  }
}

}  // namespace
}  // namespace rig::test::tool_on_ranks
