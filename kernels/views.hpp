// How kernels see the structure of a matrix or vector.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "kernels/values.hpp"

namespace rig::detail {

/// A stored row or column number. A larger dimension is relabelled to fit (see AxisView).
using Column = std::int32_t;

/// Bit sets are arrays of these. They hold words_for(n) words, and every bit from n on is clear.
using Word = std::uint32_t;
inline constexpr int kWordBits = 32;

/// What the radix sort orders.
using Key = std::uint64_t;

constexpr Offset words_for(Offset bits) { return bits / kWordBits + 1; }
constexpr Offset divide_up(Offset x, Offset y) { return (x + y - 1) / y; }
constexpr Word bit_of(Offset k) { return Word{1} << (k & (kWordBits - 1)); }
constexpr Offset word_of(Offset k) { return k >> 5; }

/// A null set holds everything.
inline bool has_bit(const Word* words, Offset k) { return words == nullptr || (words[word_of(k)] & bit_of(k)) != 0; }

/// Atomic. Returns whether the bit was set before.
inline bool set_bit(Word* words, Offset k) {
  return (std::atomic_ref<Word>(words[word_of(k)]).fetch_or(bit_of(k), std::memory_order_relaxed) & bit_of(k)) != 0;
}

/// Atomic. Returns whether the bit was set before.
inline bool clear_bit(Word* words, Offset k) {
  return (std::atomic_ref<Word>(words[word_of(k)]).fetch_and(~bit_of(k), std::memory_order_relaxed) & bit_of(k)) != 0;
}

/// An atomic maximum.
inline void raise_to(Offset& most, Offset value) {
  const std::atomic_ref<Offset> record(most);
  Offset seen = record.load(std::memory_order_relaxed);
  while (seen < value && !record.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

/// The first k in [begin, end) for which `below(k)` is false, or `end`.
template <class Below>
Offset partition_point(Offset begin, Offset end, Below below) {
  while (begin < end) {
    const Offset middle = begin + ((end - begin) >> 1);
    if (below(middle)) begin = middle + 1;
    else end = middle;
  }
  return begin;
}

template <class T>
Offset lower_bound(const T* sorted, Offset begin, Offset end, T value) {
  return partition_point(begin, end, [&](Offset k) { return sorted[k] < value; });
}

template <class T>
Offset find_sorted(const T* sorted, Offset begin, Offset end, T value) {
  const Offset k = lower_bound(sorted, begin, end, value);
  return k < end && sorted[k] == value ? k : kAbsent;
}

/// The segment that holds `item`, given the count + 1 rising starts of the segments.
inline Offset segment_of(const Offset* starts, Offset count, Offset item) {
  return partition_point(1, count, [&](Offset k) { return starts[k] <= item; }) - 1;
}

/// A bit set that also knows how many bits come before each word. Null holds everything.
struct RanksView {
  const Word* words;
  const Offset* before;

  [[nodiscard]] bool has(Offset k) const { return has_bit(words, k); }
  /// The number of set bits below k.
  [[nodiscard]] Offset rank(Offset k) const {
    return words == nullptr ? k : before[word_of(k)] + std::popcount(words[word_of(k)] & (bit_of(k) - 1));
  }
};

/// One dimension. Stored numbers run from 0 to extent; in a hypersparse dimension, keys gives their true indices.
struct AxisView {
  const Index* keys;
  Index extent;

  [[nodiscard]] Index index_of(Offset stored) const { return keys == nullptr ? stored : keys[stored]; }
  [[nodiscard]] Offset stored_as(Index index) const {
    return keys == nullptr ? index : find_sorted(keys, 0, extent, index);
  }
};

/// A row and a column, stored or true as the context says.
struct Cell {
  Index row;
  Index column;
  friend bool operator==(Cell x, Cell y) { return x.row == y.row && x.column == y.column; }
  friend bool operator<(Cell x, Cell y) { return x.row < y.row || (x.row == y.row && x.column < y.column); }
};

/// Finds the row of a slot in constant time: `heads` marks each row's first slot, `rows` lists the non-empty rows.
struct RowIndexView {
  RanksView heads;
  const Column* rows;
};

/// Slots in row-major order: one per stored column when sparse, one per position when dense.
/// A slot whose bit in `present` is clear is a hole in a bitmap or a zombie in a sparse matrix.
struct StructureView {
  AxisView rows;
  AxisView columns;
  const Offset* offsets;  // Null when dense.
  const Column* indices;
  const Word* present;
  RowIndexView row_index;  // Optional.

  [[nodiscard]] bool dense() const { return offsets == nullptr; }
  [[nodiscard]] bool has(Offset slot) const { return has_bit(present, slot); }
  [[nodiscard]] Offset begin(Offset row) const { return dense() ? row * columns.extent : offsets[row]; }
  [[nodiscard]] Offset end(Offset row) const { return begin(row + 1); }

  [[nodiscard]] Offset row_of(Offset slot) const {
    if (rows.extent == 1) return 0;
    if (dense()) return slot / columns.extent;
    if (row_index.rows != nullptr) return row_index.rows[row_index.heads.rank(slot + 1) - 1];
    return segment_of(offsets, rows.extent, slot);
  }
  [[nodiscard]] Offset column_of(Offset slot, Offset row) const {
    return dense() ? slot - row * columns.extent : indices[slot];
  }
  [[nodiscard]] Offset column_of(Offset slot) const { return dense() ? slot % columns.extent : indices[slot]; }
  [[nodiscard]] Cell stored_cell(Offset slot) const {
    const Offset row = row_of(slot);
    return {row, column_of(slot, row)};
  }
  [[nodiscard]] Cell true_cell(Offset slot) const {
    const Cell cell = stored_cell(slot);
    return {rows.index_of(cell.row), columns.index_of(cell.column)};
  }

  /// The slot of the entry at a stored cell, or kAbsent. Requires sorted rows.
  [[nodiscard]] Offset find(Cell cell) const {
    const Offset slot = dense()
                            ? begin(cell.row) + cell.column
                            : find_sorted(indices, begin(cell.row), end(cell.row), static_cast<Column>(cell.column));
    return slot != kAbsent && has(slot) ? slot : kAbsent;
  }
  [[nodiscard]] Offset find_true(Cell cell) const {
    const Cell stored{rows.stored_as(cell.row), columns.stored_as(cell.column)};
    return stored.row == kAbsent || stored.column == kAbsent ? kAbsent : find(stored);
  }
};

/// A mask on the same axes as what it filters. The zero-initialised view allows everything.
struct MaskView {
  StructureView structure;
  bool exists;
  bool complement;

  [[nodiscard]] bool allows(Cell cell) const { return !exists || (structure.find(cell) != kAbsent) != complement; }
};

}  // namespace rig::detail
