// GxB_init.
#include "graphblas/c/library.hpp"

using namespace rig::detail::c;

GrB_Info GxB_init(GrB_Mode mode, void* (*user_malloc)(size_t), void* (*user_calloc)(size_t, size_t),
                  void* (*user_realloc)(void*, size_t), void (*user_free)(void*)) {
  return start(mode, {.malloc = user_malloc, .calloc = user_calloc, .realloc = user_realloc, .free = user_free});
}

/// Private to SuiteSparse, but LAGraph's tests call it so that they can start the library again.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] void GB_Global_GrB_init_called_set(bool called) try {
  set_started(called);
} catch (const std::exception&) {
  return;  // It has no way to tell, but every later call gives GrB_PANIC.
}
