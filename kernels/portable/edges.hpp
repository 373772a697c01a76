// From undirected edges to the keys of a band of rows. Item 2k is edge k as it is listed, and item 2k + 1 its reverse.
#pragma once

#include "kernels/partition.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail::edges {

/// The same rows of each owner's range.
struct Band {
  Partition owners;
  Range rows;
  int shift;

  [[nodiscard]] Index within_owner(Index row) const {
    return owners.ranks == 1 ? row : row - owners.first(owners.owner(row));
  }
};

inline bool in_band(Offset item, const Column* ends, Band band) {
  return band.rows.contains(band.within_owner(ends[item])) && ends[item] != ends[item ^ 1];
}

/// `rows` is optional, and gets the true ones.
inline void key_in_band(Offset item, const Column* ends, RanksView kept, Band band, Key* keys, Index* rows) {
  if (!kept.has(item)) return;
  const Offset place = kept.rank(item);
  keys[place] = tuples::pack(band.within_owner(ends[item]) - band.rows.first, ends[item ^ 1], band.shift);
  if (rows != nullptr) rows[place] = ends[item];
}

/// `before` entries lie in earlier bands.
inline void offset_in_band(Offset row, const Key* keys, Offset count, int shift, RanksView firsts, Offset before,
                           Offset* offsets) {
  tuples::offset_of_row(row, keys, count, shift, firsts, offsets);
  offsets[row] += before;
}

}  // namespace rig::detail::edges
