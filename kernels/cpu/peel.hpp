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

template <class Semiring>
void peel(Offset /*item*/, const Semiring& semiring, const PeelArgs& args) {
  using T = typename Semiring::Result;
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
        values[target] =
            semiring.add(values[target], semiring.term(load<typename Semiring::Left>(args.out.values, slot),
                                                       cast<typename Semiring::Right>(level),
                                                       position_of<Semiring>(A.rows, A.rows, {}, {target, source, 0})));
        take_if_due(target);
      }
    }
    std::erase_if(left, [&](Column vertex) { return !has_bit(args.waiting, vertex); });
  }
}

}  // namespace rig::detail::cpu
