// Storages put together.
#pragma once

#include <vector>

#include "graphblas/core/object.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// Where the tiles lie.
struct Arrangement {
  Offset width;   // The tiles side by side.
  bool diagonal;  // Whether a band starts at the column where the one before ended.
  Shape shape = {Rank::matrix, 0, 0};
  std::vector<Cell> origins = {};
  std::vector<Index> first_rows = {0};

  void add(Shape tile);
  /// Adds all tiles, of which a vector is a column. Throws DimensionMismatch unless they fit together.
  void add(std::span<const Operand> operands);
};

/// The matrix that has these one below another. They have one type and one number of columns, and there is at least
/// one.
Storage stack(std::vector<Storage> tiles);

}  // namespace rig::detail
