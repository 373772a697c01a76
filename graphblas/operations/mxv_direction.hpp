// Finds out the facts that choose_direction asks for.
#pragma once

#include "graphblas/operations/mxv_choice.hpp"
#include "graphblas/operations/operation.hpp"

namespace rig::detail {

struct Route {
  DirectionChoice choice;
  std::shared_ptr<const Pattern> counted;  // Where the choice's edges were counted.

  /// Another reader may have compacted the matrix since, which brings pending edges into a new pattern.
  [[nodiscard]] Offset edges_in(const Storage& matrix) const {
    return matrix.pattern == counted ? choice.edges : kUnknown;
  }
};

/// The slots in the rows of a sparse matrix that a vector names. It waits.
Offset count_edges(const Storage& x, const Storage& columns);

/// Push or pull for A x. It waits for the device only where the sizes that the host knows leave the choice open.
/// A repeatable choice rests neither on which counts the host knows nor on whether a transpose is cached.
Route find_route(Operation& operation, Operand A, const Storage& x, const Operator& semiring,
                 const Descriptor& descriptor);

}  // namespace rig::detail
