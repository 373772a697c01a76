// The algorithms are compiled once: for Matrix<bool> if they ignore weights, and otherwise mostly for Matrix<double>.
#pragma once

#include "graphblas/elementwise.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig::detail {

/// A matrix with A's structure, which it shares. A Matrix<bool> also shares its cached transpose with the result.
template <AnyMatrix Graph>
Matrix<bool> adjacency(const Graph& A) {
  if constexpr (is_bool<ValueOf<Graph>>) return A;
  else return apply(A, one<bool>);
}

/// A's values as weights or, if it is not `weighted` or they are bools, a weight of 1 for each entry.
/// What takes the result needs a name of its own, or an unqualified call on a Matrix<double> would go straight to it.
template <AnyMatrix Graph>
Matrix<double> weights_of(const char* algorithm, const Graph& A, bool weighted) {
  if (!weighted || is_bool<ValueOf<Graph>>) return apply(A, one<double>);
  if constexpr (is_number<ValueOf<Graph>> && !is_complex<ValueOf<Graph>>) return A;
  else throw InvalidValue(std::string(algorithm) + ": weights must be real numbers");
}

}  // namespace rig::detail
