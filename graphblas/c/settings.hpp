// What a program can set on a descriptor, on a container and on the library.
#pragma once

#include <GraphBLAS.h>

#include <array>

namespace rig::detail::c {

struct Settings {
  bool replace = false;
  bool complement = false;
  bool structural = false;
  bool transpose_first = false;
  bool transpose_second = false;
  // SuiteSparse's, which are only ever read back.
  bool sort = false;
  bool secure_import = false;
  int method = GxB_DEFAULT;
  int compression = GxB_COMPRESSION_DEFAULT;
};

inline constexpr float kHyperSwitch = 0.0625F;
/// By a matrix's smaller dimension: up to 1, 2, 4 and so on.
inline constexpr std::array<double, GxB_NBITMAP_SWITCH> kBitmapSwitches{0.04F, 0.05F, 0.06F, 0.08F,
                                                                        0.1F,  0.2F,  0.3F,  0.4F};

/// They decide the layout that a container reports, and never how it is stored.
struct ContainerOptions {
  GrB_Orientation hint = GrB_ROWMAJOR;
  /// The layout of the arrays that the container was last packed from, such as GxB_BITMAP, until it changes. Else 0.
  int packed_as = 0;
  int sparsity_control = GxB_AUTO_SPARSITY;
  float hyper_switch = kHyperSwitch;
  float bitmap_switch = kBitmapSwitches[0];
  bool hyper_hash = true;
};

/// For the arrays that a program and the library hand to each other. `calloc` and `realloc` may be null.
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
  std::array<double, GxB_NBITMAP_SWITCH> bitmap_switches = kBitmapSwitches;

  [[nodiscard]] bool blocking() const { return mode == GrB_BLOCKING || mode == GxB_BLOCKING_GPU; }
};

}  // namespace rig::detail::c
