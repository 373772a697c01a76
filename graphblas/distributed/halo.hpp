// A rank's rows on the columns that they use.
#pragma once

#include "graphblas/distributed/fetcher.hpp"

namespace rig::detail {

struct Halo {
  /// For the columns in use and, unless the rank has far more of them than entries, all that it owns.
  std::shared_ptr<const Fetcher> fetcher;
  /// The block on those columns, numbered from 0. It shares the block's pattern, and so its plans.
  Object matrix;

  [[nodiscard]] const Axis& columns() const { return fetcher->axis(); }
};

/// The first time, it renumbers the block where it lies, which then has the halo as the keys of its columns.
/// A block that was `built_on_halo` has those already, which spares the room for a second copy of its indices.
Halo halo_of(Cluster& cluster, Share& share, bool built_on_halo = false);

/// The columns that are in the halo of a block with so many entries whether it uses them or not.
Range always_in_halo(const Cluster& cluster, Index columns, Offset entries);

}  // namespace rig::detail
