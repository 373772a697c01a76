// Moves parsed entries between the ranks of a team.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// Sends each entry to the rank that destination(row, column) names, in rounds that need little room. Entries arrive
/// in the order of the ranks that had them, and then in their own: that of the file.
void deliver(Entries& entries, const Team& team, const std::function<int(Index, Index)>& destination);

/// Brings each entry to the rank that has all others between its two vertices, in either direction.
void pair_up(Entries& entries, const Team& team);

/// Renumbers the vertices of a square matrix and their names, if that evens out the ranks' entries.
void balance(Parsed& parsed, const Team& team);

}  // namespace rig::detail::io
