// The reader of DIMACS graphs: comments `c`, a line `p PROBLEM vertices edges`, then arcs `a` or undirected edges `e`.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// Whether the first line that is no comment states a problem.
bool is_dimacs(const Lines& start);

Parsed parse_dimacs(Lines at, std::optional<TypeCode> type);

}  // namespace rig::detail::io
