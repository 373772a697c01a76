// The CPU's loops for operators that are known only at run time. They walk their operands with the code that the
// templates use (kernels/cpu, kernels/portable/operate.hpp), but queue the calls and make them a block at a time.
#pragma once

#include "graphblas/core/operator.hpp"
#include "graphblas/dynamic/algebra.hpp"

namespace rig::detail::dynamic {

/// The host state of each of these loops.
struct Algebra {
  const Function* function = nullptr;  // For a product, the multiply; for a reduction, `first`.
  const Monoid* add = nullptr;
  bool swapped = false;
  const Function* priority = nullptr;  // For Job::propagate.
  mutable Origin origin = {};
};

/// For Job::map, test, combine or fold.
Loops value_loops(Job job);
/// For Job::reduce, mxv, mxm or propagate.
Loops summing_loops(Job job);
/// For Job::order, scan, sweep or peel.
Loops stepwise_loops(Job job);

/// Puts the templates' loops and their state in place of those above, if the semiring is one that has them.
void use_typed_loops(Operator& product, const Algebra& algebra);

/// Makes a Loop of a function on a range.
template <class Args, void (*kBody)(const Algebra&, const Args&, Offset, Offset, Word*)>
void range_loop(const void* state, const void* args, Offset begin, Offset end, Word* bits) {
  const Args local = *static_cast<const Args*>(args);  // A copy cannot alias the output.
  kBody(*static_cast<const Algebra*>(state), local, begin, end, bits);
}

}  // namespace rig::detail::dynamic
