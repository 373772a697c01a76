// The edge-list reader.
#pragma once

#include "graphblas/io/entries.hpp"
#include "graphblas/io/table.hpp"

namespace rig::detail::io {

/// Without a type, or if the file has no weights, the entries have no values.
Parsed parse_edge_list(const Sample& sample, const experimental::ReadOptions& options, std::optional<TypeCode> type);

// Its steps, for formats whose rows are those of an edge list.

/// The entries hold ids or, if the table is left not `numeric`, the places of names.
Entries parse_rows(Table& table, experimental::ReadOptions options, std::optional<TypeCode> type);
/// Replaces those by row numbers. Some rank has an entry.
experimental::VertexNames name_vertices(const Table& table, experimental::Names kind, Entries& entries);
/// Completes `parsed`, which has its entries and names.
void finish_table(Table& table, Parsed& parsed);

}  // namespace rig::detail::io
