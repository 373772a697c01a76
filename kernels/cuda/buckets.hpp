// dot3: sorts the mask's entries into buckets, by the lengths of their two rows.
//
// Mapping   One thread per entry.
// Writes    Each entry's bucket, and the size of each bucket, onto zeros. A bucket's kernel finds its entries by these
//           bytes, so they stay in the mask's order and no lists are built.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/products.hpp"

namespace rig::detail::buckets {

/// Streaming a row past a staged one is so much cheaper than merging that it beats bisection for this much longer.
inline constexpr Offset kStagedPatience = 4;

inline Bucket bucket_of(const DotArgs& args, Offset slot) {
  const BucketLimits& limits = args.limits;
  const auto length = [](const StructureView& structure, Offset row) {
    return structure.end(row) - structure.begin(row);
  };
  const Cell cell = args.mask.stored_cell(slot);
  const Offset left = length(args.left.structure, cell.row);
  const Offset right = length(args.right.structure, cell.column);
  if (left == 0 || right == 0) return Bucket::empty;
  if (args.right.structure.dense()) return Bucket::dense_right;
  if (args.left.structure.dense()) return Bucket::dense_left;

  // Staging reads the left row once for each block of partners, and then every right row in full.
  const Offset partners = length(args.mask, cell.row);
  const bool shared = partners >= limits.staged_partners && left >= limits.staged_length;
  if (shared && right <= kStagedPatience * limits.lopsided_ratio * left &&
      left <= std::min<Offset>(partners, kStagedEntries) * right) {
    return Bucket::staged;
  }
  if (left + right <= limits.short_total) return Bucket::short_pair;
  return std::max(left, right) >= limits.lopsided_ratio * std::min(left, right) ? Bucket::lopsided : Bucket::long_pair;
}

inline void classify(const DotArgs& args, Offset* sizes) {
  Census census;
  for (Offset slot = thread_in_grid(); slot - lane() < args.slots; slot += grid_size()) {
    int bucket = kBucketCount;
    if (slot < args.slots) bucket = static_cast<int>(args.buckets[slot] = bucket_of(args, slot));
    census.count(bucket, kBucketCount);
  }
  census.add_to(sizes);
}

}  // namespace rig::detail::buckets
