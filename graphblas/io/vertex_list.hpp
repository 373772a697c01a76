// A file that lists a graph's vertices, one to a row.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// Makes the listed vertices those of `parsed`: ids in rising order, and names in the order of the list.
/// Throws ParseError if it lacks one that the graph has.
void take_vertices(const Text& list, const experimental::ReadOptions& options, Parsed& parsed);

}  // namespace rig::detail::io
