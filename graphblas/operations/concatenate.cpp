// concatenate and block_diagonal. Each slot of the result finds the tile that it comes from; only where a dimension is
// hypersparse are the entries listed and sorted.
#include "graphblas/operations/concatenate.hpp"

#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/joining.hpp"

namespace rig::detail {
namespace {

/// The tiles as kernels see them.
class TileTable {
 public:
  TileTable(const std::vector<Storage>& tiles, const Arrangement& arrangement) : width_(arrangement.width) {
    std::vector<joining::Tile> views;
    views.reserve(tiles.size());
    for (const Storage& tile : tiles) views.push_back({tile.view(), tile.values, arrangement.origins[views.size()]});
    Device& device = *tiles.front().device;
    tiles_ = device.upload(views.data(), std::ssize(views));
    first_rows_ = device.upload(arrangement.first_rows.data(), std::ssize(arrangement.first_rows));
  }

  operator joining::Bands() const { return {tiles_, first_rows_, first_rows_.size() - 1, width_}; }

 private:
  Offset width_;
  Array<joining::Tile> tiles_;
  Array<Index> first_rows_;
};

Storage join_dense(const std::vector<Storage>& tiles, const Arrangement& arrangement) {
  Device& device = *tiles.front().device;
  device.chose(Path::concatenate_dense, "{} tiles", tiles.size());
  Storage result = dense_matrix(device, {arrangement.shape.rows}, {arrangement.shape.columns}, {});
  result.values = allocate_values(device, *tiles.front().values.type, result.slots());
  const auto present = mark<joining::take_cell>(device, result.slots(), arrangement.shape.columns,
                                                TileTable(tiles, arrangement), result.values);
  return std::ranges::all_of(tiles, &Storage::full) ? result : result.with(make_presence(present));
}

Storage join_rows(const std::vector<Storage>& tiles, const Arrangement& arrangement, const Values& values,
                  Offset slots) {
  Device& device = *tiles.front().device;
  device.chose(Path::concatenate_rows, "{} tiles", tiles.size());
  const Shape shape = arrangement.shape;
  const TileTable table(tiles, arrangement);
  const Offset runs = shape.rows * arrangement.width;
  const auto starts = device.allocate<Offset>(runs + 1);
  for_each<joining::count_run>(device, runs + 1, runs, table, starts);
  device.scan(starts);
  const auto offsets = device.allocate<Offset>(shape.rows + 1);
  for_each<joining::start_row>(device, offsets.size(), arrangement.width, starts, offsets);
  const auto indices = device.allocate<Column>(slots);
  const Storage by_run =
      sparse_matrix(device, {runs}, {shape.columns}, std::make_shared<const Pattern>(starts, indices), {});
  for_each<joining::take_entry>(device, slots, runs <= kMaxExtent ? by_run.walk() : Storage::Walk{by_run.view(), {}},
                                table, indices, values);
  return sparse_matrix(device, {shape.rows}, {shape.columns}, std::make_shared<const Pattern>(offsets, indices),
                       values);
}

Storage join_cells(const std::vector<Storage>& tiles, const Arrangement& arrangement, const Values& values,
                   Offset slots) {
  Device& device = *tiles.front().device;
  device.chose(Path::concatenate_cells, "{} tiles, and a hypersparse dimension", tiles.size());
  const Cells cells = allocate_cells(device, slots);
  Offset first = 0;
  for (std::size_t k = 0; k < tiles.size(); first += tiles[k++].slots()) {
    const Storage::Walk walk = tiles[k].walk();
    for_each<joining::list_entry>(device, tiles[k].slots(),
                                  joining::Tile{walk, tiles[k].values, arrangement.origins[k]}, first, cells.rows.items,
                                  cells.columns.items, values);
  }
  return assemble(device, arrangement.shape, cells, values, /*in_order=*/arrangement.width == 1);
}

Storage join(std::vector<Storage> tiles, const Arrangement& arrangement) {
  Device& device = *tiles.front().device;
  const Shape shape = arrangement.shape;
  const bool has_keys =
      std::ranges::any_of(tiles, &Storage::hypersparse) || std::max(shape.rows, shape.columns) > kMaxExtent;
  if (!has_keys && !arrangement.diagonal && std::ranges::all_of(tiles, &Storage::dense))
    return join_dense(tiles, arrangement);
  Offset slots = 0;
  for (Storage& tile : tiles) slots += (tile = to_sparse(tile)).slots();
  const Values values = allocate_values(device, *tiles.front().values.type, slots);
  const bool lists = has_keys || wants_keys(device, std::max(shape.rows, shape.columns), slots);
  const Storage result = (lists ? join_cells : join_rows)(tiles, arrangement, values, slots);
  const bool may_be_iso =
      std::ranges::all_of(tiles, [](const Storage& tile) { return tile.values.iso || tile.slots() == 0; });
  return may_be_iso ? result.with(iso_if_uniform(device, result.values, slots)) : result;
}

Shape shape_as_tile(const Operand& tile) {
  return tile.shape().rank == Rank::vector ? Shape{Rank::matrix, tile.shape().columns, 1} : tile.shape();
}

void join_operands(const char* name, const Output& C, std::span<const Operand> operands, Offset width, bool diagonal) {
  if (operands.empty()) throw InvalidValue(fmt::format("{}: there are no tiles", name));
  if (is_distributed(operands.front())) return collective::join(name, C, operands, width, diagonal);
  Operation operation(name, C, objects_of(operands));
  Arrangement arrangement{.width = width, .diagonal = diagonal};
  arrangement.add(operands);
  operation.expect(arrangement.shape);
  std::vector<Storage> tiles;
  for (const Operand& operand : operands)
    tiles.push_back(operand.shape().rank == Rank::vector ? transpose(operation.read(operand))
                                                         : operation.read(operand));
  operation.write(join(std::move(tiles), arrangement));
}

}  // namespace

void Arrangement::add(Shape tile) {
  const bool starts_band = std::ssize(origins) % width == 0;
  if (starts_band && !diagonal) shape.columns = 0;
  origins.push_back({starts_band ? shape.rows : origins.back().row, shape.columns});
  shape.columns += tile.columns;
  if (starts_band) first_rows.push_back(shape.rows += tile.rows);
  check_shape(Trace::operation(), shape);
}

void Arrangement::add(std::span<const Operand> operands) {
  for (Offset k = 0; k < std::ssize(operands); ++k) {
    const Shape tile = shape_as_tile(operands[k]);
    const auto require_like = [&](Offset other, Index Shape::* dimension) {
      const Shape first = shape_as_tile(operands[other]);
      require_fit(tile.*dimension == first.*dimension, fmt::format("tile {}", k), tile, fmt::format("tile {}", other),
                  first);
    };
    require_like(k - k % width, &Shape::rows);
    if (!diagonal) require_like(k % width, &Shape::columns);
    add(tile);
  }
}

Storage stack(std::vector<Storage> tiles) {
  Arrangement arrangement{.width = 1, .diagonal = false};
  for (const Storage& tile : tiles) arrangement.add(Shape{Rank::matrix, tile.rows.size, tile.columns.size});
  return join(std::move(tiles), arrangement);
}

void core::concatenate(const Output& C, std::span<const Operand> tiles, Index tile_rows, Index tile_columns) {
  const Index count = std::ssize(tiles);
  if (tile_columns < 1 || count % tile_columns != 0 || count / tile_columns != tile_rows) {
    throw InvalidValue(
        fmt::format("concatenate: {} tiles cannot be laid out as {} by {}", count, tile_rows, tile_columns));
  }
  join_operands("concatenate", C, tiles, tile_columns, /*diagonal=*/false);
}

void core::block_diagonal(const Output& C, std::span<const Operand> tiles) {
  join_operands("block_diagonal", C, tiles, 1, /*diagonal=*/true);
}

void core::check_split(const char* dimension, Index size, std::span<const Index> counts) {
  Index left = size;
  for (const Index count : counts) left = count < 0 || count > left ? -1 : left - count;
  if (left == 0) return;
  throw DimensionMismatch(fmt::format(
      "split: the tiles' numbers of {0} must be at least 0, and add up to the {1} {0} of A", dimension, size));
}

}  // namespace rig::detail
