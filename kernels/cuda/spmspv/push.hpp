// Push: the product of a matrix and a sparse vector, from the edges that leave the vector's entries.
//
// Mapping   One lane per edge, whichever entry it leaves, so a hub is shared by the whole grid.
// Requires  `claimed` clear and `found_count` zero.
// Writes    `claim` lets the first edge to reach a target store its term and list the target. `fold` then adds the
//           other edges' terms; the monoid `any` needs no such pass. No sum starts from the identity, so the workspace
//           is never filled. A sum made without a native atomic may collide with kSentinel (kernels/sentinel.hpp).
// Cost      O(edges * log(entries)).
// Repeats   No: the order of the terms, and of the targets, varies.
#pragma once

#include "kernels/cuda/atomic_monoid.hpp"
#include "kernels/cuda/sentinel_sums.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::spmspv::push {

template <class Semiring, class A, class X>
typename Semiring::Result term_of(const PushEdge& edge, const Semiring& semiring, const PushArgs& args) {
  return semiring.term(fetch<typename Semiring::Left, A>(edge.edges.values, edge.slot),
                       fetch<typename Semiring::Right, X>(args.x, edge.entry),
                       args.position<Semiring>(edge.target, edge.entry));
}

template <class Add>
void store_first(const PushArgs& args, Column target, const typename Add::Value& term) {
  using T = typename Add::Value;
  if constexpr (Add::stop == Stop::at_once || has_native_atomic<Add>) {
    *reinterpret_cast<T*>(args.sums.bytes(target)) = term;
  } else {
    *reinterpret_cast<AtomicWord<T>*>(args.sums.bytes(target)) = word_of_value(term);
    if (word_of_value(term) == kSentinel<AtomicWord<T>>) atomic_or(args.found_count, kSentinelCollision);
  }
}

template <class Semiring, class A, class X>
void claim(const Semiring& semiring, const PushArgs& args) {
  const Offset total = args.runs.total();
  for (Offset number = thread_in_grid(); number - lane() < total; number += grid_size()) {
    const PushEdge edge = number < total ? PushEdge::numbered(args, number) : PushEdge{};
    const bool admitted = number < total && args.admits(edge.edges, edge.slot);
    // A stale look at the bit only costs an atomic that was not needed.
    const bool first = admitted && !has_bit(args.claimed, edge.target) && !set_bit(args.claimed, edge.target);
    const Offset place = reserve_place(first, args.found_count) & ~kSentinelCollision;
    if (first) {
      args.found[place] = edge.target;
      store_first<typename Semiring::Add>(args, edge.target, term_of<Semiring, A, X>(edge, semiring, args));
    }
    if constexpr (Semiring::Add::stop != Stop::at_once) {
      const Word later = ballot(admitted && !first);
      if (lane() == 0) args.deferred[word_of(number)] = later;
    }
  }
}

template <class Semiring, class A, class X>
void fold(const Semiring& semiring, const PushArgs& args) {
  const Offset total = args.runs.total();
  for (Offset number = thread_in_grid(); number - lane() < total; number += grid_size()) {
    const Word later = args.deferred[word_of(number)];
    if (later == 0) continue;
    PushEdge edge{};
    Sum<typename Semiring::Result> sum{};
    if ((later & bit_of(number)) != 0) {
      edge = PushEdge::numbered(args, number);
      sum = {term_of<Semiring, A, X>(edge, semiring, args), true};
    }
    // Where all the edges meet at one hub, the warp sends one term.
    const int leader = std::countr_zero(later);
    if ((ballot(edge.target == shuffle(edge.target, leader)) & later) == later) {
      sum = sum_across(sum, semiring.add);
      sum.exists = lane() == leader;
    }
    if (!sum.exists) continue;
    void* slot = args.sums.bytes(edge.target);
    if constexpr (has_native_atomic<typename Semiring::Add>) fold_natively(semiring.add, slot, sum.value);
    else if (!fold_by_exchange(semiring.add, slot, sum.value)) atomic_or(args.found_count, kSentinelCollision);
  }
}

}  // namespace rig::detail::spmspv::push
