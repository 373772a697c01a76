// Making a scalar, vector or matrix, and moving all its entries from and to the host.
#pragma once

#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {

/// Fails with GrB_INVALID_VALUE for a dimension above 2^60.
Container empty_container(const DomainPointer& domain, Rank rank, GrB_Index rows, GrB_Index columns);

/// `rows` is ignored for a vector. Without `duplicates`, a position that is listed twice is an invalid value.
void build(Container& C, const GrB_Index* rows, const GrB_Index* columns, Items values, GrB_Index count,
           const Function* duplicates);

/// In row-major order.
struct Tuples {
  explicit Tuples(const Object& object);

  std::vector<GrB_Index> rows;
  std::vector<GrB_Index> columns;
  Bytes values;
};

}  // namespace rig::detail::c
