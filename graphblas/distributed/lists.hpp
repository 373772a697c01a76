// Lists of indices and of values in distributed operations.
//
// A list that stands for a dimension is the same on all ranks, or is a distributed Vector. Each rank reads its part.
#pragma once

#include "graphblas/distributed/collective_call.hpp"

namespace rig::detail {

/// Such a list of indices, checked.
struct DividedList {
  DividedList(CollectiveCall& call, const IndexList& list, Dimension dimension);

  Index size;
  Indices own;  // This rank's part.
  /// All of it, if it is a progression.
  std::optional<Indices> progression;
};

/// All of such a list. A Vector is gathered, which the trace shows.
Indices whole_list(CollectiveCall& call, const IndexList& list, Dimension dimension);

/// This rank's part of a list of values.
Values own_values(CollectiveCall& call, const List& list);

/// Lists that are this rank's alone, checked and on its device. `values` may be null.
Entries read_entries(CollectiveCall& call, Shape shape, const IndexList& rows, const IndexList& columns,
                     const List* values);

/// The positions in a progression of the indices that lie in a range.
Range positions_within(const Indices& progression, Range indices);

inline Indices part_of(const Indices& progression, Range positions) {
  if (positions.size == 0) return Indices::progression(0, 1, 0);
  return Indices::progression(progression.view()[positions.first], positions.size == 1 ? 1 : progression.step,
                              positions.size);
}

// For local operations. They last as long as the call.
IndexList as_list(CollectiveCall& call, const Indices& indices);
List as_list(CollectiveCall& call, const Values& values, Offset count);

}  // namespace rig::detail
