// The plans for mxv that a pattern keeps, and its memory of the semirings that they did and did not pay with.
#pragma once

#include <array>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <variant>

#include "graphblas/storage/narrow.hpp"
#include "graphblas/storage/panels.hpp"
#include "graphblas/storage/slices.hpp"

namespace rig::detail {

/// A second copy of a matrix, or of its pattern, in a layout of its own.
using MxvPlan = std::variant<Panels, Narrow, Slices>;
using SharedPlan = std::shared_ptr<const MxvPlan>;

enum class PlanLayout : std::uint8_t { panels, narrow, slices };  // In the same order.

inline PlanLayout layout_of(const MxvPlan& plan) { return static_cast<PlanLayout>(plan.index()); }

inline bool is_striped(const MxvPlan* plan) {
  const auto* narrow = std::get_if<Narrow>(plan);
  return narrow != nullptr && narrow->striped;
}

template <class T>
T by_layout(PlanLayout layout, T panels, T narrow, T slices) {
  return std::array{panels, narrow, slices}.at(static_cast<std::size_t>(layout));
}

struct Planning {
  std::int64_t products = 0;  // Announced by the caller. Otherwise those so far are counted.
  bool displaces = false;     // Other caches may be given up to make room.
  bool borrowed = false;      // The arrays are the caller's. The values may change, so a plan may not hold them.
};

/// A product's request for a plan in one layout.
struct PlanTrial {
  PlanLayout layout;
  int sum_bytes;
  bool may_stripe;       // Products that may, and those that may not, each have their own narrow plan and its rival.
  std::size_t semiring;  // Its fingerprint.
  Planning when;
  std::int64_t due;  // The product at which the layout is tried.
  /// These may run out of room. `build` gives nothing if the layout does not suit the matrix.
  std::function<std::optional<MxvPlan>()> build;
  std::function<bool(const MxvPlan&)> wins;
};

/// Two narrow plans at most, slices for each array of values that the pattern is multiplied with, and panels for each
/// of those and each width of sum.
class PlanCache {
 public:
  /// Counts a product, and returns its plan or null. A semiring is tried once, when its products are due.
  /// Until then it uses a plan that has won with another.
  SharedPlan find(const Storage& A, const PlanTrial& trial);
  void drop();
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// A layout, and the words of a sum if it is panels, or whether it may be striped if it is narrow.
  using Kind = std::pair<PlanLayout, Offset>;

  struct Record {
    std::int64_t products = 0;
    bool has_won = false;
  };
  struct Entry {
    Kind kind;
    bool valued = false;
    std::weak_ptr<void> values;
    std::map<std::size_t, Record> records;  // By semiring.
    Cached<MxvPlan> plan;
  };

  Entry& entry_for(const Storage& A, Kind kind);

  mutable std::mutex mutex_;
  std::list<Entry> entries_;
  // These outlast the values.
  std::set<Kind> unsuited_;
  std::set<std::pair<Kind, std::size_t>> lost_;  // With a semiring.
};

}  // namespace rig::detail
