// The same measurements on graphs from files, a line for each graph.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "benchmarks/groups.hpp"

namespace rig::bench {
namespace {

struct Column {
  const char* heading;
  const char* operation;
  void (*measure)(const Run&, const Input&);
  bool needs_square;
};

constexpr std::array<Column, 7> kColumns{
    {{"mxv", "mxv float", measure_mxv, false},
     {"SpGEMM", "SpGEMM", measure_spgemm, true},
     {"SpMM 32", "SpMM 32", [](const Run& run, const Input& input) { measure_spmm(run, input, {32}); }, false},
     {"SDDMM 32", "SDDMM 32", [](const Run& run, const Input& input) { measure_sddmm(run, input, {32}); }, false},
     {"BFS", "BFS", measure_bfs, true},
     {"PageRank iteration", "PageRank float, one iteration", measure_pagerank, true},
     {"Triangles", "Triangles", measure_triangles, true}}};

/// Adds the column's row to `run.report`, and returns its cell.
std::string measure_cell(const Run& run, const Input& input, const Column& column) {
  if (column.needs_square && input.pattern.nrows() != input.pattern.ncols()) return "";
  Report rows;
  input.pattern.drop_caches();
  column.measure({rows, run.host_peers}, input);
  Row row = *std::ranges::find(rows.rows(), column.operation, &Row::operation);
  row.note = fmt::format("{} entries", input.pattern.nvals());
  run.report.add(row);
  const std::string time = figure(row.milliseconds);
  return row.peer_milliseconds == 0 ? time : fmt::format("{} ({}x)", time, figure(row.ratio()));
}

void print_heading() {
  fmt::print("\nReal graphs: milliseconds, and in brackets how many times as fast as cuSPARSE.\n\n");
  std::vector<std::string> cells{"Graph", "Entries"};
  std::string rule = "|---|--:|";
  for (const Column& column : kColumns) {
    cells.emplace_back(column.heading);
    rule += "--:|";
  }
  print_cells(cells);
  fmt::print("{}\n", rule);
}

}  // namespace

void measure_real_graphs(const Run& run, const std::string& folder) {
  if (folder.empty()) {
    fmt::print("\nThe real graphs were skipped: set RIG_TEST_DATA to a folder that has them under graphs/.\n");
    return;
  }
  const std::set<std::filesystem::path> files{std::filesystem::directory_iterator(folder), {}};
  print_heading();
  Report all = run.report.unprinted();
  std::string failures;
  for (const std::filesystem::path& file : files) {
    const std::string name = file.filename();
    const Input input{name.substr(0, name.find('.')), experimental::read_file<bool>(file, {.pattern = true}).matrix,
                      -1};
    std::vector<std::string> cells{input.name, std::to_string(input.pattern.nvals())};
    for (const Column& column : kColumns) {
      try {
        cells.push_back(measure_cell({all, run.host_peers}, input, column));
      } catch (const std::exception& error) {
        cells.emplace_back("**failed**");
        failures += fmt::format("{}, {}: {}. ", input.name, column.heading, error.what());
      }
    }
    print_cells(cells);
  }
  if (!failures.empty()) throw std::runtime_error(failures);

  std::vector<std::string> means{"Geometric mean", ""};
  for (const Column& column : kColumns) {
    const double mean = all.mean(column.operation, "cuSPARSE");
    means.push_back(mean == 0 ? "" : figure(mean) + "x");
  }
  print_cells(means);
}

}  // namespace rig::bench
