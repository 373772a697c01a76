// The passes around a push that need no operator.
#pragma once

#include "kernels/portable/tuples.hpp"
#include "kernels/products.hpp"

namespace rig::detail::frontier {

inline Offset degree(Offset slot, StructureView x, const Offset* offsets) {
  if (!x.has(slot)) return 0;
  const Offset row = x.column_of(slot, 0);
  return offsets[row + 1] - offsets[row];
}

// These three write the runs of a frontier, with lengths that are ready for a scan: `run` goes up to `count` itself.

inline void run_in_rows(Offset run, Offset count, const Column* frontier, const Offset* offsets, Offset* starts,
                        Offset* lengths) {
  starts[run] = run < count ? offsets[frontier[run]] : 0;
  lengths[run] = run < count ? offsets[frontier[run] + 1] - starts[run] : 0;
}

inline void run_in_list(Offset run, Offset count, const Column* frontier, const Index* majors, Offset major_count,
                        Offset* starts, Offset* lengths) {
  starts[run] = run < count ? lower_bound(majors, 0, major_count, Index{frontier[run]}) : 0;
  lengths[run] =
      run < count ? lower_bound(majors, starts[run], major_count, Index{frontier[run]} + 1) - starts[run] : 0;
}

/// One edge from each entry. These are running totals already.
inline void run_of_one(Offset run, Offset count, const Index* wanted, AxisView outer, Offset* starts, Offset* before,
                       Column* targets) {
  starts[run] = before[run] = run;
  if (run < count) targets[run] = static_cast<Column>(outer.stored_as(wanted[run]));
}

inline void target_of_entry(Offset slot, StructureView x, ListView listed, Index* wanted) {
  wanted[slot] = listed[x.true_cell(slot).column];
}

/// Moves what a push found into a sparse vector, and leaves the workspace clean. `k` goes up to `count` itself.
inline void collect(Offset k, Offset count, const PushArgs& push, Offset* offsets, Column* indices, ValuesView values) {
  if (k == count) {
    offsets[0] = 0;
    offsets[1] = count;
    *push.found_count = 0;
    return;
  }
  const Column target = indices[k] = push.found[k];
  copy_value(values, k, push.sums, target);
  std::atomic_ref<Word>(push.claimed[word_of(target)]).store(0, std::memory_order_relaxed);
}

inline bool admits(Offset edge, const PushArgs& push) {
  return push.admits(push.runs.slot(segment_of(push.runs.before, push.runs.count, edge), edge));
}

inline void key_of_edge(Offset edge, const PushArgs& push, RanksView admitted, int shift, Key* keys, Offset* slots) {
  if (!admitted.has(edge)) return;
  const Offset run = segment_of(push.runs.before, push.runs.count, edge);
  const Offset slot = slots[admitted.rank(edge)] = push.runs.slot(run, edge);
  keys[admitted.rank(edge)] = tuples::pack(push.targets[slot], run, shift);
}

inline void true_index(Offset k, const Column* stored, AxisView axis, Index* indices) {
  indices[k] = axis.index_of(stored[k]);
}

/// Turns `count` stored numbers into the pattern of a vector, and into true indices.
inline void list_target(Offset k, Offset count, Index* targets, AxisView axis, Offset* offsets, Column* indices) {
  if (k == count) {
    offsets[0] = 0;
    offsets[1] = count;
    return;
  }
  indices[k] = static_cast<Column>(targets[k]);
  targets[k] = axis.index_of(targets[k]);
}

}  // namespace rig::detail::frontier
