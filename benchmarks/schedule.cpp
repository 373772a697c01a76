#include "benchmarks/schedule.hpp"

#include <cstdlib>

namespace rig::bench {
namespace {

Part on(void (*measure)(const Run&, const Input&), std::vector<std::string> inputs = standard_inputs()) {
  return {[measure](const Run& run, const std::string& name) { measure(run, Input::load(name)); }, std::move(inputs)};
}

std::string real_graphs_folder() {
  const char* data = std::getenv("RIG_TEST_DATA");
  return data == nullptr || *data == '\0' ? "" : std::string(data) + "/graphs";
}

}  // namespace

const std::vector<Group>& groups() {
  // The first two need the memory that the default context's pool keeps later on. The last prints a table of its own.
  static const std::vector<Group> all{
      {"spgemm",
       {on(measure_spgemm, {"kron:15", "urand:20:16", "road:2048", "mesh:96", "kron:17"})},
       Mean{"SpGEMM", "cuSPARSE", 4}},
      {"scale", {{measure_scale, {"kron:22", "kron:27"}}}},
      {"mxv", {on(measure_mxv)}, Mean{"mxv double", "cuSPARSE", 1.4}},
      {"plan", {on(measure_plan), on(measure_planned_pagerank, {"kron:22"})}},
      {"spmm", {on(measure_spmm)}, Mean{"SpMM", "cuSPARSE", 1.25}},
      {"sddmm", {on(measure_sddmm)}, Mean{"SDDMM", "cuSPARSE", 1.5}},
      {"bfs", {on(measure_bfs)}},
      {"pagerank", {on(measure_pagerank)}},
      {"triangles", {on(measure_triangles)}},
      {"masked", {{measure_masked, masked_shapes()}}},
      {"semirings",
       {on(measure_user_mxv, {"kron:22", "mesh:128"}), on(measure_user_dot, {"kron:17", "mesh:96"}),
        on(measure_user_spgemm, {"kron:15", "mesh:96"})}},
      {"repeatable",
       {on(measure_repeatable, {"kron:22", "mesh:128"}), on(measure_repeatable_spgemm, {"kron:15", "mesh:96"})}},
      {"tiny", {{measure_tiny, {"road:10"}, true}}},
      {"paths", {on(measure_paths)}},
      {"cohesion", {on(measure_cohesion)}},
      {"operations", {on(measure_operations, {"kron:22"})}},
      {"updates", {on(measure_updates, {"kron:22"})}},
      {"cpu",
       {on(measure_cpu_mxv, {"kron:20", "urand:20:16", "road:2048", "mesh:96"}),
        on(measure_cpu_masked_mxm, {"kron:15", "urand:18:16", "road:1024", "mesh:48"}),
        on(measure_cpu_mxm, {"kron:13", "urand:17:16", "road:1024", "mesh:48"})},
       Mean{"CPU", "SuiteSparse", 0.7}},
      {"c_api",
       {on(measure_c_api, {"kron:19", "road:2048", "mesh:64"}),
        on(measure_c_api_mxm, {"kron:13", "road:1024", "mesh:40"})},
       Mean{"C API", "SuiteSparse", 0.8}},
      {"startup", {{measure_startup, {"kron:10"}, true}}},
      {"loading", {on(measure_loading, {"kron:19"})}},
      {"graphs", {{measure_real_graphs, {real_graphs_folder()}, true}}},
  };
  return all;
}

}  // namespace rig::bench
