// Sums of terms that are computed a block at a time. They add in the order of kernels/long_sum.hpp, as the templates
// do.
#pragma once

#include "graphblas/dynamic/blocks.hpp"

namespace rig::detail::dynamic {

/// For a monoid that has nothing but its operator, which it calls for one term at a time.
extern const Summing kSummingByCalls;
/// For one whose operator is much quicker on blocks. It adds neighbouring terms, then neighbouring sums, and so on, in
/// all the runs at once. Its values have at most kBlockBytes.
extern const Summing kSummingInRounds;

/// Adds the parts of one sum in pairs.
class LongSum {
 public:
  explicit LongSum(const Monoid& add) : add_(add) {}

  [[nodiscard]] bool empty() const { return empty_; }
  /// Takes these terms, at least one, as the next part. Returns whether the sum is final.
  bool push(const void* terms, int count);
  /// Stores the sum of the parts, and forgets them.
  void finish(void* sum);

 private:
  void prepend(int level);

  const Monoid& add_;
  bool empty_ = true;
  BlockLevels levels_;
  std::vector<Bytes> held_;
  Bytes last_;
  Bytes spare_;
};

/// Stores the sum over a range that is not empty. terms(first, count) gives up to `capacity` of them.
template <class Terms>
void sum_range(void* sum, Offset begin, Offset end, int capacity, LongSum& parts, const Terms& terms) {
  for (Offset first = begin; first < end; first += capacity) {
    const auto count = static_cast<int>(std::min<Offset>(capacity, end - first));
    if (parts.push(terms(first, count), count)) break;
  }
  parts.finish(sum);
}

/// Sums whose terms come one sum after another. They are in their array only after `flush`.
class GatheredSums {
 public:
  GatheredSums(const Monoid& add, Pairs& terms, void* sums);

  /// Returns whether the sum is known to be final.
  template <class Locate>
  bool add(Offset p, Offset q, const Locate& locate) {
    terms_.push(p, q, locate);
    return (terms_.size() == limit_ && make_room()) || add_.stop == Stop::at_once;
  }

  /// Ends the sum, and returns whether it has a term. With `continues` it is added onto what its target holds.
  bool end(Offset target, bool continues = false) {
    if (terms_.size() == starts_[ended_] && parts_.empty()) return false;
    targets_[ended_] = target;
    continues_[ended_] = continues;
    if (parts_.empty()) starts_[++ended_] = terms_.size();
    else end_long_sum();
    set_limit(first_part_);
    return true;
  }

  void flush();

 private:
  void set_limit(int part) {
    part_ = part;
    limit_ = std::min(static_cast<int>(starts_[ended_]) + part, terms_.capacity());
  }
  bool make_room();
  void end_long_sum();

  const Monoid& add_;
  Pairs& terms_;
  void* sums_;
  int first_part_;  // The terms of a sum after which it is first looked at.
  int part_ = 0;
  int limit_ = 0;
  int ended_ = 0;
  Offset starts_[kMostCalls + 1];
  Offset targets_[kMostCalls];
  bool continues_[kMostCalls];
  LongSum parts_;
  Block block_;
};

/// Up to `capacity` sums that get a term each at a time.
class SideBySideSums {
 public:
  SideBySideSums(const Monoid& add, int capacity)
      : add_(add), bytes_(static_cast<std::size_t>(capacity) * add.size()) {}

  void add(const void* terms, int count);
  /// Stores the sums, which have terms, and forgets them.
  void finish(const ValuesView& to, Strided slots, int count);

 private:
  void join(const void* earlier, const void* later, int count);

  const Monoid& add_;
  std::size_t bytes_;
  int block_terms_ = add_.block_terms();
  Offset terms_ = 0;  // In the block in progress.
  BlockLevels levels_;
  std::vector<Bytes> held_;
  Bytes sums_;
  Bytes spare_;
};

/// Terms that come in any order of their targets. They are in their array only after `flush`.
class ScatteredTerms {
 public:
  ScatteredTerms(const Monoid& add, Pairs& terms, void* sums) : add_(add), terms_(terms), sums_(sums) {}

  template <class Locate>
  void add(Offset target, bool continues, Offset p, Offset q, const Locate& locate) {
    targets_[terms_.size()] = target;
    continues_[terms_.size()] = continues;
    terms_.push(p, q, locate);
    if (terms_.size() == terms_.capacity()) flush();
  }

  // As cpu::Joiner.
  void flush();
  [[nodiscard]] int size() const { return add_.size(); }
  [[nodiscard]] int block() const { return block_terms_; }
  void operator()(void* sum, const void* later) const;

 private:
  const Monoid& add_;
  Pairs& terms_;
  void* sums_;
  int block_terms_ = add_.block_terms();
  Offset targets_[kMostCalls];
  bool continues_[kMostCalls];
};

}  // namespace rig::detail::dynamic
