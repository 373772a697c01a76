// Sorts a short list of integers, by a warp or by a block. Both are bitonic networks whose comparators
// all point the same way: each merge begins by comparing items that mirror each other.
#pragma once

#include <algorithm>
#include <limits>

#include "kernels/cuda/warp.hpp"

namespace rig::detail {

/// A list of kItems items for each lane, in registers: a power of two, or three times one. Lane 0 has the first ones.
template <class T, int kItems>
class WarpList {
 public:
  WarpList(const T* items, int count) {
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k)
      items_[k] = k * kWarpSize + lane() < count ? items[k * kWarpSize + lane()] : std::numeric_limits<T>::max();
  }

  void sort() {
    sort_within_lane<0, kItems>();
    // In a short list the loop would take as many steps as the comparisons.
    if constexpr (kItems <= 4) {
      RIG_UNROLL
      for (int level = 0; level < 5; ++level) {
        compare_across<true>((2 << level) - 1, 1 << level);
        RIG_UNROLL
        for (int lower = level - 1; lower >= 0; --lower) compare_across<false>(1 << lower, 1 << lower);
        merge_within_lane<0, kItems>();
      }
    } else {
      RIG_ROLLED
      for (int half = 1; half < kWarpSize; half *= 2) {
        compare_across<true>(2 * half - 1, half);
        RIG_ROLLED
        for (int distance = half / 2; distance > 0; distance /= 2) compare_across<false>(distance, distance);
        merge_within_lane<0, kItems>();
      }
    }
  }

  /// A lane that has any of the first `count` items stores all its own.
  void store(T* sorted, int count) const {
    if (lane() * kItems >= count) return;
    T* own = sorted + lane() * kItems;
    if constexpr (sizeof(items_) % sizeof(Quad) == 0) {
      RIG_UNROLL
      for (int k = 0; k < kItems; k += sizeof(Quad) / sizeof(T)) {
        Quad quad{};
        copy_bytes(&quad, &items_[k], sizeof(Quad));
        *reinterpret_cast<Quad*>(own + k) = quad;
      }
    } else {
      RIG_UNROLL
      for (int k = 0; k < kItems; ++k) own[k] = items_[k];
    }
  }

 private:
  void compare(int low, int high) {
    const T x = items_[low];
    const T y = items_[high];
    items_[low] = x < y ? x : y;
    items_[high] = x < y ? y : x;
  }

  /// Sorts items that rise and then fall, or the reverse.
  template <int kFirst, int kSize>
  void merge_within_lane() {
    if constexpr (kSize == 3) {
      compare(kFirst, kFirst + 2);
      compare(kFirst, kFirst + 1);
      compare(kFirst + 1, kFirst + 2);
    } else if constexpr (kSize > 1) {
      RIG_UNROLL
      for (int k = kFirst; k < kFirst + kSize / 2; ++k) compare(k, k + kSize / 2);
      merge_halves<kFirst, kSize>();
    }
  }
  template <int kFirst, int kSize>
  void merge_halves() {
    merge_within_lane<kFirst, kSize / 2>();
    merge_within_lane<kFirst + kSize / 2, kSize / 2>();
  }
  template <int kFirst, int kSize>
  void sort_within_lane() {
    if constexpr (kSize <= 3) {
      merge_within_lane<kFirst, kSize>();
    } else {
      sort_within_lane<kFirst, kSize / 2>();
      sort_within_lane<kFirst + kSize / 2, kSize / 2>();
      RIG_UNROLL
      for (int k = 0; k < kSize / 2; ++k) compare(kFirst + k, kFirst + kSize - 1 - k);
      merge_halves<kFirst, kSize>();
    }
  }

  /// Each item meets its like, or its mirror image, in another lane. The lanes that have `upper_bit` keep the larger.
  template <bool kMirrored>
  void compare_across(int lane_flip, int upper_bit) {
    const bool upper = (lane() & upper_bit) != 0;
    T others[kItems];
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k) others[k] = shuffle(items_[kMirrored ? kItems - 1 - k : k], lane() ^ lane_flip);
    RIG_UNROLL
    for (int k = 0; k < kItems; ++k) items_[k] = (others[k] < items_[k]) != upper ? others[k] : items_[k];
  }

  T items_[kItems] = {};
};

/// For up to kMostItems items a lane, which the warp may have just written. They are in shared memory, at a multiple of
/// 16 bytes, with room for the next power of two.
template <int kMostItems, class T, int kItems = 1>
void sort_in_warp(T* items, int count) {
  if constexpr (kItems < kMostItems) {
    if (count > kItems * kWarpSize) {
      constexpr int kMore = kItems % 3 == 0 ? kItems / 3 * 4 : (3 * kItems + 1) / 2;
      sort_in_warp<kMostItems, T, kMore>(items, count);
      return;
    }
  }
  warp_sync();
  WarpList<T, kItems> list(items, count);
  warp_sync();
  list.sort();
  list.store(items, count);
  warp_sync();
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
