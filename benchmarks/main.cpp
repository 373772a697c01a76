// rigblas_benchmark [--only GROUP]... [--no-host-peers] [INPUT]...
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "benchmarks/groups.hpp"

namespace rig::bench {
namespace {

struct Group {
  std::string_view name;
  void (*measure)(const Run&, const Input&);
  bool every_standard_input;  // Otherwise only the first, unless inputs are named.
};

constexpr std::array kGroups{
    Group{"mxv", measure_mxv, true},
    Group{"spmm", measure_spmm, true},
    Group{"sddmm", measure_sddmm, true},
    Group{"bfs", measure_bfs, true},
    Group{"pagerank", measure_pagerank, true},
    Group{"triangles", measure_triangles, true},
    Group{"operations", measure_operations, false},
    Group{"updates", measure_updates, false},
};

struct Arguments {
  std::set<std::string_view> only;
  std::vector<std::string> inputs;
  bool host_peers = true;
  bool valid = true;

  explicit Arguments(std::span<char*> words) {
    for (std::size_t k = 1; k < words.size(); ++k) {
      const std::string_view word = words[k];
      if (word == "--no-host-peers") host_peers = false;
      else if (word == "--only" && k + 1 < words.size()) only.insert(words[++k]);
      else if (word.starts_with('-')) valid = false;
      else inputs.emplace_back(word);
    }
    for (const std::string_view name : only)
      valid = valid && std::ranges::find(kGroups, name, &Group::name) != kGroups.end();
  }

  [[nodiscard]] bool wants(std::string_view group) const { return only.empty() || only.contains(group); }
};

void measure_all(const Arguments& arguments) {
  fmt::print("rigblas on {}; host: {}\n\n", Context().name(), Context::cpu().name());
  Report report;
  const Run run{report, arguments.host_peers};
  for (const std::string& name : arguments.inputs.empty() ? standard_inputs() : arguments.inputs) {
    const Input input = Input::load(name);
    for (const Group& group : kGroups) {
      const bool suits = group.every_standard_input || input.standard == 0 || !arguments.inputs.empty();
      if (arguments.wants(group.name) && suits) group.measure(run, input);
    }
  }
  if (!arguments.inputs.empty()) return;
  report.add_mean("mxv double", "cuSPARSE", 1.4);
  report.add_mean("SpMM", "cuSPARSE", 1.25);
  report.add_mean("SDDMM", "cuSPARSE", 1.5);
}

}  // namespace
}  // namespace rig::bench

int main(int argc, char** argv) try {
  const rig::bench::Arguments arguments({argv, static_cast<std::size_t>(argc)});
  if (!arguments.valid) {
    fmt::print(stderr, "usage: rigblas_benchmark [--only GROUP]... [--no-host-peers] [INPUT]...\ngroups:");
    for (const auto& group : rig::bench::kGroups) fmt::print(stderr, " {}", group.name);
    fmt::print(stderr, "\n");
    return 2;
  }
  rig::bench::measure_all(arguments);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "rigblas_benchmark: %s\n", error.what());
  return 1;
}
