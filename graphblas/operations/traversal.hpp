// What propagate and peel share: their operands, and the state of their one cooperative kernel.
#pragma once

#include <limits>
#include <utility>

#include "graphblas/operations/operation.hpp"

namespace rig::detail {

inline constexpr Offset kNever = std::numeric_limits<Offset>::max();

struct Traversal {
  Storage out;    // Sparse, with one axis for rows and columns.
  Storage in;     // Its transpose, if any round may pull.
  Storage start;  // Sparse, with a row for each search.
  const Operator& spread;
  const Operator& semiring;
  const PropagateOptions& options;
  Holding holding;
  bool keep_first;
  bool repeatable;
  Offset pull_edges = kNever;
  Offset pull_vertices = kNever;
};

/// Checks the shapes, and returns A and the start on one axis.
std::pair<Storage, Storage> read_graph(Operation& operation, Operand start, Operand A, const Operator& semiring);

/// By the kernel for the job that `spread` was described for.
Storage run_on_gpu(const Traversal& traversal);

/// Throws DimensionMismatch unless A is square and fits the start.
void check_graph(Operand start, Operand A);

inline bool keeps_first(const PropagateOptions& options, const Operator& semiring) {
  return options.keep == Keep::first || semiring.stop == Stop::at_once;
}

}  // namespace rig::detail
