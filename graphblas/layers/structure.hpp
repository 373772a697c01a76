// A graph in the one array that its owner keeps: both orientations, and all that the product kernels ask of them.
#pragma once

#include "graphblas/layers/call.hpp"
#include "kernels/portable/layering.hpp"

namespace rig::detail::layers {

/// The edges by row, or by column. All arrays are borrowed.
struct Orientation {
  Storage pattern;
  Array<Column> edge_of_slot;
  Presence occupied;  // Null if every row has edges.

  /// The pattern, with the number of each slot's edge as its value.
  [[nodiscard]] Storage numbered() const {
    return pattern.with(per_slot(type_of<Column>, edge_of_slot.as<std::byte>()));
  }
};

struct Structure {
  Orientation by_row;
  Orientation by_column;
  layering::EdgeRows edges;
  /// The rows again, with the edges' numbers for columns.
  Storage incidence;
};

/// It reads nothing on the device. Throws if the array cannot be that of these facts.
Structure read_structure(Device& device, const Graph& graph);

}  // namespace rig::detail::layers
