// From undirected edges to the keys of a band of rows. Item 2k is edge k as it is listed, and item 2k + 1 its reverse.
#pragma once

#include "kernels/portable/tuples.hpp"

namespace rig::detail::edges {

inline bool in_band(Offset item, const Column* ends, Column first_row, Column end_row) {
  const Column row = ends[item];
  return row >= first_row && row < end_row && row != ends[item ^ 1];
}

inline void key_in_band(Offset item, const Column* ends, RanksView kept, Column first_row, int shift, Key* keys) {
  if (kept.has(item)) keys[kept.rank(item)] = tuples::pack(ends[item] - first_row, ends[item ^ 1], shift);
}

/// `before` entries lie in earlier bands.
inline void offset_in_band(Offset row, const Key* keys, Offset count, int shift, RanksView firsts, Offset before,
                           Offset* offsets) {
  tuples::offset_of_row(row, keys, count, shift, firsts, offsets);
  offsets[row] += before;
}

}  // namespace rig::detail::edges
