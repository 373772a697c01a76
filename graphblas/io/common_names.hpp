// From the vertices that each rank of a team has met to those of the whole input.
//
// Each name is hashed to a rank that weeds out its repeats, and the names that remain go to all. So afterwards every
// rank can tell any vertex's name without asking another.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// The entries hold places in `own`, which rises. They become places among the ids of all ranks.
experimental::VertexNames unite_ids(std::vector<Index> own, Entries& entries, const Team& team);

/// The same for texts, in the order of their first appearance.
std::vector<std::string> unite_texts(std::vector<std::string> own, Entries& entries, const Team& team);

}  // namespace rig::detail::io
