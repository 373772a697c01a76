// Products and reductions on the CPU. Each body owns what it writes, so none needs an atomic, and every sum is taken
// in the order of its terms, a long one in blocks (kernels/long_sum.hpp).
#pragma once

#include <algorithm>

#include "kernels/cpu/loops.hpp"
#include "kernels/cpu/scattered_sums.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::cpu {

/// Stores a sum that has a term, and returns whether it has.
template <class T>
bool deliver(void* values, Offset slot, const Sum<T>& sum) {
  if (sum.exists) static_cast<T*>(values)[slot] = sum.value;
  return sum.exists;
}

/// Whether values can be read as T without a cast.
template <class T>
bool holds(const ValuesView& values) {
  return std::is_same_v<T, Ignored> || values.code == code_of<T>();
}

/// `load` for such values.
template <class T>
T load_as_stored(const ValuesView& values, Offset slot) {
  if constexpr (std::is_same_v<T, Ignored>) return {};
  else return values.at<T>(slot);
}

/// The sum of a row in which every slot gives a term, and no value needs a cast. It has at least one.
template <int kTerms, class Semiring>
inline auto sum_plain_row(Offset row, const Semiring& semiring, const PullArgs& args) {
  const StructureView& A = args.matrix.structure;
  const auto term = [&](Offset slot) {
    return semiring.term(load_as_stored<typename Semiring::Left>(args.matrix.values, slot),
                         load_as_stored<typename Semiring::Right>(args.x, A.indices[slot]),
                         args.position<Semiring>(row, A.indices[slot]));
  };
  return sum_of_range<kTerms>(A.offsets[row], A.offsets[row + 1], semiring.add, term, semiring.add.finished);
}

/// Calls term(slot, column) for each term of a row, until it returns true.
template <class Term>
inline void walk_row(Offset row, const PullArgs& args, const Term& term) {
  const StructureView& A = args.matrix.structure;
  for (Offset slot = A.begin(row), end = A.end(row); slot < end; ++slot) {
    const Offset column = A.column_of(slot, row);
    if (A.has(slot) && has_bit(args.x_present, column) && term(slot, column)) return;
  }
}

/// The sum of any row.
template <int kTerms, class Semiring>
inline auto sum_row(Offset row, const Semiring& semiring, const PullArgs& args) {
  return sum_of_terms<kTerms>(semiring.add, [&](const auto& take) {
    walk_row(row, args, [&](Offset slot, Offset column) {
      return take(semiring.term(load<typename Semiring::Left>(args.matrix.values, slot),
                                load<typename Semiring::Right>(args.x, column), args.position<Semiring>(row, column)));
    });
  });
}

/// Apart from `pull_row`, so that the loop over short rows stays tight.
template <class Semiring, bool kPlain>
[[gnu::noinline]] bool pull_long_row(Offset row, const Semiring& semiring, const PullArgs& shared) {
  using Result = typename Semiring::Result;
  constexpr int kTerms = kBlockTerms<typename Semiring::Add>;
  if constexpr (kPlain) return deliver(shared.y, row, Sum<Result>{sum_plain_row<kTerms>(row, semiring, shared), true});
  else return deliver(shared.y, row, sum_row<kTerms>(row, semiring, shared));
}

/// `args` is a copy of `shared` whose address no call takes, so it stays in registers.
template <class Semiring, bool kPlain>
inline bool pull_row(Offset row, const Semiring& semiring, const PullArgs& args, const PullArgs& shared) {
  const StructureView& A = args.matrix.structure;
  const Offset length = kPlain ? A.offsets[row + 1] - A.offsets[row] : A.end(row) - A.begin(row);
  if (length == 0 || !args.allows(row)) return false;
  if constexpr (constexpr int kTerms = kBlockTerms<typename Semiring::Add>; kTerms > 0) {
    if (length > kTerms) return pull_long_row<Semiring, kPlain>(row, semiring, shared);
  }
  if constexpr (kPlain)
    return deliver(args.y, row, Sum<typename Semiring::Result>{sum_plain_row<0>(row, semiring, args), true});
  else return deliver(args.y, row, sum_row<0>(row, semiring, args));
}

