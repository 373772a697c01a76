// The plans for mxv that a pattern keeps, and its memory of those that did not pay.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <variant>

#include "graphblas/storage/panels.hpp"
#include "graphblas/storage/slices.hpp"

namespace rig::detail {

/// A second copy of a matrix, in a layout of its own.
using MxvPlan = std::variant<Panels, Slices>;

struct Planning {
  std::int64_t products = 0;  // Announced by the caller. Otherwise those so far are counted.
  bool displaces = false;     // Other caches may be given up to make room.
};

/// One plan for each width of sum and each array of values that the pattern is multiplied with.
class PlanCache {
 public:
  /// Counts a product, and returns its plan or null. Where a layout is due it calls `search`, which may run out of
  /// room.
  std::shared_ptr<const MxvPlan> find(const Storage& A, int sum_bytes, Planning when,
                                      const std::function<std::optional<MxvPlan>(Reuse)>& search);
  void drop();
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    int sum_words = 0;
    bool valued = false;
    std::weak_ptr<void> values;
    Reuse reuse{};
    Cached<MxvPlan> plan;
  };

  mutable std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace rig::detail
