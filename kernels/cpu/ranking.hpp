// The first few entries of each row in an order, on the CPU.
#pragma once

#include <algorithm>

#include "kernels/ranking_args.hpp"

namespace rig::detail::cpu {

/// The chosen slots are a heap, with the last in the order on top.
template <class Op>
void choose_best(Offset segment, const Op& op, const RankingArgs& args) {
  const Ranking<Op> order{op, args.values};
  const auto precedes = [&](Offset x, Offset y) { return order.precedes(x, y); };
  Offset* const heap = args.chosen + args.places[segment];
  Offset* const end = args.chosen + args.places[segment + 1];
  Offset item = args.starts[segment];
  std::generate(heap, end, [&] { return args.slot(item++); });
  if (item == args.starts[segment + 1]) return;
  std::make_heap(heap, end, precedes);
  for (; item < args.starts[segment + 1]; ++item) {
    if (!precedes(args.slot(item), *heap)) continue;
    std::pop_heap(heap, end, precedes);
    end[-1] = args.slot(item);
    std::push_heap(heap, end, precedes);
  }
  std::sort(heap, end);
}

}  // namespace rig::detail::cpu
