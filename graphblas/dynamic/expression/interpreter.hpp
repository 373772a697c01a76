// Evaluates an expression on the CPU, one instruction at a time for a whole block of values.
#pragma once

#include "graphblas/dynamic/expression/primitives.hpp"

namespace rig::detail::dynamic {

class Interpreter {
 public:
  /// The expression is well formed. Throws InvalidValue if it holds too many values at once.
  explicit Interpreter(const Expression& expression);

  /// Allocates nothing, and any number of threads may call it at once.
  void evaluate(const Calls& calls) const;

 private:
  std::vector<std::uint64_t> constants_;  // The bits of each instruction.
  std::vector<int> operand_sizes_;        // 0 for one that is not read.
  int result_size_;
  bool has_padding_;
  std::vector<Step> single_steps_;  // For one call, whose fields need not be gathered.
  std::vector<Step> block_steps_;
  int lanes_;  // The calls that `block_steps_` can make at once.
};

}  // namespace rig::detail::dynamic
