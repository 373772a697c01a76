// Matrices made of tiles, and cut into them. Each takes one pass over the entries, and waits for the device.
#pragma once

#include <memory>
#include <vector>

#include "graphblas/indexing.hpp"
#include "graphblas/matrix.hpp"

namespace rig {
namespace detail {

template <class Range>
concept TileRange = SizedRange<const Range> && MatrixOrVector<ItemOf<const Range>>;

/// Copies of the tiles, which share their buffers. A range may yield tiles that do not outlast its iterator.
class Tiles {
 public:
  template <TileRange Range>
  explicit Tiles(const Range& tiles) {
    for (const auto& tile : tiles) {
      const Operand given = operand_of(tile);
      together(given.object->context(), "tiles", [&] {
        held_.push_back(std::make_shared<const Object>(*given.object));
        operands_.push_back({held_.back().get(), given.transposed});
      });
    }
  }

  [[nodiscard]] std::span<const Operand> operands() const { return operands_; }

 private:
  std::vector<std::shared_ptr<const Object>> held_;
  std::vector<Operand> operands_;
};

}  // namespace detail

/// The matrix of tile_rows x tile_columns tiles, which a range lists row by row. A Vector among them is a column.
/// Throws InvalidValue for another number of tiles, or none; and DimensionMismatch unless tiles side by side have the
/// same number of rows, and tiles above each other the same number of columns.
template <detail::TileRange Range>
auto concatenate(const Range& tiles, Index tile_rows, Index tile_columns, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  return request<ValueOf<ItemOf<const Range>>, Rank::matrix>(
      [=, held = Tiles(tiles)](const Output& C) { core::concatenate(C, held.operands(), tile_rows, tile_columns); });
}

/// The matrix that has each tile below and to the right of the one before. Throws InvalidValue if there are none.
template <detail::TileRange Range>
auto block_diagonal(const Range& tiles, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  return request<ValueOf<ItemOf<const Range>>, Rank::matrix>(
      [held = Tiles(tiles)](const Output& C) { core::block_diagonal(C, held.operands()); });
}

/// The tiles, row by row, that have these numbers of rows and of columns, and that concatenate would make A of.
/// Throws DimensionMismatch unless the numbers add up to A's.
template <detail::AnyMatrix Source>
std::vector<Matrix<detail::ValueOf<Source>>> split(const Source& A, const std::vector<Index>& row_counts,
                                                   const std::vector<Index>& column_counts) {
  detail::core::check_split("rows", detail::operand_of(A).shape().rows, row_counts);
  detail::core::check_split("columns", detail::operand_of(A).shape().columns, column_counts);
  std::vector<Matrix<detail::ValueOf<Source>>> tiles;
  detail::together(detail::operand_of(A).object->context(), "split", [&] {
    Index row = 0;
    for (const Index rows : row_counts) {
      Index column = 0;
      for (const Index columns : column_counts) {
        tiles.emplace_back(extract(A, slice(row, row + rows), slice(column, column + columns)));
        column += columns;
      }
      row += rows;
    }
  });
  return tiles;
}

}  // namespace rig
