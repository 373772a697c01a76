// y = A x from the entries of a sparse x, at a cost that follows their edges and not the size of A.
#pragma once

#include "graphblas/operations/write_back.hpp"
#include "graphblas/storage/pending.hpp"

namespace rig::detail {

/// The edges that leave a frontier: for each of its entries, a run of slots with rising targets.
struct Edges {
  Storage frontier;  // Sparse, perhaps unsorted.
  Array<Offset> starts;
  Array<Offset> before;  // Running totals of the runs' lengths.
  Offset most;           // At least as many as there are.

  Axis outer;  // What the targets index.
  Array<Column> targets;
  Presence alive;
  Values values;

  /// Row k of `rows`, which is sparse and may have zombies, for each entry k. `most` may be kUnknown; it then waits.
  static Edges in_rows(const Storage& frontier, const Storage& rows, Offset most);
  static Edges in_pending(const Storage& frontier, const Pending::Side& side, const Axis& outer);
};

/// A sparse vector, perhaps unsorted, with only what the mask allows. It waits to learn its size.
Storage push(const Edges& edges, Filter& mask, const Operator& ring, bool repeatable);

}  // namespace rig::detail
