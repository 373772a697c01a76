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
  std::vector<std::string> inputs;  // Unless others are named.
};

const std::vector<Group>& groups() {
  static const std::vector<Group> all{
      {"spgemm", measure_spgemm, {"kron:15", "urand:20:16", "road:2048", "mesh:96", "kron:17"}},
      {"mxv", measure_mxv, standard_inputs()},
      {"spmm", measure_spmm, standard_inputs()},
      {"sddmm", measure_sddmm, standard_inputs()},
      {"bfs", measure_bfs, standard_inputs()},
      {"pagerank", measure_pagerank, standard_inputs()},
      {"triangles", measure_triangles, standard_inputs()},
      {"paths", measure_paths, standard_inputs()},
      {"cohesion", measure_cohesion, standard_inputs()},
      {"operations", measure_operations, {"kron:22"}},
      {"updates", measure_updates, {"kron:22"}},
  };
  return all;
}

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
    const auto known = [](std::string_view name) { return std::ranges::count(groups(), name, &Group::name) > 0; };
    valid = valid && std::ranges::all_of(only, known);
  }

  [[nodiscard]] bool wants(std::string_view group) const { return only.empty() || only.contains(group); }
};

void measure_all(const Arguments& arguments) {
  fmt::print("rigblas on {}; host: {}\n\n", Context().name(), Context::cpu().name());
  Report report;
  const Run run{report, arguments.host_peers};
  for (const Group& group : groups()) {
    if (!arguments.wants(group.name)) continue;
    for (const std::string& name : arguments.inputs.empty() ? group.inputs : arguments.inputs)
      group.measure(run, Input::load(name));
  }
  if (!arguments.inputs.empty()) return;
  report.add_mean("SpGEMM", "cuSPARSE", 4);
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
    for (const auto& group : rig::bench::groups()) fmt::print(stderr, " {}", group.name);
    fmt::print(stderr, "\n");
    return 2;
  }
  rig::bench::measure_all(arguments);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "rigblas_benchmark: %s\n", error.what());
  return 1;
}
