// GxB_SPARSITY_STATUS. Programs choose by it which arrays to unpack, so it has to suit the entries. It says nothing of
// how they are stored.
#include "graphblas/c/extensions/options/table.hpp"

namespace rig::detail::c {

int reported_layout(const ContainerHandle& handle) {
  const ContainerOptions& options = handle.held.options;
  const auto allows = [&](int layouts) { return (options.sparsity_control & layouts) != 0; };
  if (allows(options.packed_as)) return options.packed_as;

  const Shape shape = handle.held.object.shape();
  const auto entries = static_cast<double>(handle.held.object.nvals());
  const double cells = static_cast<double>(shape.rows) * static_cast<double>(shape.columns);
  if (allows(GxB_FULL) && entries > 0 && entries == cells) return GxB_FULL;
  if (!allows(GxB_SPARSE + GxB_HYPERSPARSE) || (allows(GxB_BITMAP) && entries > options.bitmap_switch * cells))
    return GxB_BITMAP;

  const Index lines = orientation_of(handle) == GrB_COLMAJOR ? shape.columns : shape.rows;
  if (shape.rank != Rank::matrix || lines <= 1 || !allows(GxB_HYPERSPARSE)) return GxB_SPARSE;
  // Counting the lines in use would take a kernel, so each entry is taken to have its own.
  const double in_use = std::min(entries, static_cast<double>(lines));
  return !allows(GxB_SPARSE) || in_use <= 2.0 * options.hyper_switch * static_cast<double>(lines) ? GxB_HYPERSPARSE
                                                                                                  : GxB_SPARSE;
}

}  // namespace rig::detail::c
