// dot3: T(i,j) = A(i,:) . Bt(j,:) for the mask entries of one bucket. A and B are the stored types.
//
// Mapping   A warp looks at 32 consecutive mask entries, and takes those of its bucket.
// Requires  Sorted rows without zombies; a thread for each mask entry.
// Writes    A value and its bit in `alive`, or nothing if no column matches, which leaves a zombie.
// Order     Always multiply(a, b), whichever row is walked. Values are loaded only on a match.
// Repeats   Bit for bit: the reduction trees are fixed.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::dot3::by_entry {

/// A row of an operand.
struct Row {
  Offset begin;
  int length;
  const Column* columns;  // Null if the operand is dense.

  Row(const StructureView& structure, Offset row)
      : begin(structure.begin(row)),
        length(static_cast<int>(structure.end(row) - begin)),
        columns(structure.dense() ? nullptr : structure.indices + begin) {}
};

/// One dot product as it is being summed.
template <class Semiring, class A, class B>
struct Pairing {
  const Semiring& semiring;
  const DotArgs& args;
  Cell cell;
  Row left;
  Row right;
  Sum<typename Semiring::Result> sum{};

  Pairing(const Semiring& semiring, const DotArgs& arguments, Cell at)
      : semiring(semiring),
        args(arguments),
        cell(at),
        left(args.left.structure, at.row),
        right(args.right.structure, at.column) {}

  /// Adds the term of the entries at these places in the two rows.
  void include(Offset in_left, Offset in_right, Column inner) {
    sum.include(semiring.add,
                semiring.term(fetch<typename Semiring::Left, A>(args.left.values, left.begin + in_left),
                              fetch<typename Semiring::Right, B>(args.right.values, right.begin + in_right),
                              args.template position<Semiring>(cell, inner)));
  }
  [[nodiscard]] bool finished() const { return sum.finished(semiring.add); }

  /// Merges from entry p of the left row and q of the right, for `steps` entries. Of two equal columns the left comes
  /// first, and brings the term.
  void merge(int p, int q, Offset steps) {
    for (; steps > 0 && p < left.length && q < right.length && !finished(); --steps) {
      const Column x = left.columns[p];
      const Column y = right.columns[q];
      if (x == y) include(p, q, x);
      if (x <= y) ++p;
      else ++q;
    }
  }
};

inline bool is_in(Bucket bucket, const DotArgs& args, Offset slot) {
  return slot < args.slots && args.buckets[slot] == bucket;
}

/// For a whole warp.
template <class T, class Add>
void deliver_summed(const DotArgs& args, const Add& add, Offset word, Sum<T> sum) {
  sum = sum_across(sum, add);
  if (lane() == 0 && sum.exists) args.add_to_word(add, word, sum.value);
}

template <class T, class Add>
void deliver(const DotArgs& args, const Add& add, Offset slot, const Sum<T>& sum) {
  if (args.summed) {
    deliver_summed(args, add, word_of(slot), sum);
    return;
  }
  if (sum.exists) static_cast<T*>(args.values)[slot] = sum.value;
  const Word alive = ballot(sum.exists);
  if (lane() == 0 && alive != 0) args.alive[word_of(slot)] |= alive;
}

/// Lets the whole warp work on each of its entries in turn, unless alone(pairing) says that one lane has done it.
template <class Semiring, class A, class B, class Body, class Alone>
void by_warp(Bucket bucket, const Semiring& semiring, const DotArgs& args, const Body& body, const Alone& alone) {
  const Offset slot = thread_in_grid();
  const bool mine = is_in(bucket, args, slot);
  const Cell cell = mine ? args.mask.stored_cell(slot) : Cell{};
  Sum<typename Semiring::Result> result{};
  bool is_left = mine;
  if (mine) {
    Pairing<Semiring, A, B> pairing(semiring, args, cell);
    is_left = !alone(pairing);
    result = pairing.sum;
  }
  for_each_voter(is_left, [&](int owner) {
    Pairing<Semiring, A, B> pairing(semiring, args, shuffle(cell, owner));
    body(pairing);
    const auto sum = sum_across(pairing.sum, semiring.add);
    if (lane() == owner) result = sum;
  });
  deliver(args, semiring.add, slot, result);
}

