// The SpMV plan for scattered columns: a second copy of a matrix, in the form of kernels/panels.hpp.
#pragma once

#include <vector>

#include "graphblas/storage/values.hpp"
#include "kernels/panels.hpp"

namespace rig::detail {

class Storage;

struct Panels {
  /// Panels that were sorted together, and that one launch takes.
  struct Batch {
    Offset first;
    Offset count;
    Array<Word> entries = {};
    Array<Column> bases = {};
    Array<Column> wide = {};
    Values values = {};  // Bare if the plan holds none.
  };

  Array<Panel> panels;
  Array<std::uint16_t> bin_ends;
  std::vector<Batch> batches = {};
  int shared_bytes = 0;

  [[nodiscard]] PanelsView view(const Batch& batch) const {
    return {panels + batch.first, batch.count, bin_ends, batch.entries, batch.bases, batch.wide, batch.values};
  }
  [[nodiscard]] std::size_t bytes() const;
};

/// Whether the sums are narrow enough for panels, and no row is too long for one. A is sparse, without zombies.
bool fits_panels(const Storage& A, int sum_bytes);

/// For a matrix that fits them. It copies the values unless they are iso. Waits for the device.
Panels build_panels(const Storage& A, int sum_bytes);

}  // namespace rig::detail
