// What a program may ask about how a container is stored.
#include "graphblas/c/extensions/arrays/owned_arrays.hpp"

namespace rig::detail::c {
namespace {

/// Equal values are not enough: python-graphblas's scan is wrong on whatever is iso.
bool is_iso(ContainerHandle* handle, Kind kind) {
  check_handle(handle, kind);
  const Object& object = held_as(*handle, kind).object;
  return handle->on_host.packed ? handle->on_host.packed->arrays.iso : core::is_iso(object);
}

std::size_t memory_usage(ContainerHandle* handle, Kind kind) {
  check_handle(handle, kind);
  std::size_t total = sizeof(*handle) + handle->held.object.memory_bytes();
  const auto add = [&](const OwnedArrays& owned) {
    for (const HostArrays::Block& block : owned.arrays.blocks) total += block.bytes;
  };
  const std::scoped_lock lock(handle->on_host.mutex, handle->casts.mutex);
  for (const auto& cast : handle->casts.by_rank) total += cast ? cast->object.memory_bytes() : 0;
  if (handle->on_host.packed) add(*handle->on_host.packed);
  for (const auto& snapshot : handle->on_host.snapshots) add(*snapshot);
  return total;
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GxB_Matrix_iso(bool* iso, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, static_cast<void>(*required(iso) = is_iso(A, Kind::matrix)));
}

GrB_Info GxB_Vector_iso(bool* iso, GrB_Vector v) {
  RIG_ENTRY_POINT(nullptr, static_cast<void>(*required(iso) = is_iso(v, Kind::vector)));
}

GrB_Info GxB_Matrix_memoryUsage(size_t* size, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, static_cast<void>(*required(size) = memory_usage(A, Kind::matrix)));
}

GrB_Info GxB_Vector_memoryUsage(size_t* size, GrB_Vector v) {
  RIG_ENTRY_POINT(nullptr, static_cast<void>(*required(size) = memory_usage(v, Kind::vector)));
}

GrB_Info GxB_Scalar_memoryUsage(size_t* size, GrB_Scalar s) {
  RIG_ENTRY_POINT(nullptr, static_cast<void>(*required(size) = memory_usage(s, Kind::scalar)));
}