template <class Semiring, class A, class B, class Body>
void by_warp(Bucket bucket, const Semiring& semiring, const DotArgs& args, const Body& body) {
  by_warp<Semiring, A, B>(bucket, semiring, args, body,
                          [](const Pairing<Semiring, A, B>& /*pairing*/) { return false; });
}

/// One thread merges the two rows. O(left + right).
template <class Semiring, class A, class B>
void short_pairs(const Semiring& semiring, const DotArgs& args) {
  const Offset slot = thread_in_grid();
  Sum<typename Semiring::Result> result{};
  if (is_in(Bucket::short_pair, args, slot)) {
    Pairing<Semiring, A, B> pairing(semiring, args, args.mask.stored_cell(slot));
    pairing.merge(0, 0, args.limits.short_total);
    result = pairing.sum;
  }
  deliver(args, semiring.add, slot, result);
}

/// Lanes stride over the shorter row and bisect the longer, so a hub is never scanned. O(short * log(long)).
/// A single entry needs only one lane.
template <class Semiring, class A, class B>
void lopsided_pairs(const Semiring& semiring, const DotArgs& args) {
  const auto search = [](Pairing<Semiring, A, B>& pairing, int first) {
    const bool walk_left = pairing.left.length <= pairing.right.length;
    const Row walked = walk_left ? pairing.left : pairing.right;
    const Row searched = walk_left ? pairing.right : pairing.left;
    for (Offset k = first; k < walked.length && !pairing.finished(); k += kWarpSize) {
      const Offset found = find_sorted(searched.columns, 0, searched.length, walked.columns[k]);
      if (found != kAbsent) pairing.include(walk_left ? k : found, walk_left ? found : k, walked.columns[k]);
    }
  };
  by_warp<Semiring, A, B>(
      Bucket::lopsided, semiring, args, [&](auto& pairing) { search(pairing, lane()); },
      [&](auto& pairing) {
        const bool is_single = std::min(pairing.left.length, pairing.right.length) == 1;
        if (is_single) search(pairing, 0);
        return is_single;
      });
}

/// Merge path: each lane bisects for the start of its equal share of the merge. O(left + right).
template <class Semiring, class A, class B>
void long_pairs(const Semiring& semiring, const DotArgs& args) {
  by_warp<Semiring, A, B>(Bucket::long_pair, semiring, args, [](Pairing<Semiring, A, B>& pairing) {
    const Row& left = pairing.left;
    const Row& right = pairing.right;
    const Offset total = Offset{left.length} + right.length;
    const Offset share = divide_up(total, kWarpSize);
    const Offset skipped = std::min(total, share * lane());
    const Offset p =
        partition_point(std::max<Offset>(0, skipped - right.length), std::min<Offset>(skipped, left.length),
                        [&](Offset k) { return left.columns[k] <= right.columns[skipped - 1 - k]; });
    pairing.merge(static_cast<int>(p), static_cast<int>(skipped - p), share);
  });
}

/// Lanes stride over one row and look its columns up in the other, which is a bitmap or full. O(walked).
template <class Semiring, class A, class B, bool kWalkLeft>
void beside_dense(Bucket bucket, const Semiring& semiring, const DotArgs& args) {
  by_warp<Semiring, A, B>(bucket, semiring, args, [&](Pairing<Semiring, A, B>& pairing) {
    const Row& walked = kWalkLeft ? pairing.left : pairing.right;
    for (Offset k = lane(); k < walked.length && !pairing.finished(); k += kWarpSize) {
      const Offset column = walked.columns == nullptr ? k : walked.columns[k];
      const Offset in_left = kWalkLeft ? k : column;
      const Offset in_right = kWalkLeft ? column : k;
      if (args.left.structure.has(pairing.left.begin + in_left) &&
          args.right.structure.has(pairing.right.begin + in_right)) {
        pairing.include(in_left, in_right, static_cast<Column>(column));
      }
    }
  });
}

template <class Semiring, class A, class B>
void dense_right(const Semiring& semiring, const DotArgs& args) {
  beside_dense<Semiring, A, B, true>(Bucket::dense_right, semiring, args);
}

template <class Semiring, class A, class B>
void dense_left(const Semiring& semiring, const DotArgs& args) {
  beside_dense<Semiring, A, B, false>(Bucket::dense_left, semiring, args);
}

}  // namespace rig::detail::dot3::by_entry
