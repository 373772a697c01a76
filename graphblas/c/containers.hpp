// Making a scalar, vector or matrix, and moving all its entries from and to the host.
#pragma once

#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {

/// Fails with GrB_INVALID_VALUE for a dimension above 2^60.
Container empty_container(const DomainPointer& domain, Rank rank, GrB_Index rows, GrB_Index columns);

/// The rows, which for a vector are ignored, and the columns.
std::pair<IndexList, IndexList> positions_to_build(const Container& C, const GrB_Index* rows, const GrB_Index* columns,
                                                   GrB_Index count);
/// Fails with GrB_OUTPUT_NOT_EMPTY.
void require_empty(const Container& C);

/// `rows` is ignored for a vector. Without `duplicates`, a position that is listed twice is an invalid value.
void build(Container& C, const GrB_Index* rows, const GrB_Index* columns, Items values, GrB_Index count,
           const Function* duplicates);

}  // namespace rig::detail::c
