// The hash table of SpGEMM's symbolic phase.
#pragma once

#include <algorithm>

#include "kernels/cuda/spgemm/row_products.hpp"

namespace rig::detail {

/// The columns of one row, in as much of a table in shared memory as keeps it sparse.
class ColumnSet {
 public:
  /// The logarithm of the slots that a row uses.
  static int bits_for(const SymbolicArgs& args, Offset row) {
    const bool counted = args.indices != nullptr && !args.mask.exists;
    const int most =
        counted ? static_cast<int>(args.offsets[row + 1] - args.offsets[row]) : args.products[row - args.first_row];
    const int slots = (counted ? 4 : 8) * most;
    return kWordBits - std::countl_zero(static_cast<Word>(std::min(slots, args.table) - 1));
  }

  /// The caller puts a barrier after it.
  ColumnSet(Column* table, int bits, Team team) : table_(table), bits_(bits) {
    RIG_ROLLED
    for (int k = team.member * kWarpSize + lane(); 4 * k < 1 << bits_; k += team.size * kWarpSize)
      reinterpret_cast<Quad*>(table)[k] = free_slots();
  }

  /// For the whole warp, which stays together while any lane probes. Returns whether the column is new.
  [[nodiscard]] bool insert(Column column) const {
    Word slot = static_cast<Word>(column) * 0x9e3779b1U >> (kWordBits - bits_);
    const auto claim = [&] { return atomic_compare_and_swap(table_ + slot, kNoColumn, column); };
    Column held = column == kNoColumn ? column : claim();
    const auto occupied = [&] { return held != kNoColumn && held != column; };
    RIG_ROLLED
    for (Word step = 1; ballot(occupied()) != 0; ++step) {  // Growing steps reach every slot, and form no clusters.
      slot = (slot + step) & (bit_of(bits_) - 1);
      if (occupied()) held = claim();
    }
    return held != column;
  }

  /// For one warp, between barriers. Afterwards the set can only be gathered.
  void erase_forbidden(const MaskView& mask, Offset row) const {
    RIG_ROLLED
    for (int k = lane(); k < 1 << bits_; k += kWarpSize) {
      if (table_[k] != kNoColumn && !mask.allows({row, table_[k]})) table_[k] = kNoColumn;
    }
  }

  /// For one warp, after a barrier. Moves the columns to the front, and returns their number.
  [[nodiscard]] int gather() const {
    int length = 0;
    RIG_ROLLED
    for (int first = 0; first < 1 << bits_; first += 4 * kWarpSize) {
      Quad quad = free_slots();
      if (first + 4 * lane() < 1 << bits_) quad = reinterpret_cast<const Quad*>(table_ + first)[lane()];
      warp_sync();
      RIG_UNROLL
      for (const Word column : quad.words) {
        const Word having = ballot(column != kNoColumn);
        if (column != kNoColumn) table_[length + std::popcount(having & lanes_below())] = static_cast<Column>(column);
        length += std::popcount(having);
      }
    }
    return length;
  }

 private:
  static Quad free_slots() {
    constexpr Word kFree = kNoColumn;
    return {{kFree, kFree, kFree, kFree}};
  }

  Column* table_;
  int bits_;
};

}  // namespace rig::detail
