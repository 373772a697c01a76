// Large copies between the host and a device, with a conversion on the way.
//
// A GPU's driver copies pageable memory on one core. Here the items go in pieces through two pinned buffers: all cores
// work on one while the other is on the bus. On the CPU they work on the array itself.
#pragma once

#include <functional>

#include "graphblas/runtime/device.hpp"

namespace rig::detail {

/// Is given the items [begin, end) of the device's array, the first of them at `items`. It runs on many threads at
/// once, and must neither throw nor call the device.
using VisitItems = std::function<void(void* items, Offset begin, Offset end)>;

// These may wait for the device.

void upload_staged_items(Device& device, void* to, Offset count, Offset item_bytes, const VisitItems& fill);
void download_staged_items(Device& device, const void* from, Offset count, Offset item_bytes, const VisitItems& take);

template <class T, class Fill>
void upload_staged(Device& device, T* to, Offset count, const Fill& fill) {
  upload_staged_items(device, to, count, sizeof(T),
                      [&](void* items, Offset begin, Offset end) { fill(static_cast<T*>(items), begin, end); });
}

/// It counts as one read-back.
template <class T, class Take>
void download_staged(Device& device, const T* from, Offset count, const Take& take) {
  download_staged_items(device, from, count, sizeof(T),
                        [&](void* items, Offset begin, Offset end) { take(static_cast<const T*>(items), begin, end); });
}

}  // namespace rig::detail
