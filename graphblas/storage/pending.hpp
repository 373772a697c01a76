// Entries that have been set but are not in the storage yet.
#pragma once

#include <mutex>
#include <optional>

#include "graphblas/core/object.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// Changes on the device, in the order in which they were made.
struct Batch {
  Cells cells;
  Values values;       // Bare if every change erases.
  Array<bool> erases;  // Which changes erase, where some do and some do not.

  [[nodiscard]] bool may_erase() const { return values.type == nullptr || erases != nullptr; }
};

/// An unchanging list of entries in row-major order. None is at the position of a live entry of the storage.
class Pending {
 public:
  /// The list by row or by column, as a push reads it.
  struct Side {
    Array<Index> majors;
    Array<Column> minors;  // Stored numbers on `axis`.
    Values values;
    Axis axis;
  };

  Pending(Cells cells, Values values) : cells_(std::move(cells)), values_(std::move(values)) {}

  /// What is pending once `batch` has followed `earlier`, which may be null. Null if that is nothing. Waits.
  static std::shared_ptr<const Pending> after(Device& device, Shape shape, const Type& type, const Pending* earlier,
                                              const Batch& batch);

  [[nodiscard]] Offset size() const { return cells_.size(); }
  [[nodiscard]] const Cells& cells() const { return cells_; }
  [[nodiscard]] const Values& values() const { return values_; }
  /// Built on first use. `minor` is the storage's axis; if that is hypersparse, the minors get keys of their own.
  Side side(Device& device, Index majors, const Axis& minor, bool by_column) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  Cells cells_;
  Values values_;
  mutable std::mutex mutex_;
  mutable std::array<std::optional<Side>, 2> sides_;
};

}  // namespace rig::detail
