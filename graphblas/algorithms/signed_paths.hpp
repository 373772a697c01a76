// Shortest paths where some weights are negative, and what that search shares with the usual one.
#pragma once

#include <algorithm>

#include "graphblas/algorithms/shortest_paths.hpp"

namespace rig::detail {

/// For finite weights and checked options. A distance that its type cannot hold is greatest<T>().
ShortestPathsResult<double> signed_paths(const Matrix<double>& A, const ShortestPathsOptions& options,
                                         int trusted_bits);
ShortestPathsResult<Index> signed_paths(const Matrix<Index>& A, const ShortestPathsOptions& options, int trusted_bits);

/// A band as wide as 32 edges' weight, shared among a vertex's edges, keeps about a warp's worth of work at each. That
/// suits weights of one scale, and with any others the band soon narrows. `total` is the sum of their magnitudes.
template <class Weight>
double first_band_width(const Matrix<Weight>& A, double total) {
  const auto entries = static_cast<double>(std::max<Index>(A.nvals(), 1));
  return 32 * (total / entries) / std::max(1.0, entries / static_cast<double>(A.nrows()));
}

}  // namespace rig::detail
