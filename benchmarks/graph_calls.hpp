// One call of each graph algorithm, as the benchmark makes it.
#pragma once

#include <array>
#include <functional>

#include "benchmarks/inputs.hpp"

namespace rig::bench {

/// A call whose operands are ready.
struct ReadyCall {
  std::function<void()> call;
  /// After a call. It throws unless the result has what must hold on any graph, and returns a note on it.
  std::function<std::string()> check;
};

struct GraphCall {
  std::string name;
  ReadyCall (*prepare)(const Input& input);
  /// cuGraph's milliseconds on the standard inputs, in the order of Input::standard, or 0.
  std::array<double, 4> stated = {};
  double least_ratio = 1;
};

const std::vector<GraphCall>& graph_calls();

}  // namespace rig::bench
