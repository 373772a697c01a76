// The reader of square tables of numbers, with labels above them, before them, both or neither. A cell that is 0 or
// empty is no edge.
#pragma once

#include "graphblas/io/entries.hpp"
#include "graphblas/io/sample.hpp"

namespace rig::detail::io {

Likelihood likeness_to_adjacency_matrix(const Sample& sample);

Parsed parse_adjacency_matrix(const Sample& sample, const experimental::ReadOptions& options,
                              std::optional<TypeCode> type);

}  // namespace rig::detail::io