/// A Loop over rows.
template <class Semiring>
void pull(const void* state, const void* erased, Offset begin, Offset end, Word* present) {
  const auto& semiring = *static_cast<const Semiring*>(state);
  const auto& shared = *static_cast<const PullArgs*>(erased);
  const PullArgs args = shared;
  const StructureView& A = args.matrix.structure;
  const bool plain = !A.dense() && A.present == nullptr && args.x_present == nullptr &&
                     holds<typename Semiring::Left>(args.matrix.values) && holds<typename Semiring::Right>(args.x);
  if (plain)
    mark_range(begin, end, present, [&](Offset row) { return pull_row<Semiring, true>(row, semiring, args, shared); });
  else
    mark_range(begin, end, present, [&](Offset row) { return pull_row<Semiring, false>(row, semiring, args, shared); });
}

/// Calls term(edges, slot, entry, target, whether that has a sum yet) for the edges whose targets lie in one part of
/// the output.
template <class Join, class Term>
void push_part(Offset part, const PushArgs& args, Join& join, const Term& term) {
  const bool in_blocks = join.block() > 0 && args.runs.count > join.block();  // A run has a target at most once.
  ScatteredSums sums(args.sums, args.terms, join.block());
  const Offset low = part * args.part_width;
  const Offset high = low + args.part_width;
  Offset found = 0;
  for (Offset run = 0; run < args.runs.count; ++run) {
    Offset slot = args.runs.starts[run];
    const Offset end = args.runs.slot(run, args.runs.before[run + 1]);
    const EdgesView edges = args.edges_of(run);
    if (part > 0) slot = lower_bound(edges.targets, slot, end, static_cast<Column>(low));
    const Offset entry = args.entry_of(run);
    for (; slot < end && edges.targets[slot] < high; ++slot) {
      if (!args.admits(edges, slot)) continue;
      const Column target = edges.targets[slot];
      const bool begun = has_bit(args.claimed, target);
      term(edges, slot, entry, target, in_blocks ? sums.continues(target, begun, join) : begun);
      if (begun) continue;
      args.claimed[word_of(target)] |= bit_of(target);
      args.found[low + found++] = target;
    }
  }
  if (in_blocks) sums.finish(join);
  args.found_count[part] = found;
}

template <class Semiring>
void push(Offset part, const Semiring& semiring, const PushArgs& args) {
  const Joiner<typename Semiring::Add> join{semiring.add};
  push_part(part, args, join, [&](const EdgesView& edges, Offset slot, Offset entry, Column target, bool begun) {
    auto& sum = args.sums.at<typename Semiring::Result>(target);
    if (begun && semiring.add.finished(sum)) return;
    const auto term =
        semiring.term(load<typename Semiring::Left>(edges.values, slot), load<typename Semiring::Right>(args.x, entry),
                      args.position<Semiring>(target, entry));
    sum = begun ? semiring.add(sum, term) : term;
  });
}

/// Calls match(slot in `walked`, slot in `searched`, column) for the common columns of two rows, until it returns true.
template <class Match>
void intersect_rows(const StructureView& walked, Offset row, const StructureView& searched, Offset searched_row,
                    Offset lopsided_ratio, const Match& match) {
  Offset p = walked.begin(row);
  Offset q = searched.begin(searched_row);
  const Offset p_end = walked.end(row);
  const Offset q_end = searched.end(searched_row);
  if (searched.dense() || q_end - q > lopsided_ratio * (p_end - p)) {
    for (; p < p_end; ++p) {
      const Offset column = walked.column_of(p, row);
      const Offset found = walked.has(p) ? searched.find({searched_row, column}) : kAbsent;
      if (found != kAbsent && match(p, found, column)) return;
    }
    return;
  }
  while (p < p_end && q < q_end) {
    const Column x = walked.indices[p];
    const Column y = searched.indices[q];
    if (x == y && match(p, q, x)) return;
    p += x <= y ? 1 : 0;
    q += y <= x ? 1 : 0;
  }
}

