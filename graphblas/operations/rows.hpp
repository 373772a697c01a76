// The work on each row that top_k and scan_rows do, and that sampling builds on.
#pragma once

#include "graphblas/core/operator.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// Some slots of a matrix, in rows of their own.
struct Choice {
  Array<Offset> starts;
  Array<Offset> slots;  // They rise within a row.
};

/// The sparse matrix of the chosen entries. Where a slot is kAbsent, it has an entry without a meaning.
Storage take_choice(const Storage& A, const Axis& rows, const Choice& choice);

/// The entries of a sparse matrix whose `keys`, which have its slots, are the first k of their row. It waits.
Storage best_of_rows(const Storage& A, const Values& keys, Offset k, const Operator& order);

/// For each slot of a sparse matrix, the sum of its row up to there.
Values running_sums(const Storage& A, const Operator& add);

}  // namespace rig::detail
