// The algorithms that ignore weights are compiled once, for Matrix<bool>.
#pragma once

#include "graphblas/elementwise.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig::detail {

/// A matrix with A's structure, which it shares. A Matrix<bool> also shares its cached transpose with the result.
template <class T>
Matrix<bool> adjacency(const Matrix<T>& A) {
  if constexpr (is_bool<T>) return A;
  else return apply(A, one<bool>);
}

}  // namespace rig::detail
