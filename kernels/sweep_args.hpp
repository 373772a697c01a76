// The arguments of sweep, and what a round of it does for one entry.
#pragma once

#include <limits>

#include "kernels/product_args.hpp"

namespace rig::detail {

/// The turn of a position that has none, which is before no other.
inline constexpr std::int32_t kNoTurn = std::numeric_limits<std::int32_t>::max();

inline constexpr int kSweepThreads = 256;

/// An item is a position of the dense result: a search times the vertices, plus a vertex.
struct SweepArgs {
  OperandView in;             // The transpose of A, sparse.
  const std::int32_t* turns;  // By item, as are the next two.
  void* values;
  bool* present;
  const Key* items;  // Those of this round, in the low half of each key.
  Offset count;
  int lanes;         // For each item on a GPU: a power of two up to 32.
  Offset hub_edges;  // There a longer row is a whole block's.
  bool has_hubs;
};

/// An item, and the edges into its vertex.
struct SweptItem {
  Word item;
  Word vertex;
  std::int32_t turn;
  int length;
  Offset begin;

  static SweptItem of(const SweepArgs& args, Offset k) {
    const auto item = static_cast<Word>(args.items[k]);
    const Word vertex = item % static_cast<Word>(args.in.structure.rows.extent);
    const Offset begin = args.in.structure.offsets[vertex];
    return {item, vertex, args.turns[item], static_cast<int>(args.in.structure.offsets[vertex + 1] - begin), begin};
  }

  [[nodiscard]] Word item_of(Column source) const { return item - vertex + source; }

  template <class Semiring>
  [[nodiscard]] typename Semiring::Result term(const Semiring& semiring, const SweepArgs& args,
                                               const typename Semiring::Left& edge, Column source) const {
    const AxisView& axis = args.in.structure.rows;
    const auto sent =
        cast<typename Semiring::Right>(static_cast<const typename Semiring::Result*>(args.values)[item_of(source)]);
    return semiring.term(edge, sent, position_of<Semiring>(axis, axis, {}, {vertex, source, 0}));
  }

  template <class Add>
  void finish(const Add& add, const SweepArgs& args, Sum<typename Add::Value> sum) const {
    if (!sum.exists) return;
    auto& value = static_cast<typename Add::Value*>(args.values)[item];
    value = args.present[item] ? add(value, sum.value) : sum.value;
    args.present[item] = true;
  }
};

/// The CPU's loop.
template <class Semiring>
void sweep_item(Offset k, const Semiring& semiring, const SweepArgs& args) {
  const SweptItem target = SweptItem::of(args, k);
  Sum<typename Semiring::Result> sum{};
  for (Offset slot = target.begin; slot < target.begin + target.length; ++slot) {
    const Column source = args.in.structure.indices[slot];
    if (args.turns[target.item_of(source)] < target.turn && args.present[target.item_of(source)])
      sum.include(semiring.add,
                  target.term(semiring, args, load<typename Semiring::Left>(args.in.values, slot), source));
  }
  target.finish(semiring.add, args, sum);
}

}  // namespace rig::detail
