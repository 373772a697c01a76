// y = A x from the entries of a sparse x, at a cost that follows their edges and not the size of A.
#pragma once

#include "graphblas/operations/write_back.hpp"
#include "graphblas/storage/pending.hpp"

namespace rig::detail {

/// The edges that leave a frontier, as PushArgs describes them.
struct Edges {
  Storage frontier;  // Sparse, perhaps unsorted.
  Array<Offset> starts;
  Array<Offset> before;  // Running totals of the runs' lengths.
  Offset most;           // At least as many as there are.

  Axis outer;  // What the targets index.
  Array<Column> targets = {};
  Presence alive = nullptr;
  Values values;
  Pending::Side pending;

  /// For each entry k, row k of `rows`, which is sparse and may have zombies, and what `pending` has for that row.
  /// `most` bounds the former, or is kUnknown; it then waits.
  static Edges leaving(const Storage& frontier, const Storage& rows, Offset most, const Pending::Side& pending);
  /// The pending ones alone. The frontier may be on any axis.
  static Edges leaving(const Storage& frontier, const Pending::Side& pending);
};

/// A vector as a frontier, in an order that does not depend on how it is stored if `repeatable`.
Storage frontier_of(const Storage& x, bool repeatable);

/// A sparse vector, perhaps unsorted, with only what the mask allows. It waits to learn its size.
Storage push(const Edges& edges, ResolvedMask& mask, const Operator& semiring, bool repeatable);

}  // namespace rig::detail
