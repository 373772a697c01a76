// Changes of layout, which keep an object's entries as they are.
#pragma once

#include <vector>

#include "graphblas/core/object.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

Storage empty_storage(Device& device, const Axis& rows, const Axis& columns, const Type& type);
Storage empty_storage(Device& device, Shape shape, const Type& type);
/// Throws OutOfMemory for a dimension above kMaxExtent.
Storage full_storage(Device& device, Shape shape, Values iso);

/// The sparse storage of the `count` slots in `kept`. It takes any layout.
Storage keep_slots(const Storage& storage, const Ranks& kept, Offset count);
/// Sparse and without zombies. It takes any layout, and leaves an unsorted vector unsorted.
Storage to_sparse(const Storage& storage);
/// The entries in `kept`, a subset of those present: a bitmap if the storage is dense, and otherwise sparse.
Storage keep_entries(const Storage& storage, Presence kept);
/// Takes an unsorted vector too.
Storage to_dense(const Storage& storage);
Storage to_sorted(const Storage& storage);

/// The layout that an object keeps this in: the pinned one, or the one that suits its density. It takes any layout.
Storage conform(Storage storage, Rank rank, Layout pinned);

template <class T>
Array<T> transfer(const Array<T>& array, Device& from, Device& to) {
  if (array == nullptr || &from == &to) return array;
  std::vector<T> host(array.size());
  from.download(host.data(), array, array.bytes());
  return to.upload(host.data(), array.size());
}

/// The same entries on another device, through the host. It takes any layout.
Storage transfer(const Storage& storage, Device& device);

}  // namespace rig::detail
