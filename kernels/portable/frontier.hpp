// The passes around a push that need no operator.
#pragma once

#include "kernels/portable/tuples.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::frontier {

/// The length of the row that an entry of x names by its column.
inline Offset degree(Offset slot, StructureView x, const Offset* offsets) {
  if (!x.has(slot)) return 0;
  const Offset row = x.column_of(slot);
  return offsets[row + 1] - offsets[row];
}

inline Offset has_degree(Offset slot, StructureView x, const Offset* offsets, Offset least) {
  return degree(slot, x, offsets) >= least ? 1 : 0;
}

/// Writes a run, with a length that is ready for a scan: `run` goes up to `count` itself. The first `entries` runs are
/// rows of a matrix, or empty without `offsets`; the rest are stretches of the sorted `majors`.
inline void list_run(Offset run, Offset count, Offset entries, const Column* frontier, AxisView inner,
                     const Offset* offsets, ListView majors, Offset* starts, Offset* lengths) {
  Offset begin = 0;
  Offset end = 0;
  if (run < entries && offsets != nullptr) {
    begin = offsets[frontier[run]];
    end = offsets[frontier[run] + 1];
  } else if (run >= entries && run < count) {
    const Index major = inner.index_of(frontier[run - entries]);
    begin = lower_bound(majors.items, 0, majors.size, major);
    end = begin < majors.size && majors[begin] == major ? lower_bound(majors.items, begin, majors.size, major + 1)
                                                        : begin;
  }
  starts[run] = begin;
  lengths[run] = end - begin;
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

inline bool admits(Offset number, const PushArgs& push) {
  const PushEdge edge = PushEdge::numbered(push, number);
  return push.admits(edge.edges, edge.slot);
}

/// `order` and `values.data` are given together, or not at all.
inline void key_of_edge(Offset number, const PushArgs& push, RanksView admitted, int shift, Key* keys, Offset* order,
                        ValuesView values) {
  if (!admitted.has(number)) return;
  const PushEdge edge = PushEdge::numbered(push, number);
  tuples::store_key(admitted.rank(number), tuples::pack(edge.target, edge.entry, shift), keys, order);
  if (values.data != nullptr) copy_value(values, admitted.rank(number), edge.edges.values, edge.slot);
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
