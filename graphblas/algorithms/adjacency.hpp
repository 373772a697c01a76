// The algorithms that ignore weights are compiled once, for Matrix<bool>.
#pragma once

#include "graphblas/elementwise.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig::detail {

/// A matrix with A's structure, which it shares. A Matrix<bool> also shares its cached transpose with the result.
template <AnyMatrix Graph>
Matrix<bool> adjacency(const Graph& A) {
  if constexpr (is_bool<ValueOf<Graph>>) return A;
  else return apply(A, one<bool>);
}

}  // namespace rig::detail
