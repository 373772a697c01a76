// The SpMV plan for scattered columns: a second copy of a matrix, in the form of kernels/panels.hpp.
#pragma once

#include <list>
#include <mutex>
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

/// Whether a matrix is large and scattered enough to gain by panels, and has no row too long for one.
bool suits_panels(const Storage& A, int sum_bytes);

/// For a matrix that suits them. It copies the values unless they are iso. Waits for the device.
Panels build_panels(const Storage& A, int sum_bytes);

/// The plans of one pattern: one for each width of sum and each array of values that it is multiplied with.
class PanelCache {
 public:
  /// Counts a product, and returns its plan. That is built once enough products have wanted it, or `at_once`.
  /// Null until then, and if there is no room for it. Only a plan asked for `at_once` displaces other caches.
  std::shared_ptr<const Panels> find(const Storage& A, int sum_bytes, bool at_once);
  void drop();
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    int bin_bytes = 0;
    bool valued = false;
    std::weak_ptr<void> values;
    std::int64_t calls = 0;  // Since a plan was last built.
    Cached<Panels> plan;
  };

  mutable std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace rig::detail
