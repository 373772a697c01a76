// How the operands of a product fit together, and the kernels that one must reach.
#pragma once

#include "tests/conformance/crossing.hpp"

namespace rig::test {

/// The outer and the inner dimension of a product with a vector.
inline std::pair<Dimension, Dimension> draw_vector_product(Draft& draft) {
  if (draft.random().one_in(6)) return {draft.dimension(24), draft.long_dimension()};
  return {draft.dimension(70), draft.dimension(70)};
}

inline void draw_mxv(Draft& draft) {
  const auto [outer, inner] = draw_vector_product(draft);
  draft.matrix(kA, outer, inner);
  draft.vector(kB, inner);
  draft.vector(kC, outer);
}

inline void draw_vxm(Draft& draft) {
  const auto [outer, inner] = draw_vector_product(draft);
  draft.vector(kA, inner);
  draft.matrix(kB, inner, outer);
  draft.vector(kC, outer);
}

inline void draw_mxm(Draft& draft) {
  const bool long_rows = draft.random().one_in(16);
  const Dimension rows = draft.dimension(long_rows ? 9 : 40);
  const Dimension columns = draft.dimension(long_rows ? 15 : 50);
  const Dimension inner = long_rows ? draft.long_dimension() : draft.dimension(80);
  draft.matrix(kA, rows, inner);
  draft.matrix(kB, inner, columns);
  draft.matrix(kC, rows, columns);
}

inline void draw_tiny_mxm(Draft& draft) {
  const Dimension rows = draft.dimension(6);
  const Dimension columns = draft.dimension(6);
  const Dimension inner = draft.dimension(6);
  draft.matrix(kA, rows, inner);
  draft.matrix(kB, inner, columns);
  draft.matrix(kC, rows, columns);
}

/// Few rows, in one stripe or two, and many columns.
inline void draw_wide_mxm(Draft& draft) {
  const bool hubs = draft.random().one_in(8);
  const Dimension rows = draft.dimension(hubs ? 6 : 48);
  const Dimension inner = hubs ? draft.long_dimension() : draft.dimension(60);
  const Dimension columns = Dimension::of_size(2 * std::ssize(rows.used) + draft.random().between(0, 12));
  draft.matrix(kA, rows, inner);
  draft.matrix(kB, inner, columns);
  draft.matrix(kC, rows, columns);
}

/// It leaves the method to the library.
inline Descriptor wide_descriptor(const Case& drawn) { return {.repeatable = drawn.descriptor.repeatable}; }

/// `push` is the path by which the terms meet at their target when their order is free.
inline Demands summing_spmv(const char* push = "push.atomic") {
  return {{"spmv.cpu", "spmv.groups", "spmv.tiles", kTilesOfLongRow, "push.cpu", push, "push.regroup"}};
}

/// For a monoid that stops early.
inline Demands stopping_spmv(const char* push) {
  return {{"spmv.cpu", "spmv.probes", "spmv.tiles", kTilesOfLongRow, "push.cpu", push, "push.regroup"}};
}

/// Every bucket of the dot products, and every bin of saxpy.
inline Demands every_bucket() {
  return {{"dot3.cpu", "dot3.empty", "dot3.short", "dot3.lopsided", "dot3.long", "dot3.staged", "dot3.dense_left",
           "dot3.dense_right", "symbolic.cpu", "symbolic.registers", "symbolic.hash.small", "symbolic.hash.large",
           "symbolic.bitmap", "symbolic.bitmap.sliding", "numeric.cpu", "numeric.registers", "numeric.sorted",
           "numeric.parts", "numeric.regroup"}};
}

}  // namespace rig::test
