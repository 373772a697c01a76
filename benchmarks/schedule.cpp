#include "benchmarks/schedule.hpp"

#include <algorithm>

#include "benchmarks/families.hpp"
#include "benchmarks/stated.hpp"

namespace rig::bench {
namespace {

constexpr const char* kCuGraph = "cuGraph (stated)";

Part on(const std::function<void(const Run&, const Input&)>& measure,
        std::vector<std::string> inputs = standard_inputs()) {
  return {[measure](const Run& run, const std::string& name) { measure(run, Input::load(name)); }, std::move(inputs)};
}

auto at_widths(void (*measure)(const Run&, const Input&, const Widths&), const Widths& widths = {8, 47, 64, 256}) {
  return [=](const Run& run, const Input& input) { measure(run, input, widths); };
}

/// The products of a matrix that is there to check them, not to tune them.
void measure_products(const Run& run, const Input& input) {
  measure_mxv(run, input);
  measure_spmm(run, input, {47, 64});
}

std::vector<std::string> kronecker_inputs() {
  if (real_graphs_folder().empty()) return {};
  return {"kronecker:usroads:karate", "kronecker:karate:email-Enron", "kronecker:cit-HepPh:karate",
          "kronecker:rajat01:foodweb-baydry", "kronecker:karate:bcsstk13"};
}

std::vector<std::string> other_families() {
  std::vector<std::string> inputs = mxv_inputs();
  std::erase_if(inputs, [](const std::string& input) { return std::ranges::count(standard_inputs(), input) > 0; });
  return inputs;
}

std::string small_graph() {
  return real_graphs_folder().empty() ? "kron:13" : real_graphs_folder() + "/email-Enron.txt.gz";
}

}  // namespace

const std::vector<Group>& groups() {
  // The first four need the memory that the default context's pool keeps later on. The last prints a table of its own.
  static const std::vector<Group> all{
      {"share", {{measure_share, {"kron:28"}}}},
      {"spgemm", {on(measure_spgemm, spgemm_inputs())}, {{"SpGEMM", "cuSPARSE", 4}}},
      {"standard",
       {on(measure_spgemm, {"kron:15", "urand:20:16", "road:2048", "mesh:96", "kron:17"}),
        on(at_widths(measure_spmm, {32, 128})), on(at_widths(measure_sddmm, {32, 128}))},
       {{"SpGEMM", "cuSPARSE", 4}, {"SpMM", "cuSPARSE", 1.25}, {"SDDMM", "cuSPARSE", 1.5}}},
      {"scale", {{measure_scale, {"kron:22", "kron:27"}}}},
      {"ranks", {{measure_one_rank, standard_inputs()}}},
      {"mxv",
       {on(measure_mxv, mxv_inputs()), on(measure_double_mxv, mxv_inputs())},
       {{"mxv float", "cuSPARSE", 1.45},
        {"mxv double", "cuSPARSE", 1.4},
        {"LinearOperator", "cuSPARSE", 1.45},
        {"blas::Analysis", "cuSPARSE", 1.45},
        {"blas::spmv", "cuSPARSE", 0.7}}},
      {"plan", {on(measure_plan, mxv_inputs()), on(measure_planned_pagerank, mxv_inputs())}},
      {"spmm", {on(at_widths(measure_spmm), spmm_inputs())}, {{"SpMM", "cuSPARSE", 1.15}}},
      {"half", {on(at_widths(measure_half_spmm, {64, 256}), spmm_inputs())}, {{"Half SpMM", "the same in float", 1.6}}},
      {"sddmm", {on(at_widths(measure_sddmm), spmm_inputs())}, {{"SDDMM", "cuSPARSE", 1.5}}},
      {"full", {{measure_full_product, {"1048576"}, true}}},
      {"kronecker", {on(measure_products, kronecker_inputs())}},
      {"untuned", {on(measure_products, {"cloud:11", "saddle:2000000", "cites:4000000"})}},
      {"bfs", {on(measure_bfs)}},
      {"searches", {on(measure_searches, {"kron:20"})}},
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
      {"directed", {on(measure_directed_components, {"web:8000000:24", "cites:4000000"})}},
      {"algorithms",
       {on(measure_graph_algorithms)},
       {{"k-truss", kCuGraph, 3},
        {"Betweenness", kCuGraph, 4},
        {"Core", kCuGraph, 4},
        {"Strong", kCuGraph, 5},
        {"Louvain", kCuGraph, 6},
        {"Leiden", kCuGraph, 3},
        {"Jaccard", kCuGraph, 4},
        {"Walks", kCuGraph, 1},
        {"Sampling", kCuGraph, 2}}},
      {"families", {on(measure_graph_algorithms, other_families())}},
      {"rows", {on(measure_row_tools)}},
      {"operations", {on(measure_operations, {"kron:22"})}},
      {"updates", {on(measure_updates, {"kron:22"})}},
      {"cpu",
       {on(measure_cpu_mxv, {"kron:20", "urand:20:16", "road:2048", "mesh:96"}),
        on(measure_cpu_masked_mxm, {"kron:15", "urand:18:16", "road:1024", "mesh:48"}),
        on(measure_cpu_mxm, {"kron:13", "urand:17:16", "road:1024", "mesh:48"})},
       {{"CPU", "SuiteSparse", 0.7}}},
      {"c_api",
       {on(measure_c_api, {"kron:19", "road:2048", "mesh:64"}),
        on(measure_c_api_mxm, {"kron:13", "road:1024", "mesh:40"})},
       {{"C API", "SuiteSparse", 0.8}}},
      {"startup",
       {{measure_first_commands, {small_graph()}, true},
        {measure_first_mxv, {"kron:14"}, true},
        {measure_startup, {"kron:10"}, true}}},
      {"loading", {on(measure_loading, {"kron:19"})}},
      {"graphs", {{measure_real_graphs, {real_graphs_folder()}, true}}},
  };
  return all;
}

}  // namespace rig::bench
