// The reader of adjacency lists: each row is a vertex, perhaps with a colon after it, and then its out-neighbours.
#pragma once

#include "graphblas/io/entries.hpp"
#include "graphblas/io/sample.hpp"

namespace rig::detail::io {

Likelihood likeness_to_adjacency_list(const Sample& sample);

Parsed parse_adjacency_list(const Sample& sample, const experimental::ReadOptions& options);

}  // namespace rig::detail::io
