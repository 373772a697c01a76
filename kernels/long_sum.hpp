// Sums that stay accurate however many terms they have. Taken one term after another, a float stops growing at 2^24.
// Here terms are added in blocks, and the blocks in pairs, so the error grows with the logarithm of their number.
// The terms keep their order, and a sum of one block has the bits of a plain loop.
#pragma once

#include "kernels/values.hpp"
#include "semirings/monoid.hpp"

namespace rig::detail {

/// The terms in a block: a power of two. The coarsest narrow float cannot count past 8.
constexpr int block_terms(TypeCode code) { return is_narrow_code(code) ? 8 : 32; }

template <class Op>
inline constexpr bool is_builtin = requires(const Op* op) { static_cast<const Builtin*>(op); };

/// The terms in a block of a monoid's sums, or 0 if it cannot round: on integers, and the built-in min, max and any.
template <class Add>
inline constexpr int kBlockTerms =
    std::is_integral_v<typename Add::Value> || (Add::stop != Stop::never && is_builtin<typename Add::Operator>)
        ? 0
        : block_terms(code_of<typename Add::Value>());

/// Counts the blocks of a sum in binary: level k holds the sum of 2^k blocks, or none. The owner keeps those sums, and
/// `prepend(level)` adds one of them in front of the sum in progress.
class BlockLevels {
 public:
  static constexpr int kLevels = 40;

  /// Ends a block. Returns the level that the sum in progress must go to.
  template <class Prepend>
  int carry(const Prepend& prepend) {
    int level = 0;
    for (; (blocks_ >> level & 1) != 0; ++level) prepend(level);
    ++blocks_;
    return level;
  }

  /// Makes the sum in progress the whole sum.
  template <class Prepend>
  void finish(const Prepend& prepend) const {
    for (int level = 0; blocks_ >> level != 0; ++level) {
      if ((blocks_ >> level & 1) != 0) prepend(level);
    }
  }

 private:
  Offset blocks_ = 0;
};

/// The finished blocks of up to kWidth sums that grow side by side.
template <class T, int kWidth = 1>
class BlockSums {
 public:
  /// Takes a block of each sum, and spoils `sums`.
  template <class Add>
  void push(const Add& add, T* sums, int count) {
    const int level = levels_.carry([&](int held) { prepend(held, add, sums, count); });
    for (int k = 0; k < count; ++k) held_[level][k].sum = sums[k];
  }

  /// Adds all blocks in front of the sums in progress.
  template <class Add>
  void finish(const Add& add, T* sums, int count) const {
    levels_.finish([&](int held) { prepend(held, add, sums, count); });
  }

  /// The same for one sum, by value, so that the caller's stays in a register.
  template <class Add>
  void push(const Add& add, T sum) {
    push(add, &sum, 1);
  }
  template <class Add>
  [[nodiscard]] T finish(const Add& add, T sum) const {
    finish(add, &sum, 1);
    return sum;
  }

  void clear() { levels_ = {}; }

 private:
  /// Keeps T's own initialisers from running for every short sum.
  union Held {
    Held() {}  // NOLINT(*-member-init, *-use-equals-default)
    T sum;
  };

  template <class Add>
  void prepend(int level, const Add& add, T* sums, int count) const {
    for (int k = 0; k < count; ++k) sums[k] = add(held_[level][k].sum, sums[k]);
  }

  BlockLevels levels_;
  Held held_[BlockLevels::kLevels][kWidth];
};

/// The sum of term(k) from `begin` to `end`, of which there is at least one, in blocks of kTerms or, for 0, in one.
template <int kTerms, class Add, class Term, class Finished = NeverStop>
inline auto sum_of_range(Offset begin, Offset end, const Add& add, const Term& term, const Finished& finished = {}) {
  Offset k = begin;
  const auto block_until = [&](Offset block_end) {
    auto sum = term(k);
    while (++k < block_end && !finished(sum)) sum = add(sum, term(k));
    return sum;
  };
  if (kTerms == 0 || end - begin <= kTerms) return block_until(end);
  BlockSums<decltype(term(k))> blocks;
  while (true) {
    auto sum = block_until(end - k > kTerms ? k + kTerms : end);
    if (k == end || finished(sum)) return blocks.finish(add, sum);
    blocks.push(add, sum);
  }
}

/// The same for terms that come one by one: `visit(take)` calls `take(term)` for each, until that returns true.
template <int kTerms, class Add, class Visit>
inline Sum<typename Add::Value> sum_of_terms(const Add& add, const Visit& visit) {
  using T = typename Add::Value;
  BlockSums<T> blocks;
  T sum{};
  Offset terms = 0;
  visit([&](const T& term) {
    if (kTerms > 0 ? (terms & (kTerms - 1)) != 0 : terms > 0) {
      sum = add(sum, term);
    } else {
      if (kTerms > 0 && terms > 0) blocks.push(add, sum);
      sum = term;
    }
    ++terms;
    return add.finished(sum);
  });
  return {kTerms > 0 && terms > kTerms ? blocks.finish(add, sum) : sum, terms > 0};
}

}  // namespace rig::detail
