// The first few entries of each row in an order, on the CPU.
#pragma once

#include <algorithm>

#include "kernels/ranking_args.hpp"

namespace rig::detail::cpu {

/// The chosen slots are a heap, with the last in the order on top.
template <class Precedes>
void choose_first(Offset row, const RankingArgs& args, const Precedes& precedes) {
  Offset* const heap = args.chosen + args.places[row];
  Offset* const end = args.chosen + args.places[row + 1];
  Offset slot = args.matrix.begin(row);
  std::generate(heap, end, [&] { return slot++; });
  if (slot == args.matrix.end(row) && args.k != kAllInOrder) return;
  std::make_heap(heap, end, precedes);
  for (; slot < args.matrix.end(row); ++slot) {
    if (!precedes(slot, *heap)) continue;
    std::pop_heap(heap, end, precedes);
    end[-1] = slot;
    std::push_heap(heap, end, precedes);
  }
  if (args.k == kAllInOrder) std::sort_heap(heap, end, precedes);
  else std::sort(heap, end);
}

template <class Op>
void choose_best(Offset row, const Op& op, const RankingArgs& args) {
  const Ranking<Op> order{op, args.values};
  choose_first(row, args, [&](Offset x, Offset y) { return order.precedes(x, y); });
}

}  // namespace rig::detail::cpu
