// Long sums (kernels/long_sum.hpp) for loops that scatter their terms over many targets. A target's sum is set aside
// each time that it has a block of terms, and at the end the blocks are added in pairs.
#pragma once

#include <cstring>
#include <utility>
#include <vector>

#include "kernels/long_sum.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::cpu {

class ScatteredSums {
 public:
  /// `sums` and `terms` are by target, and need not be initialised. `block` is at most 255.
  ScatteredSums(const ValuesView& sums, TermCount* terms, int block) : sums_(sums), terms_(terms), block_(block) {}

  /// Counts a term, given whether its target has had one. Returns whether to add it to the sum, or else to store it.
  template <class Join>
  bool continues(Offset target, bool begun, Join& join) {
    int terms = begun ? static_cast<int>(terms_[target]) : 0;
    if (terms == block_) {
      join.flush();
      set_aside(target);
      terms = 0;
    }
    terms_[target] = static_cast<TermCount>(terms + 1);
    return terms > 0;
  }

  /// Leaves each target with its whole sum. `join(sum, later)` adds one value onto another.
  template <class Join>
  void finish(Join& join) {
    join.flush();
    block_ = 2;
    while (!targets_.empty()) {
      // The sums in progress follow their targets' blocks, and all of them become the terms of the next pass.
      for (std::size_t k = 0, count = targets_.size(); k < count; ++k) {
        if (std::exchange(terms_[targets_[k]], {}) != TermCount{}) set_aside(targets_[k]);
      }
      const std::vector<std::byte> blocks = std::exchange(blocks_, {});
      const std::byte* next = blocks.data();
      for (const Offset target : std::exchange(targets_, {})) {
        if (continues(target, true, join)) join(sums_.bytes(target), next);
        else std::memcpy(sums_.bytes(target), next, sums_.size);
        next += sums_.size;
      }
    }
  }

 private:
  [[gnu::noinline]] void set_aside(Offset target) {
    const auto* sum = reinterpret_cast<const std::byte*>(sums_.bytes(target));
    targets_.push_back(target);
    blocks_.insert(blocks_.end(), sum, sum + sums_.size);
  }

  ValuesView sums_;
  TermCount* terms_;  // In the sum in progress.
  int block_;
  std::vector<Offset> targets_;  // Of the blocks that were set aside, in order.
  std::vector<std::byte> blocks_;
};

/// A monoid as the loops that scatter see it. Run-time operators have a class with the same members.
template <class Add>
struct Joiner {
  using T = typename Add::Value;
  const Add& add;

  /// Adds the terms that were held back. Here none is.
  static constexpr void flush() {}
  static constexpr int size() { return sizeof(T); }
  /// 0 if sums need no blocks.
  static constexpr int block() { return kBlockTerms<Add>; }
  void operator()(void* sum, const void* later) const {
    T aligned = *static_cast<T*>(sum);
    std::memcpy(static_cast<void*>(&aligned), later, sizeof(T));
    *static_cast<T*>(sum) = add(*static_cast<T*>(sum), aligned);
  }
};

}  // namespace rig::detail::cpu
