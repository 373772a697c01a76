// What is measured on which inputs, and in which order.
#pragma once

#include "benchmarks/groups.hpp"

namespace rig::bench {

struct Part {
  std::function<void(const Run&, const std::string& input)> measure;
  std::vector<std::string> inputs;
  bool fixed = false;  // Otherwise inputs named on the command line take their place.
};

/// A target for the geometric mean of a group's rows on its own inputs.
struct Mean {
  std::string prefix;
  std::string peer;
  double target;
};

struct Group {
  std::string_view name;
  std::vector<Part> parts;
  std::vector<Mean> means = {};
};

const std::vector<Group>& groups();

}  // namespace rig::bench
