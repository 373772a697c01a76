// Every graph algorithm on one input, with its time for each entry, and cuGraph's time where that is stated.
#include <fmt/core.h>

#include "benchmarks/graph_calls.hpp"
#include "benchmarks/groups.hpp"

namespace rig::bench {
namespace {

/// The targets that are times, in milliseconds.
double time_allowed(const std::string& call, const std::string& input) {
  if (call == "Components" && input == "road:4096") return 12;
  if (call.starts_with("k-truss") && input == "kron:22") return 600;
  return call.starts_with("Strong") && input == "road:4096" ? 1000 : 0;
}

}  // namespace

void measure_graph_algorithms(const Run& run, const Input& given) {
  for (const GraphCall& each : graph_calls()) {
    Input input = given;
    if (given.name == "road:4096" && each.name.ends_with("64 sources")) input = Input::load("road:1024");
    const ReadyCall ready = each.prepare(input);
    const double time = time_warm(ready.call);
    const std::string note = ready.check();
    const double stated = given.standard < 0 ? 0 : each.stated.at(given.standard);
    const double allowed = time_allowed(each.name, input.name);
    run.report.add(
        {.operation = each.name,
         .input = input.name,
         .milliseconds = time,
         .peer = stated > 0 ? "cuGraph (stated)" : "",
         .peer_milliseconds = stated,
         .target = {stated > 0 && allowed == 0 ? each.least_ratio : 0, allowed},
         .note = fmt::format("{} ps an entry{}{}", figure(1e9 * time / static_cast<double>(input.pattern.nvals())),
                             note.empty() ? "" : "; ", note)});
  }
}

}  // namespace rig::bench
