// SpGEMM's numeric phase on the CPU: one row of the result, with its terms summed by rising inner index.
#pragma once

#include "kernels/saxpy.hpp"

namespace rig::detail::cpu {

template <class Ring>
void saxpy(Offset row, const Ring& ring, const NumericArgs& args) {
  const StructureView& A = args.left.structure;
  const StructureView& B = args.right.structure;
  const Column* columns = args.result.indices;
  const Offset begin = args.result.offsets[row];
  const Offset end = args.result.offsets[row + 1];
  if (begin == end) return;
  for (Offset slot = begin; args.places != nullptr && slot < end; ++slot)
    args.places[columns[slot]] = static_cast<Column>(slot - begin);
  const auto slot_of = [&](Column column) {
    if (args.places == nullptr) return find_sorted(columns, begin, end, column);
    const Offset slot = begin + args.places[column];  // It may be left over from another row.
    return slot < end && columns[slot] == column ? slot : kAbsent;
  };

  auto* sums = static_cast<typename Ring::Result*>(args.values);
  for (Offset p = A.offsets[row]; p < A.offsets[row + 1]; ++p) {
    const Column inner = A.indices[p];
    const auto a = load<typename Ring::Left>(args.left.values, p);
    for (Offset q = B.offsets[inner], q_end = B.offsets[inner + 1]; q < q_end; ++q) {
      const Offset slot = slot_of(B.indices[q]);
      if (slot == kAbsent) continue;
      const auto term =
          ring.term(a, load<typename Ring::Right>(args.right.values, q), args.position<Ring>(row, inner, B.indices[q]));
      // Neighbouring rows share words of `alive`.
      const bool started =
          (std::atomic_ref<Word>(args.alive[word_of(slot)]).load(std::memory_order_relaxed) & bit_of(slot)) != 0;
      sums[slot] = started ? ring.add(sums[slot], term) : term;
      if (!started) set_bit(args.alive, slot);
    }
  }
}

}  // namespace rig::detail::cpu
