// Storage from cells that may repeat.
#pragma once

#include "graphblas/core/object.hpp"
#include "graphblas/core/operator.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// The values at one position are folded in the order given, by an operator described for_fold, and then cast to
/// `type`. The result shares nothing with `values`. Costs a sort, and waits.
Storage build_folded(Device& device, Shape shape, const Cells& cells, const Values& values, const Type& type,
                     const Operator& duplicates);

}  // namespace rig::detail
