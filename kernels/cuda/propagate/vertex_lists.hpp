// The lists of vertices that propagate's rounds hand to each other. Every function is for a whole warp.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/propagate_args.hpp"

namespace rig::detail {

class RoundLists {
 public:
  RoundLists(const PropagateArgs& args, int round) : args_(args), round_(round) {}

  [[nodiscard]] RoundTally& tally() const { return args_.state->tallies[round_ % 3]; }
  [[nodiscard]] Column* small() const { return args_.small + round_ % 2 * args_.items; }
  [[nodiscard]] Column* changed() const { return args_.changed + round_ % 2 * args_.items; }
  [[nodiscard]] Piece* pieces() const { return args_.pieces + round_ % 2 * args_.piece_capacity; }

  static Offset count_in(Key small) { return static_cast<Offset>(small & ((Key{1} << kCountBits) - 1)); }
  static Offset edges_in(Key small) { return static_cast<Offset>(small >> kCountBits); }

  /// Lists a vertex to send from. Returns its edges as the tally counts them, a hub's in whole pieces.
  Offset add_sender(bool wanted, Column vertex) const {  // NOLINT(modernize-use-nodiscard)
    if (ballot(wanted) == 0) return 0;
    const Offset* offsets = args_.out.structure.offsets + args_.row_of(wanted ? vertex : 0);
    const int degree = wanted ? static_cast<int>(offsets[1] - offsets[0]) : 0;
    const bool hub = degree > kPieceEdges;
    const bool is_small = wanted && !hub;
    // One prefix sum for both: the count in the low bits, the edges above.
    const Prefix<Word> sums = warp_prefix<Word>(is_small ? static_cast<Word>(degree) << 8 | 1U : 0);
    const Key added = Key{sums.total >> 8} << kCountBits | (sums.total & 0xffU);
    const Offset first = lane() == 0 && added != 0 ? count_in(atomic_add(&tally().small, added)) : 0;
    const Offset place = shuffle(static_cast<Column>(first), 0) + Offset{sums.before & 0xffU};
    if (is_small) small()[place] = vertex;
    if (ballot(hub) == 0) return degree;

    const int count = hub ? (degree - 1) / kPieceEdges + 1 : 0;
    const Prefix<int> counts = warp_prefix(count);
    Piece* out =
        pieces() + shuffle(lane() == 0 ? atomic_add<Offset>(&tally().pieces, counts.total) : 0, 0) + counts.before;
    for (int number = 0; number < count; ++number) out[number] = {vertex, number};
    return hub ? Offset{count} * kPieceEdges : degree;
  }

  /// For the whole grid. Calls send(source, first slot, end, stride) so that each edge of a listed vertex is one
  /// lane's: a team of lanes takes each small vertex, and a warp each piece.
  template <class Send>
  void for_each_sender(const RoundTally& listed, const Send& send) const {
    const Offset count = count_in(listed.small);
    const Offset edges = edges_in(listed.small);
    const Offset piece_count = listed.pieces;
    int team_bits = 0;
    while (1 << team_bits < kPieceEdges && (count << team_bits < edges || count << (team_bits + 1) <= grid_size() / 4))
      ++team_bits;
    // Neighbouring warps lie in different blocks, so that a small round is spread over all multiprocessors.
    const Offset warp = thread_index() / kWarpSize * block_count() + block_index();
    for (Offset item = warp * kWarpSize + lane(); (item - lane()) >> team_bits < count; item += grid_size()) {
      const bool is_listed = item >> team_bits < count;
      const Column source = is_listed ? small()[item >> team_bits] : 0;
      const Offset* offsets = args_.out.structure.offsets + args_.row_of(source);
      send(source, offsets[0] + (item & (bit_of(team_bits) - 1)), is_listed ? offsets[1] : 0, 1 << team_bits);
    }
    for (Offset k = warp; k < piece_count; k += grid_size() / kWarpSize) {
      const Piece piece = pieces()[k];
      const Offset* offsets = args_.out.structure.offsets + args_.row_of(piece.vertex);
      const Offset begin = offsets[0] + Offset{piece.number} * kPieceEdges;
      send(piece.vertex, begin + lane(), std::min(begin + kPieceEdges, offsets[1]), kWarpSize);
    }
  }

  void add_changed(bool wanted, Column vertex) const {
    const Offset place = reserve_place(wanted, &tally().changed);
    if (wanted) changed()[place] = vertex;
  }

  /// Raises a key of the tally. Takes a key_of, or 0.
  static void note_key(Key* noted, Key key) {
    if (ballot(key != 0) == 0) return;
    for (int width = 1; width < kWarpSize; width *= 2) {
      const Key other = shuffle(key, lane() ^ width);
      key = other > key ? other : key;
    }
    if (lane() == 0) atomic_max(noted, key);
  }

  /// A key that rises as the priority falls. It is its own inverse on the bits.
  static Key key_of(double priority) { return flip(std::bit_cast<Key>(priority)); }
  static double priority_of(Key key) { return std::bit_cast<double>(flip(key)); }
  static double lowest_in(const RoundTally& tally) { return priority_of(std::max(tally.lowest, tally.shelved)); }

 private:
  static constexpr int kCountBits = 31;
  static Key flip(Key bits) { return bits >> 63 == 0 ? bits ^ (~Key{0} >> 1) : bits; }

  const PropagateArgs& args_;
  int round_;
};

}  // namespace rig::detail
