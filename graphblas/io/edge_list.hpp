// The edge-list reader.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// Without a type, or if the file has no weights, the entries have no values.
Parsed parse_edge_list(const Text& text, const experimental::ReadOptions& options, std::optional<TypeCode> type);

}  // namespace rig::detail::io
