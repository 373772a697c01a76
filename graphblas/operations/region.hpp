// Regions of an object: some of its rows and some of its columns.
#pragma once

#include <optional>

#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// Answers where in a list an index occurs. Making one sorts the list.
class Inverse {
 public:
  Inverse() = default;
  /// The indices are below `dimension`.
  Inverse(Device& device, const Indices& indices, Index dimension);

  [[nodiscard]] InverseView view() const { return {sorted_, order_}; }
  operator InverseView() const { return view(); }

 private:
  Indices sorted_;
  Array<Offset> order_;
};

class Region {
 public:
  /// The whole object.
  Region() = default;
  Region(Device& device, const Cells& lists, Index rows, Index columns);

  [[nodiscard]] bool bounded() const { return bounded_; }
  [[nodiscard]] RegionView view() const { return {rows_, columns_, bounded_}; }
  /// The entries of a storage that lie inside.
  [[nodiscard]] Storage crop(const Storage& storage) const;

 private:
  Inverse rows_;
  Inverse columns_;
  bool bounded_ = false;
};

}  // namespace rig::detail
