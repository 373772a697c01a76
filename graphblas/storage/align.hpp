// Lines up the entries of two objects that are on the same axes. No value is touched here.
#pragma once

#include "graphblas/core/operator.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// A bare structure, and for each of its slots the slots of the two operands. A null array means the same slot.
struct Alignment {
  Storage structure;
  Array<Offset> left;
  Array<Offset> right;
};

/// The positions that both have. One operand is walked, and may be unsorted; the other is sorted if need be.
Alignment intersect(Storage& left, Storage& right);

/// The positions that either has. The operands are first brought to one layout, dense or sorted sparse.
Alignment unite(Storage& left, Storage& right);

/// Whether two objects of one shape have the same positions and, if so, the slot of `searched` for each of `walked`
/// (null for the same slot). Their axes may differ. Unless they share their structure, it waits for the device.
struct SlotMatch {
  bool same;
  Array<Offset> slots;
};
SlotMatch line_up_slots(const Storage& walked, const Storage& searched);

/// An operand of operate::combine.
inline operate::Side side_of(const Storage& operand, const Array<Offset>& slots) {
  return {operand.values, slots, words_of(operand.presence)};
}

/// The union, in `type`. Where both have an entry it holds combiner(left, right), or without a combiner the right one.
Storage merge(Storage left, Storage right, const Operator* combiner, const Type& type);

/// Puts the entries of `from`, in any layout, into a dense storage whose buffers nobody shares. Where both have an
/// entry it takes combiner(old, new), or without a combiner the new one.
/// Given a sparse `withdrawn` and no combiner, the entries at its positions go first. If it throws, nothing has
/// changed.
void merge_in_place(Storage& dense, const Storage& from, const Operator* combiner, const Storage* withdrawn = nullptr);

}  // namespace rig::detail
