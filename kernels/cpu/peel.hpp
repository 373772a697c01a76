// peel on the CPU, as one item.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/product_args.hpp"

namespace rig::detail::cpu {

struct PeelArgs {
  OperandView out;  // A, sparse.
  Word* waiting;    // By vertex, as are the values. At first they are the start.
  void* values;
};

/// lowered(value, level, slot, source, target) is the target's value once that edge's term is added.
template <class T, class Lowered>
void peel_levels(const PeelArgs& args, const Lowered& lowered) {
  const StructureView& A = args.out.structure;
  T* const values = static_cast<T*>(args.values);
  std::vector<Column> left;
  for (Column vertex = 0; vertex < A.rows.extent; ++vertex) {
    if (has_bit(args.waiting, vertex)) left.push_back(vertex);
  }
  std::vector<Column> taken;
  while (!left.empty()) {
    const T level = values[*std::ranges::min_element(left, {}, [&](Column vertex) { return values[vertex]; })];
    const auto take_if_due = [&](Column vertex) {
      if (values[vertex] > level) return;
      values[vertex] = level;
      args.waiting[word_of(vertex)] &= ~bit_of(vertex);
      taken.push_back(vertex);
    };
    std::ranges::for_each(left, take_if_due);
    while (!taken.empty()) {
      const Column source = taken.back();
      taken.pop_back();
      for (Offset slot = A.begin(source); slot < A.end(source); ++slot) {
        const Column target = A.indices[slot];
        if (!has_bit(args.waiting, target)) continue;
        values[target] = lowered(values[target], level, slot, source, target);
        take_if_due(target);
      }
    }
    std::erase_if(left, [&](Column vertex) { return !has_bit(args.waiting, vertex); });
  }
}

template <class Semiring>
void peel(Offset /*item*/, const Semiring& semiring, const PeelArgs& args) {
  using T = typename Semiring::Result;
  const AxisView& axis = args.out.structure.rows;
  peel_levels<T>(args, [&](T value, T level, Offset slot, Column source, Column target) {
    return semiring.add(value, semiring.term(load<typename Semiring::Left>(args.out.values, slot),
                                             cast<typename Semiring::Right>(level),
                                             position_of<Semiring>(axis, axis, {}, {target, source, 0})));
  });
}

}  // namespace rig::detail::cpu
