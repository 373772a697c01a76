// Storage from cells that may repeat.
#pragma once

#include "graphblas/core/object.hpp"
#include "graphblas/core/operator.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/shape.hpp"

namespace rig::detail {

/// What from_tuples throws without an operator for duplicates.
struct RepeatedCell : InvalidValue {
  RepeatedCell(Rank rank, Cell repeated)
      : InvalidValue(fmt::format("from_tuples: {} is listed more than once; pass an operator for duplicates",
                                 describe(rank, repeated))),
        cell(repeated) {}
  Cell cell;
};

/// The values at one position are folded in the order given, by an operator described for_fold, and then cast to
/// `type`. The result shares nothing with `values`. Costs a sort, and waits.
Storage build_folded(Device& device, Shape shape, const Cells& cells, const Values& values, const Type& type,
                     const Operator& duplicates);

}  // namespace rig::detail
