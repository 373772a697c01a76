// The one place that knows the rules of mask, accumulator and replace.
#pragma once

#include <optional>

#include "graphblas/core/operations.hpp"
#include "graphblas/operations/region.hpp"

namespace rig::detail {

/// A mask with its values resolved: a bare structure, perhaps unsorted, and whether it is complemented.
struct ResolvedMask {
  std::optional<Storage> structure;
  bool complement = false;

  /// Whether only the structure's entries are allowed, so that work can follow them.
  [[nodiscard]] bool selects() const { return structure && !complement; }
  [[nodiscard]] const Axis* rows() const { return structure ? &structure->rows : nullptr; }
  [[nodiscard]] const Axis* columns() const { return structure ? &structure->columns : nullptr; }
  /// Moves the structure onto axes that common_axis gave for it.
  void relabel(const Axis& rows, const Axis& columns);
  /// The mask of a vector, at the indices that this axis has.
  [[nodiscard]] ResolvedMask restricted_to(const Axis& axis) const;
  /// Sorts the structure if need be.
  MaskView view();
};

/// The entries of a storage that the mask allows.
Storage apply_mask(Storage storage, ResolvedMask mask);

/// What a result says about the output.
struct Coverage {
  bool masked = false;       // It has only entries that the mask allows.
  bool complete = false;     // It has an entry at every position of `region` that the mask allows.
  Region region = {};        // The positions that it speaks for. Others are as if the result repeated the output.
  Region scope = {};         // The positions that `replace` reaches.
  bool accumulated = false;  // It is full, and the accumulator has been applied to it.
};

/// Makes the output (old entries that survive) + (result where the mask allows), by the accumulator where both are.
/// A dense output, and any ordinary vector that keeps entries, is changed in place.
void write_back(const Output& output, Shape shape, const Context& home, Storage result, ResolvedMask& mask,
                const Coverage& coverage);

/// Whether an accumulator is a monoid's own addition, so that a kernel may add onto the output in its stead.
bool accumulates_by(const Operator& accumulator, const Operator& add);

}  // namespace rig::detail
