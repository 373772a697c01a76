// The values of a stripe of C = A B, for an A of few rows. A and B are the stored types.
//
// The slots of B's columns are cut into equal tiles, so a hub is shared by many warps. Lane r of each has row r of the
// stripe. Every output has one writer, so any monoid works.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/portable/stripes.hpp"

namespace rig::detail::wide::sums {

using stripes::kCarries;
using stripes::SumArgs;

/// A carry is a tile's part of its first column, or of its last. Where those are the same, the second is empty.
inline Column column_of_carry(const SumArgs& args, Offset carry) {
  const Offset begin = carry / kCarries * args.tile_slots;
  const Offset slot = carry % kCarries == 0 ? begin : std::min(begin + args.tile_slots, args.slots) - 1;
  return static_cast<Column>(args.right.structure.row_of(slot));
}

template <class T>
Sum<T>& own_carry(const SumArgs& args, Offset carry) {
  return static_cast<Sum<T>*>(args.carries)[carry * kWarpSize + lane()];
}

template <class T>
void store_sum(const SumArgs& args, Column column, const Sum<T>& sum) {
  const Offset position = (args.first_row + lane()) * args.right.structure.rows.extent + column;
  if (sum.exists) static_cast<T*>(args.values)[args.places.rank(position)] = sum.value;
}

/// An entry B(inner, column), and what it meets in the stripe.
template <class Right>
struct Entry {
  Column inner;
  Column column;
  Word having;   // The rows that have A(row, inner)...
  Word wanting;  // ...and those of them that need this term.
  Offset first;  // Where A's values in that column begin.
  Right value;
};

template <class Right, class B>
Entry<Right> load_entry(const SumArgs& args, Offset slot) {
  Entry<Right> entry{};
  entry.inner = load_once(args.right.structure.indices + slot);
  entry.column = static_cast<Column>(args.right.structure.row_of(slot));
  const Word wanted = args.wanted[entry.column];
  entry.having = wanted != 0 ? args.left.words[entry.inner] : 0;
  entry.wanting = entry.having & wanted;
  if (entry.wanting == 0) return entry;
  entry.first = args.left.before[entry.inner];
  entry.value = fetch<Right, B>(args.right.values, slot);
  return entry;
}

/// One lane's way through its tile.
template <class Semiring, class A>
class Tile {
 public:
  using Result = typename Semiring::Result;
  using OwnEntry = Entry<typename Semiring::Right>;

  Tile(const Semiring& semiring, const SumArgs& args, Offset tile)
      : semiring_(semiring),
        args_(args),
        carry_(tile * kCarries),
        first_(column_of_carry(args, carry_)),
        last_(column_of_carry(args, carry_ + 1)),
        open_(first_) {
    own_carry<Result>(args, carry_ + 1) = sum_;
  }

  /// For the whole warp: adds the terms of each lane's entry, in the order of the lanes.
  void add_terms(const OwnEntry& own) {
    for (Word pending = ballot(is_needed(own)); pending != 0;) {
      add_terms_of(std::countr_zero(pending), own);
      pending &= pending - 1;
      if constexpr (kStop != Stop::never) pending &= ballot(is_needed(own));
    }
  }

  void close_column() {
    if (open_ == first_ || open_ == last_) own_carry<Result>(args_, open_ == first_ ? carry_ : carry_ + 1) = sum_;
    else store_sum(args_, open_, sum_);
    sum_.exists = false;
  }

 private:
  static constexpr Stop kStop = Semiring::Add::stop;

  /// For the whole warp: the terms of the entry that lane `source` has.
  void add_terms_of(int source, const OwnEntry& own) {
    const Column column = shuffle(own.column, source);
    if (column != open_) close_column();
    open_ = column;
    const Word wanting = shuffle(own.wanting, source);
    const Offset from = shuffle(own.first, source) + std::popcount(shuffle(own.having, source) & lanes_below());
    const auto b = shuffle(own.value, source);
    const Column inner = Semiring::positional ? shuffle(own.inner, source) : 0;
    if ((wanting & bit_of(lane())) == 0) return;
    const auto a = fetch<typename Semiring::Left, A>(args_.left_values, from);
    sum_.include(semiring_.add, semiring_.term(a, b, position(inner)));
  }

  /// For the whole warp.
  [[nodiscard]] bool is_needed(const OwnEntry& entry) const {
    const Word finished = kStop == Stop::never ? 0 : ballot(sum_.finished(semiring_.add));
    return (entry.wanting & ~(entry.column == open_ ? finished : 0)) != 0;
  }

  [[nodiscard]] Position position(Column inner) const {
    const StructureView& right = args_.right.structure;
    return position_of<Semiring>(args_.rows, right.columns, right.rows, {args_.first_row + lane(), inner, open_});
  }

  const Semiring& semiring_;
  const SumArgs& args_;
  Offset carry_;
  Column first_;
  Column last_;
  Column open_;
  Sum<Result> sum_{};
};

// tiles
//
// Mapping   A warp for each tile. Its lanes load 32 entries of B, and then take together those that some row needs.
// Writes    The sums of the columns that lie strictly inside the tile, and both its carries.
// Cost      A look-up for each entry of B, and a step of the warp for each that has a term.
// Repeats   Bit for bit: terms are added by rising inner index.
template <class Semiring, class A, class B>
void tiles(const Semiring& semiring, const SumArgs& args) {
  using Right = typename Semiring::Right;
  const Offset number = thread_in_grid() / kWarpSize;
  const Offset begin = number * args.tile_slots;
  const Offset end = std::min(begin + args.tile_slots, args.slots);
  if (begin >= end) return;
  Tile<Semiring, A> tile(semiring, args, number);
  for (Offset slot = begin + lane(); slot - lane() < end; slot += kWarpSize)
    tile.add_terms(slot < end ? load_entry<Right, B>(args, slot) : Entry<Right>{});
  tile.close_column();
}

// carries: finishes the columns that `tiles` left over.
//
// Mapping   A warp for each carry. The first of a column adds the others.
// Repeats   Bit for bit.
template <class Semiring>
void carries(const Semiring& semiring, const SumArgs& args) {
  using Result = typename Semiring::Result;
  const Offset carry = thread_in_grid() / kWarpSize;
  const Offset own_tile = carry / kCarries;
  if (own_tile * args.tile_slots >= args.slots) return;
  const Column column = column_of_carry(args, carry);
  if (args.wanted[column] == 0 || (carry > 0 && column_of_carry(args, carry - 1) == column)) return;
  Sum<Result> sum = own_carry<Result>(args, carry);
  for (Offset tile = own_tile + 1, end = args.right.structure.end(column); tile * args.tile_slots < end; ++tile)
    sum.include(semiring.add, Sum<Result>(own_carry<Result>(args, tile * kCarries)));
  store_sum(args, column, sum);
}

}  // namespace rig::detail::wide::sums
