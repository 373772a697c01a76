// SpGEMM by rows, in two phases. The operands are sparse and on common axes.
#pragma once

#include "graphblas/operations/write_back.hpp"

namespace rig::detail {

/// The pattern of A * B where the mask allows it, with room for values of `type` unless that is null.
/// Scratch memory is 8 bytes a row, for as many rows at a time as `workspace_limit` allows (0: all).
/// Throws OutOfMemory, with the size needed, before it writes any column.
Storage find_pattern(const Storage& A, const Storage& B, Filter& mask, const Type* type, std::size_t workspace_limit);

/// The values of A * B at the slots of `result`, whose own values are overwritten.
enum class Slots : std::uint8_t {
  exact,     // There is one for each position that has a term.
  reached,   // Each has a term, but some terms have no slot.
  anywhere,  // A slot without a term becomes a zombie.
};
Storage fill_values(const Storage& result, Slots slots, const Storage& A, const Storage& B, const Operator& ring,
                    std::size_t workspace_limit);

}  // namespace rig::detail
