// The CPU's ways to unite and to compact sparse structures. The portable bodies take each entry on its own, as a GPU
// must. These go through the entries in order, which on the CPU is 2 to 4 times as fast.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "kernels/views.hpp"

namespace rig::detail::cpu {

/// Calls body(size), with a constant for the sizes of built-in types, so that a memcpy of it becomes a move.
template <class Body>
void with_size(int size, const Body& body) {
  switch (size) {
    case 1: return body(std::integral_constant<int, 1>{});
    case 2: return body(std::integral_constant<int, 2>{});
    case 4: return body(std::integral_constant<int, 4>{});
    case 8: return body(std::integral_constant<int, 8>{});
    case 16: return body(std::integral_constant<int, 16>{});
    default: return body(size);
  }
}

/// Which rows have an entry of their union: 1 for the left, 2 for the right, or both bits. It is no plain byte, since a
/// store to one of those could change any variable of a loop.
enum class Origin : std::uint8_t { left = 1, right = 2 };

/// Lists the origins for the union of two sorted rows, and returns its length. No branch turns on a comparison of
/// columns, which could not be predicted.
inline Offset merge_rows(const StructureView& left, const StructureView& right, Offset row, Origin* origins) {
  const Column* x = left.indices + left.offsets[row];
  const Column* y = right.indices + right.offsets[row];
  const Column* x_end = left.indices + left.offsets[row + 1];
  const Column* y_end = right.indices + right.offsets[row + 1];
  Origin* next = origins;
  while (x < x_end && y < y_end) {
    const Offset in_left = *x <= *y;
    const Offset in_right = *y <= *x;
    *next++ = static_cast<Origin>(in_left + 2 * in_right);
    x += in_left;
    y += in_right;
  }
  const Offset rest = (x_end - x) + (y_end - y);
  return std::fill_n(next, rest, x < x_end ? Origin::left : Origin::right) - origins;
}

/// Follows `count` origins from the start of a row on. Each gives a column, and its slot or kAbsent in each structure,
/// neither of which is empty.
inline void list_union(const StructureView& left, const StructureView& right, Offset row, const Origin* origins,
                       Offset count, Column* columns, Offset* left_slots, Offset* right_slots) {
  static_assert(kAbsent == -1);
  const Column* x = left.indices;
  const Column* y = right.indices;
  for (Offset k = 0, p = left.offsets[row], q = right.offsets[row]; k < count; ++k) {
    const Offset in_left = static_cast<Offset>(origins[k]) & 1;
    const Offset in_right = static_cast<Offset>(origins[k]) >> 1;
    const auto from_left = static_cast<Column>(-in_left);
    columns[k] = (x[p & -in_left] & from_left) | (y[q & -in_right] & ~from_left);
    left_slots[k] = p | (in_left - 1);
    right_slots[k] = q | (in_right - 1);
    p += in_left;
    q += in_right;
  }
}

/// Does the work of layout::compact_slot for a sparse structure, from `begin`, a multiple of the word size, to `end`.
inline void compact_slots(Offset begin, Offset end, const Column* from, RanksView kept, ValuesView values,
                          Column* indices, ValuesView out) {
  with_size(out.data == nullptr ? 0 : out.size, [=](auto size) {
    Offset to = kept.rank(begin);
    for (Offset first = begin; first < end; first += kWordBits) {
      for (Word rest = kept.words[word_of(first)]; rest != 0; rest &= rest - 1, ++to) {
        const Offset slot = first + std::countr_zero(rest);
        indices[to] = from[slot];
        if (size > 0)
          std::memcpy(static_cast<char*>(out.data) + to * size, static_cast<const char*>(values.data) + slot * size,
                      size);
      }
    }
  });
}

}  // namespace rig::detail::cpu
