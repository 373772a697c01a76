// The rows that have slots in one tile of kernels/tiles.hpp, as the tile's block sees them.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/tiles.hpp"

namespace rig::detail::spmv {

/// Rows are counted from the first that the tile owns, and slots from its first. `Start` is the type of the array that
/// says where rows begin: the matrix's offsets, or a plan's narrow ones.
template <class Start>
struct TileRows {
  Column first;
  int count;
  const Offset* offsets;  // From the first row on, as are `starts`.
  const Start* starts;
  Offset first_slot;
  int size;
  bool crowded;

  [[nodiscard]] int start(int row) const {
    return static_cast<int>(std::is_same_v<Start, Offset> ? starts[row] - first_slot : starts[row]);
  }
  /// For row -1, that of the lead.
  [[nodiscard]] int end(int row) const { return row + 1 < count ? start(row + 1) : size; }

  [[nodiscard]] int row_at(int slot) const {
    return static_cast<int>(partition_point(0, count, [&](Offset row) { return offsets[row] <= first_slot + slot; }) -
                            1);
  }

  /// For the whole block. Sets the bit of each slot at which a row begins.
  void mark_heads(Word* heads) const {
    const auto mark = [&](Word slot) { atomic_or(heads + slot / kWordBits, Word{1} << slot % kWordBits); };
    if (crowded) {
      for_each([&](int /*row*/, int begin, int /*end*/) { return mark(begin), false; });
      return;
    }
    constexpr int kAtOnce = 4;
    const auto step = static_cast<Word>(block_size());
    for (Word row = thread_index(); row < static_cast<Word>(count); row += kAtOnce * step) {
      int begins[kAtOnce];
      RIG_UNROLL
      for (int k = 0; k < kAtOnce; ++k)
        begins[k] = row + k * step < static_cast<Word>(count) ? start(row + k * step) : size;
      RIG_UNROLL
      for (const int begin : begins) {
        if (begin < size) mark(begin);
      }
    }
  }

  /// For the whole block. Calls body(row, begin, end) once for each row that it owns or, if it is crowded, for those
  /// that have slots. The rows for which that returns true are added to `marks`, unless it is null.
  template <class Body>
  void for_each(const Body& body, Word* marks = nullptr) const {
    const auto shift = static_cast<Word>(first & (kWordBits - 1));  // A warp's rows share a word of the marks.
    const Word places = crowded ? size : count + shift;
    RIG_ROLLED
    for (Word place = thread_index(); place - lane() < places; place += block_size()) {
      auto row = static_cast<int>(place - shift);
      if (crowded) {
        row = place < places ? row_at(static_cast<int>(place)) : -1;
        if (row >= 0 && start(row) != static_cast<int>(place)) row = -1;
      }
      const bool marked = static_cast<Word>(row) < static_cast<Word>(count) && body(row, start(row), end(row));
      if (marks == nullptr) continue;
      if (crowded) {
        if (marked) set_bit(marks, first + row);
      } else if (const Word word = ballot(marked); lane() == 0 && word != 0) {
        atomic_or(marks + word_of(first + row), word);
      }
    }
  }
};

}  // namespace rig::detail::spmv
