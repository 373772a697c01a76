// What a program can set on a descriptor, on a container and on the library.
#pragma once

#include <GraphBLAS.h>

namespace rig::detail::c {

struct Settings {
  bool replace = false;
  bool complement = false;
  bool structural = false;
  bool transpose_first = false;
  bool transpose_second = false;
};

/// They are only ever read back.
struct ContainerOptions {
  GrB_Orientation hint = GrB_ROWMAJOR;
  /// The layout of the arrays that the container was last packed from, such as GxB_BITMAP, until it changes. Else 0.
  int packed_as = 0;
};

/// For the arrays that a program and the library hand to each other.
struct Allocator {
  void* (*malloc)(std::size_t) = std::malloc;
  void* (*calloc)(std::size_t, std::size_t) = std::calloc;
  void* (*realloc)(void*, std::size_t) = std::realloc;
  void (*free)(void*) = std::free;
};

struct Library {
  GrB_Mode mode = GrB_NONBLOCKING;
  ContainerOptions options = {};
  Allocator allocator = {};
};

}  // namespace rig::detail::c
