// A file's entries in the order of a matrix, sorted on all cores in little more memory than they take.
#pragma once

#include <cstring>

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// Entries at one position keep the order of the file.
struct SortedEntries {
  int shift = 0;  // A key is the row above this many bits of column.
  Bytes keys;
  Bytes values;
  std::size_t value_size = 0;  // Zero without values.
  // Where each bucket begins, and how many positions come before it; then the totals. No position lies in two buckets.
  std::vector<Offset> starts;
  std::vector<Offset> positions;

  [[nodiscard]] Offset buckets() const { return std::ssize(starts) - 1; }
  [[nodiscard]] Offset duplicates() const { return starts.back() - positions.back(); }
};

/// The rows and columns are below these bounds, which are below 2^31. The keys take over the pages of `spare`.
SortedEntries sort_entries(Entries entries, Index rows, Index columns, Bytes spare);

/// memcpy, without its call for the usual sizes.
inline void copy_value(void* to, const void* from, std::size_t size) {
  if (size == 4) std::memcpy(to, from, 4);
  else if (size == 8) std::memcpy(to, from, 8);
  else if (size != 0) std::memcpy(to, from, size);
}

}  // namespace rig::detail::io
