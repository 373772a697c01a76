// Checks the lists that a caller passes, and brings them to the device.
#pragma once

#include "graphblas/operations/operation.hpp"

namespace rig::detail {

/// What a list indexes, for error messages.
struct Dimension {
  const char* name;  // "row", "column" or "index".
  Index size;
  Offset skipped = 0;  // The items before these, where a rank reads only its part of a list.
};

inline Dimension rows_of(Shape shape) { return {"row", shape.rows}; }
inline Dimension columns_of(Shape shape) { return {shape.rank == Rank::matrix ? "column" : "index", shape.columns}; }

/// Throws IndexOutOfBounds if a list on the host has an index outside the dimension.
void check_bounds(const char* operation, const List& indices, Dimension dimension);

/// Throws IndexOutOfBounds, or InvalidValue for a bad slice or a Vector that lacks entries.
Indices read_indices(const Operation& operation, const IndexList& list, Dimension dimension);

/// Throws InvalidValue unless a Vector with so many entries is full.
void require_whole(Offset entries, const List& list);

/// Throws DimensionMismatch.
void require_equal_lengths(const char* operation, Offset first, Offset second);

/// The rows of a vector are all 0.
Cells read_cells(const Operation& operation, Shape shape, const IndexList& rows, const IndexList& columns);

/// One value for each item, in the list's own type.
Values read_values(const Operation& operation, const List& list);

}  // namespace rig::detail
