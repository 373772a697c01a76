// From the vertices that an edge list names to rows 0, 1, ...
#pragma once

#include "graphblas/io/cells.hpp"
#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// Replaces the ids in the entries by their ranks.
experimental::VertexNames number_ids(Entries& entries);

/// Where a name lies in the text, in the room of an Index.
Index locate(const Text& text, const Cell& name);

/// Replaces what `locate` gave by numbers, in order of appearance or, if all names are digits, of size.
/// Returns the names in that order.
std::vector<std::string> number_texts(const Text& text, Entries& entries);

}  // namespace rig::detail::io
