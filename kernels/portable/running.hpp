// Running sums that start again at marked items, a chunk at a time. The chunks' own sums are scanned in the same way,
// so the tree is fixed and the same on every device.
#pragma once

#include <algorithm>

#include "kernels/views.hpp"
#include "semirings/monoid.hpp"

namespace rig::detail {

inline constexpr int kScanChunk = 8;

struct ScanArgs {
  ValuesView values;
  const Word* heads;  // The first item is one.
  Offset count;
  bool by_chunk;     // Whether `out` takes only the sum that is open at the end of each chunk.
  const void* open;  // If not, and there are several chunks: the running sums of those.
  void* out;
};

namespace running {

/// Returns whether the chunk has a head.
template <class Add>
bool add_up(Offset chunk, const Add& add, const ScanArgs& args) {
  using T = typename Add::Value;
  const Offset first = chunk * kScanChunk;
  const Word heads = args.heads[word_of(first)] >> first % kWordBits & (bit_of(kScanChunk) - 1);
  Sum<T> sum{};
  if (!args.by_chunk && chunk > 0) sum = {static_cast<const T*>(args.open)[chunk - 1], true};
  for (int k = 0; k < std::min<Offset>(kScanChunk, args.count - first); ++k) {
    if (has_bit(&heads, k)) sum.exists = false;
    sum.include(add, load<T>(args.values, first + k));
    if (!args.by_chunk) static_cast<T*>(args.out)[first + k] = sum.value;
  }
  if (args.by_chunk) static_cast<T*>(args.out)[chunk] = sum.value;
  return heads != 0;
}

}  // namespace running
}  // namespace rig::detail
