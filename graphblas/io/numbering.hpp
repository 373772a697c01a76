// From the vertices that an edge list names to rows 0, 1, ...
#pragma once

#include "graphblas/io/cells.hpp"
#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// Lists of one length.
using Lists = std::initializer_list<Ends*>;

/// The least and the greatest id that any of the team has.
std::pair<Index, Index> bounds_of(Lists lists, const Team& team = {});

/// Replaces each id by its rank among those in the lists, and returns them in rising order.
std::vector<Index> rank_ids(Lists lists);

/// The same for the rows and columns together, and among the ids of the whole team.
experimental::VertexNames number_ids(Entries& entries, const Team& team = {});

/// The sums must fit the lists.
void add_to_each(Lists lists, Index step);

/// Replaces each row and column k by map[k].
void renumber(Entries& entries, const std::vector<Index>& map);
void renumber(Lists lists, const std::vector<Index>& map);

/// Moves each of so many vertices to where the stride puts it.
void scatter_vertices(Entries& entries, Index vertices, const Stride& stride);

/// Where a name lies in the text, in the room of an Index.
Index locate(const Text& text, const Cell& name);

/// Replaces what `locate` gave by numbers, in order of appearance or, if all names are digits, of size.
/// Returns the names in that order, which are those of the text's whole team.
std::vector<std::string> number_texts(const Text& text, Entries& entries);

}  // namespace rig::detail::io
