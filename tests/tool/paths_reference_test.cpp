// The tool's sssp, components and betweenness, against figures that SciPy computed and on small inputs.
#include <nlohmann/json.hpp>

#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

nlohmann::json figures_of(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.end(), {"--json", "--device", tool_device()});
  const ToolRun run = run_tool(arguments, input);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  return nlohmann::json::parse(run.out);
}

TEST_CASE("reference: the tool gives every graph's distances and components" * with_reference_data()) {
  const nlohmann::json graphs =
      nlohmann::json::parse(std::ifstream(reference_folder() + "/expected.json")).at("graphs");
  CHECK(!graphs.empty());
  for (const auto& item : graphs.items()) {
    INFO(item.key());
    const nlohmann::json& wanted = item.value();
    const std::string path = reference_folder() + "/graphs/" + item.key();
    if (!wanted.contains("weak_components")) {
      CHECK(run_tool({"components", path}).status == 1);
      continue;
    }
    const nlohmann::json components = figures_of({"components", path});
    for (const char* key : {"count", "largest"}) CHECK(components.at(key) == wanted.at("weak_components").at(key));

    if (!wanted.contains("sssp")) continue;
    const nlohmann::json paths = figures_of({"sssp", path});
    for (const char* key : {"source", "reached"}) CHECK(paths.at(key) == wanted.at("sssp").at(key));
    for (const char* key : {"sum_of_distances", "max_distance"})
      CHECK(paths.at(key).get<double>() == doctest::Approx(wanted.at("sssp").at(key).get<double>()).epsilon(1e-11));
  }
}

TEST_CASE("tool: sssp takes the least of parallel edges, and refuses a negative cycle" * on_real_devices()) {
  const Scratch scratch;
  const std::string edges = "a b 5\na b 2\nb c -1\na c 3\n";
  const nlohmann::json paths =
      figures_of({"sssp", "-", "--source", "a", "--parents", "-o", scratch.path("tree")}, edges);
  CHECK(paths.at("sum_of_distances") == 3);
  CHECK(paths.at("max_distance") == 2);
  CHECK(scratch.read("tree") == "a\ta\nb\ta\nc\tb\n");
  const ToolRun refused = run_tool({"sssp", "-", "--source", "a"}, edges + "c a -2\n");
  CHECK(refused.status == 1);
  CHECK(contains(refused.errors, "a negative cycle can be reached from the source"));
}

TEST_CASE("tool: components and betweenness answer with the vertices' names" * on_real_devices()) {
  const Scratch scratch;
  const std::string edges = "a b\nb c\nd e\n";
  CHECK(figures_of({"components", "-", "-o", scratch.path("labels")}, edges).at("count") == 2);
  CHECK(scratch.read("labels") == "a\ta\nb\ta\nc\ta\nd\td\ne\td\n");
  const nlohmann::json best = figures_of({"betweenness", "-", "--undirected"}, edges).at("top").at(0);
  CHECK(best.at("vertex") == "b");
  CHECK(best.at("score") == 2);
  CHECK(run_tool({"betweenness", "-", "--sources", "0"}, edges).status == 2);
}

}  // namespace
}  // namespace rig::test
