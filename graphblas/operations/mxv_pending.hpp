// The part of mxv that a matrix's pending entries give.
#pragma once

#include "graphblas/operations/write_back.hpp"
#include "graphblas/storage/pending.hpp"

namespace rig::detail {

/// Adds to `result` the product of the pending entries and x, where the mask allows. In a hypersparse matrix they may
/// lie at indices that its axes lack, so x and the mask are on their own axes.
Storage add_pending(Storage result, const Pending::Side& pending, const Storage& x, const ResolvedMask& mask,
                    const Operator& semiring, const Operator& add, bool repeatable);

}  // namespace rig::detail
