// Sorts a short list of integers, by a warp or by a block. Both are bitonic networks whose comparators
// all point the same way: each merge begins by comparing items that mirror each other.
#pragma once

#include <algorithm>
#include <limits>

#include "kernels/cuda/warp.hpp"

namespace rig::detail {

/// Where an item lies in shared memory that has a gap after every 32, which spreads the lanes over the banks.
inline Word spread(Word place) { return place + place / kWarpSize; }

/// A list of kItems items for each lane, in registers. Lane 0 has the first ones.
template <class T, int kItems>
class WarpList {
 public:
  WarpList(const T* items, int count) {
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k)
      items_[k] = k * kWarpSize + lane() < count ? items[k * kWarpSize + lane()] : std::numeric_limits<T>::max();
  }

  void sort() {
    sort_within_lane<kItems>();
    RIG_ROLLED
    for (int lanes = 2; lanes <= kWarpSize; lanes *= 2) {
      compare_across<kItems - 1>(lanes - 1, lanes / 2);
      RIG_ROLLED
      for (int distance = lanes / 4; distance > 0; distance /= 2) compare_across<0>(distance, distance);
      merge_within_lane<kItems / 2>();
    }
  }

  void store_spread(T* sorted, int count) const {
    const int first = lane() * kItems;
    T* own = sorted + spread(first);
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k) {
      if (first + k < count) own[k] = items_[k];
    }
  }

 private:
  template <int kFlip>
  void compare_within() {
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k) {
      if ((k ^ kFlip) < k) continue;
      const T x = items_[k];
      const T y = items_[k ^ kFlip];
      items_[k] = x < y ? x : y;
      items_[k ^ kFlip] = x < y ? y : x;
    }
  }
  template <int kDistance>
  void merge_within_lane() {
    if constexpr (kDistance > 0) {
      compare_within<kDistance>();
      merge_within_lane<kDistance / 2>();
    }
  }
  template <int kSize>
  void sort_within_lane() {
    if constexpr (kSize > 1) {
      sort_within_lane<kSize / 2>();
      compare_within<kSize - 1>();
      merge_within_lane<kSize / 4>();
    }
  }

  /// Item k meets item k ^ kFlip of another lane. The lanes that have `upper_bit` keep the larger.
  template <int kFlip>
  void compare_across(int lane_flip, int upper_bit) {
    const bool upper = (lane() & upper_bit) != 0;
    T others[kItems];
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k) others[k] = shuffle(items_[k ^ kFlip], lane() ^ lane_flip);
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k) items_[k] = (others[k] < items_[k]) != upper ? others[k] : items_[k];
  }

  T items_[kItems] = {};
};

/// For up to kMostItems items a lane, which the warp may have just written. Item k goes to sorted[spread(k)], in shared
/// memory, which may be where the items are.
template <int kMostItems, class T, int kItems = 1>
void sort_to_spread(const T* items, int count, T* sorted) {
  if constexpr (kItems < kMostItems) {
    if (count > kItems * kWarpSize) {
      sort_to_spread<kMostItems, T, 2 * kItems>(items, count, sorted);
      return;
    }
  }
  warp_sync();
  WarpList<T, kItems> list(items, count);
  warp_sync();
  list.sort();
  list.store_spread(sorted, count);
  warp_sync();
}

/// For at most 1,024 items in global memory. `scratch` holds count + count / 32.
inline void sort_in_warp(Column* items, int count, Column* scratch) {
  sort_to_spread<kWarpSize>(items, count, scratch);
  for (int k = lane(); k < count; k += kWarpSize) items[k] = scratch[spread(k)];
}

/// After a barrier. `scratch` holds `count` items; comparators past their end are left out.
inline void sort_in_block(Column* items, int count, Column* scratch) {
  for (int k = thread_index(); k < count; k += block_size()) scratch[k] = items[k];
  block_sync();
  for (int size = 2; size < 2 * count; size *= 2) {
    for (int distance = size / 2; distance > 0; distance /= 2) {
      const int flip = distance == size / 2 ? size - 1 : distance;
      for (int k = thread_index();; k += block_size()) {
        const int low = 2 * k - (k & (distance - 1));
        if (low >= count) break;
        const int high = low ^ flip;
        if (high >= count) continue;
        const Column x = scratch[low];
        const Column y = scratch[high];
        scratch[low] = std::min(x, y);
        scratch[high] = std::max(x, y);
      }
      block_sync();
    }
  }
  for (int k = thread_index(); k < count; k += block_size()) items[k] = scratch[k];
}

}  // namespace rig::detail
