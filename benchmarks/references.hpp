// The algorithms as plain loops on the host, to check answers against.
#pragma once

#include <vector>

#include "graphblas/matrix.hpp"

namespace rig::bench {

/// -1 where a vertex is not reached.
std::vector<int> reference_levels(const Matrix<bool>& graph, Index source);
std::vector<double> reference_ranks(const Matrix<bool>& graph, int iterations);
std::int64_t reference_triangles(const Matrix<bool>& graph);

}  // namespace rig::bench
