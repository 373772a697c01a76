// SpGEMM from sorted products: sums the terms of each slot. A and B are the stored types.
//
// Mapping   A lane for each term. A slot belongs to the lane that has its first term, whose warp also takes the terms
//           that lie beyond its own 32.
// Order     By rising inner index, as in numeric.hpp, so that both give the same bits.
// Cost      O(terms), those of one slot in sequence.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/portable/terms.hpp"

namespace rig::detail::spgemm::regroup {

template <class Semiring, class A, class B>
typename Semiring::Result term_at(const Semiring& semiring, const terms::SumArgs& args, Offset k) {
  const StructureView& left = args.left.structure;
  const StructureView& right = args.right.structure;
  const auto term = std::bit_cast<terms::Term>(args.terms[std::min(k, args.count - 1)]);
  const Offset from = term.right(left, right);
  Position at{};
  if constexpr (Semiring::positional) {
    at = position_of<Semiring>(left.rows, left.columns, right.columns,
                               {left.row_of(term.left), left.indices[term.left], right.indices[from]});
  }
  return semiring.term(fetch<typename Semiring::Left, A>(args.left.values, term.left),
                       fetch<typename Semiring::Right, B>(args.right.values, from), at);
}

/// How many terms from k on, up to the end of the word, continue a slot that began before k.
inline int continuing(const terms::SumArgs& args, Offset k) {
  if (k >= args.count) return 0;
  const int bit = static_cast<int>(k % kWordBits);
  const int to_next = std::min(std::countr_zero(args.firsts.words[word_of(k)] >> bit), kWordBits - bit);
  return static_cast<int>(std::min<Offset>(to_next, args.count - k));
}

template <class Semiring, class A, class B>
void sum_terms(const Semiring& semiring, const terms::SumArgs& args) {
  using T = typename Semiring::Result;
  const Offset k = thread_in_grid();
  const bool owner = k < args.count && args.firsts.has(k);
  const Word owners = ballot(owner);
  if (owners == 0) return;

  const T own = term_at<Semiring, A, B>(semiring, args, k);
  T sum = own;
  const int more = owner && lane() < kWarpSize - 1 ? continuing(args, k + 1) : 0;
  for (int distance = 1; ballot(distance <= more) != 0; ++distance) {
    const T other = shuffle(own, (lane() + distance) % kWarpSize);
    if (distance <= more) sum = semiring.add(sum, other);
  }

  const bool last_owner = owners >> lane() == 1;
  int count = kWarpSize;
  for (Offset next = k - lane() + kWarpSize; count == kWarpSize && (count = continuing(args, next)) > 0;
       next += kWarpSize) {
    const T loaded = term_at<Semiring, A, B>(semiring, args, next + lane());
    for (int source = 0; source < count; ++source) {
      const T other = shuffle(loaded, source);
      if (last_owner) sum = semiring.add(sum, other);
    }
  }
  if (owner) static_cast<T*>(args.values)[args.firsts.rank(k)] = sum;
}

}  // namespace rig::detail::spgemm::regroup
