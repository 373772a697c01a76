// Draws entries from listed rows.
#pragma once

#include "graphblas/core/operations.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// The arguments of core::sample_rows.
struct Sampler {
  Offset k;
  SampleOptions options;
  const Operator& order;
  const Operator& add;
  Offset skipped = 0;  // The items before these, where a rank draws for only its part of the list.

  /// Throws InvalidValue for too many rows.
  static Shape result_shape(Offset rows, Shape A);
  [[nodiscard]] Storage draw(const Storage& A, const Indices& rows) const;
};

}  // namespace rig::detail
