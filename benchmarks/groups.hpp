// The groups of measurements. Each checks its answers, and then adds its rows to the report.
#pragma once

#include "benchmarks/inputs.hpp"
#include "benchmarks/report.hpp"

namespace rig::bench {

struct Run {
  Report& report;
  bool host_peers;  // Whether to spend time on the CPU: SuiteSparse, and the plain loops that check the algorithms.
};

void measure_mxv(const Run& run, const Input& input);
void measure_double_mxv(const Run& run, const Input& input);
void measure_spgemm(const Run& run, const Input& input);
void measure_bfs(const Run& run, const Input& input);
void measure_searches(const Run& run, const Input& input);
void measure_pagerank(const Run& run, const Input& input);
void measure_triangles(const Run& run, const Input& input);
void measure_paths(const Run& run, const Input& input);
void measure_directed_components(const Run& run, const Input& input);
void measure_graph_algorithms(const Run& run, const Input& given);
void measure_row_tools(const Run& run, const Input& input);
void measure_operations(const Run& run, const Input& input);
void measure_updates(const Run& run, const Input& input);

/// The widths are the numbers of columns of the full matrices.
using Widths = std::vector<Index>;
void measure_spmm(const Run& run, const Input& input, const Widths& widths);
void measure_half_spmm(const Run& run, const Input& input, const Widths& widths);
void measure_sddmm(const Run& run, const Input& input, const Widths& widths);

void measure_plan(const Run& run, const Input& input);
void measure_planned_pagerank(const Run& run, const Input& input);
void measure_user_mxv(const Run& run, const Input& input);
void measure_user_dot(const Run& run, const Input& input);
void measure_user_spgemm(const Run& run, const Input& input);
void measure_repeatable(const Run& run, const Input& input);
void measure_repeatable_spgemm(const Run& run, const Input& input);
void measure_cpu_mxv(const Run& run, const Input& input);
void measure_cpu_masked_mxm(const Run& run, const Input& input);
void measure_cpu_mxm(const Run& run, const Input& input);
void measure_c_api(const Run& run, const Input& input);
void measure_c_api_mxm(const Run& run, const Input& input);
void measure_loading(const Run& run, const Input& input);

// These make their own inputs.

/// `input` is a generated graph, or one of masked_shapes().
void measure_masked(const Run& run, const std::string& input);
std::vector<std::string> masked_shapes();
void measure_full_product(const Run& run, const std::string& rows);
void measure_tiny(const Run& run, const std::string& graph);
void measure_startup(const Run& run, const std::string& graph);
/// `graph` is an input of the tool: a file, or a generated graph.
void measure_first_commands(const Run& run, const std::string& graph);
/// It starts this program again, to print what time_first_mxv returns.
void measure_first_mxv(const Run& run, const std::string& graph);
double time_first_mxv(const std::string& graph);
void measure_scale(const Run& run, const std::string& graph);
void measure_one_rank(const Run& run, const std::string& graph);
void measure_share(const Run& run, const std::string& graph);
/// The files in `folder`, as a table of its own.
void measure_real_graphs(const Run& run, const std::string& folder);

}  // namespace rig::bench
