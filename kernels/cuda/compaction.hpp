// Ranks a few thousand slots and moves the kept ones, in one launch.
//
// Mapping   Every block ranks all the slots for itself, which spares a launch between the two steps. Then a thread for
//           each slot and each offset.
// Requires  Shared memory for one Offset more than there are words.
#pragma once

#include "kernels/cuda/drivers.hpp"
#include "kernels/cuda/scan.hpp"
#include "kernels/portable/layout.hpp"

namespace rig::detail::compaction {

inline void small(StructureView from, Offset slots, ValuesView values, Offset* offsets, Column* indices,
                  ValuesView out) {
  auto* before = reinterpret_cast<Offset*>(shared_memory());
  scan::small(before, words_for(slots) + 1, from.present);
  block_sync();
  drive_for_each(std::max(from.rows.extent + 1, slots), [&](Offset k) {
    layout::compact(k, from, {from.present, before}, slots, values, offsets, indices, out);
  });
}

}  // namespace rig::detail::compaction
