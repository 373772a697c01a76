// The benchmark's own families of matrices, besides the library's generated graphs. docs/performance.md lists them.
#pragma once

#include <string>

#include "graphblas/matrix.hpp"

namespace rig::bench {

/// The matrix of that name, from one of these families or else from generate_graph.
/// `kronecker:FIRST:SECOND` is the product of two graphs of real_graphs_folder(), by their files' stems.
Matrix<bool> make_pattern(const std::string& name, const Context& context = {});

/// Empty if RIG_TEST_DATA is not set.
std::string real_graphs_folder();

}  // namespace rig::bench
