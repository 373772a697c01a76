// Starting and ending, and what all kinds of object have in common: errors, waiting and freeing.
#pragma once

#include "graphblas/c/entry.hpp"

namespace rig::detail::c {

/// GrB_init, with an allocator.
GrB_Info start(GrB_Mode mode, const Allocator& allocator);
/// Whether calls are taken, and so whether `start` is refused. It leaves objects and options as they are.
void set_started(bool on);

bool may_stand_for(const Handle& handle, Kind kind);
void wait(Handle* handle, Kind kind, GrB_WaitMode mode);
GrB_Info read_error(const char* function, const char** message, const Handle* handle, Kind kind);

template <class Opaque>
GrB_Info free_object(Opaque** place) noexcept {
  if (place == nullptr || !is_usable(*place) || (*place)->predefined || !may_stand_for(**place, Opaque::kKind))
    return GrB_SUCCESS;
  Handle* handle = std::exchange(*place, nullptr);
  static_cast<volatile std::uint64_t&>(handle->alive) = 0;  // So that a stale copy of the handle may be caught.
  if (handle->kind == Kind::scalar) delete static_cast<GrB_Scalar>(handle);
  else if (handle->kind == Kind::vector) delete static_cast<GrB_Vector>(handle);
  else if (handle->kind == Kind::matrix) delete static_cast<GrB_Matrix>(handle);
  else delete static_cast<Opaque*>(handle);
  return GrB_SUCCESS;
}

}  // namespace rig::detail::c

/// Defines kind_free, kind_wait and kind_error.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE_OBJECT(kind)                                                       \
  GrB_Info kind##_free(kind* object) { return free_object(object); }                  \
  GrB_Info kind##_wait(kind object, GrB_WaitMode mode) {                              \
    return Entry{__func__, static_cast<Handle*>(object)}.run(                         \
        [&] { wait(object, std::remove_pointer_t<kind>::kKind, mode); });             \
  }                                                                                   \
  GrB_Info kind##_error(const char** message, kind object) {                          \
    return read_error(__func__, message, object, std::remove_pointer_t<kind>::kKind); \
  }
// NOLINTEND(bugprone-macro-parentheses)
