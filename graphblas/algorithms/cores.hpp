#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct CoreNumbersOptions {};

namespace detail {
RIG_EXPORT Vector<Index> core_numbers(const Matrix<bool>& A);
}

/// For each vertex, the greatest k for which it lies in a subgraph whose every vertex has at least k neighbours in it.
/// Values, directions and loops are ignored. The result is full. Throws DimensionMismatch unless A is square.
template <detail::AnyMatrix Graph>
Vector<Index> core_numbers(const Graph& A, const CoreNumbersOptions& /*options*/ = {}) {
  return detail::core_numbers(detail::adjacency(A));
}

}  // namespace rig