/// The same for the two rows of one dot product, with the slot in the left operand first.
template <class Match>
void match_rows(const DotArgs& args, Cell cell, const Match& match) {
  const StructureView& A = args.left.structure;
  const StructureView& B = args.right.structure;
  const bool left_is_shorter = A.end(cell.row) - A.begin(cell.row) <= B.end(cell.column) - B.begin(cell.column);
  if (B.dense() || (!A.dense() && left_is_shorter)) {
    intersect_rows(A, cell.row, B, cell.column, args.limits.lopsided_ratio, match);
  } else {
    intersect_rows(B, cell.column, A, cell.row, args.limits.lopsided_ratio,
                   [&](Offset q, Offset p, Offset inner) { return match(p, q, inner); });
  }
}

/// The cell of a slot of the mask.
inline Cell begin_dot(Offset slot, const DotArgs& args) {
  const StructureView& B = args.right.structure;
  // The rows of B come in no order, so the next ones are sent for early.
  constexpr Offset kAhead = 4;
  if (!B.dense() && slot + 2 * kAhead < args.slots) {
    __builtin_prefetch(B.offsets + args.mask.indices[slot + 2 * kAhead]);
    __builtin_prefetch(B.indices + B.offsets[args.mask.indices[slot + kAhead]]);
  }
  return args.mask.stored_cell(slot);
}

template <class Semiring>
bool dot(Offset slot, const Semiring& semiring, const DotArgs& args) {
  const Cell cell = begin_dot(slot, args);
  const auto sum = sum_of_terms<kBlockTerms<typename Semiring::Add>>(semiring.add, [&](const auto& take) {
    match_rows(args, cell, [&](Offset p, Offset q, Offset inner) {
      return take(semiring.term(load<typename Semiring::Left>(args.left.values, p),
                                load<typename Semiring::Right>(args.right.values, q),
                                args.position<Semiring>(cell, inner)));
    });
  });
  if (args.summed && sum.exists) args.add_to_word(semiring.add, word_of(slot), sum.value);
  return !args.summed && deliver(args.values, slot, sum);
}

/// Stores one part's sum: by of_range(begin, end) if every slot has a value, and otherwise by of_slots(walk), which
/// returns whether there is a sum. `walk(take)` calls take(slot) for each value, until that returns true.
template <class OfRange, class OfSlots>
void reduce_part(Offset part, const ReduceArgs& args, const OfRange& of_range, const OfSlots& of_slots) {
  const Offset begin = part * args.chunk;
  const Offset end = args.end_of(part);
  const auto walk = [&](const auto& take) {
    for (Offset k = begin; k < end; ++k) {
      if (args.has(k) && take(k)) return;
    }
  };
  const bool full = args.present == nullptr && args.exists == nullptr;
  if (full) of_range(begin, end);
  args.sum_exists[part] = full || of_slots(walk) ? 1 : 0;
}

template <class Add>
void reduce(Offset part, const Add& add, const ReduceArgs& args) {
  using T = typename Add::Value;
  const auto term = [&](Offset k) { return load<T>(args.values, k); };
  const auto of_range = [&](Offset begin, Offset end) {
    static_cast<T*>(args.sums)[part] = sum_of_range<kBlockTerms<Add>>(begin, end, add, term, add.finished);
  };
  const auto of_slots = [&](const auto& walk) {
    const auto visit = [&](const auto& take) { walk([&](Offset k) { return take(term(k)); }); };
    return deliver(args.sums, part, sum_of_terms<kBlockTerms<Add>>(add, visit));
  };
  reduce_part(part, args, of_range, of_slots);
}

}  // namespace rig::detail::cpu
