// dot3: sorts the mask's entries into buckets, by the lengths of their two rows.
//
// Mapping   One thread per entry.
// Writes    Each entry's bucket, and the size of each bucket, onto zeros. A bucket's kernel finds its entries by these
//           bytes, so they stay in the mask's order and no lists are built.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::dot3::buckets {

inline Bucket bucket_of(const DotArgs& args, Offset slot) {
  const auto length = [](const StructureView& structure, Offset row) {
    return structure.end(row) - structure.begin(row);
  };
  const Cell cell = args.mask.stored_cell(slot);
  return args.limits.bucket(length(args.left.structure, cell.row), length(args.right.structure, cell.column),
                            length(args.mask, cell.row), args.left.structure.dense(), args.right.structure.dense());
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

}  // namespace rig::detail::dot3::buckets
