#include "graphblas/operations/arguments.hpp"

#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/tuples.hpp"
#include "semirings/binary.hpp"

namespace rig::detail {
namespace {

[[noreturn]] void throw_outside(const char* operation, Dimension dimension, Index index, Offset position) {
  throw IndexOutOfBounds(fmt::format("{}: {} {}, at position {} of its list, is outside a dimension of {}", operation,
                                     dimension.name, index, dimension.skipped + position, dimension.size));
}

Indices progression_of(const char* operation, const IndexList& list, Dimension dimension) {
  if (list.kind == IndexList::Kind::all) return Indices::progression(0, 1, dimension.size);
  const auto [begin, end, step] = list.slice;
  if (step == 0) throw InvalidValue(fmt::format("{}: the step of a slice cannot be 0", operation));
  const bool single = list.kind == IndexList::Kind::single;
  if (!single && (step > 0 ? end <= begin : end >= begin)) return Indices::progression(0, 1, 0);
  if (begin < 0 || begin >= dimension.size) throw_outside(operation, dimension, begin, 0);
  if (single) return Indices::progression(begin, 1, 1);

  // Unsigned, since the ends and the step may be as large as an Index can be.
  const Key stride = step > 0 ? wrapping(step) : -wrapping(step);
  const Key steps = ((step > 0 ? wrapping(end) - wrapping(begin) : wrapping(begin) - wrapping(end)) - 1) / stride;
  const Key steps_inside = wrapping(step > 0 ? dimension.size - 1 - begin : begin) / stride;
  if (steps > steps_inside) {
    const auto position = static_cast<Offset>(steps_inside + 1);
    throw_outside(operation, dimension, begin + position * step, position);
  }
  return Indices::progression(begin, steps == 0 ? 1 : step, static_cast<Offset>(steps + 1));
}

void check_on_device(const Operation& operation, const Indices& indices, Dimension dimension) {
  Device& device = operation.device();
  if (tally<tuples::outside>(device, indices.size, indices, dimension.size) == 0) return;
  const auto from_end = device.zeros<Offset>(1);
  for_each<tuples::find_outside>(device, indices.size, indices, dimension.size, from_end);
  const Offset position = indices.size - device.read(from_end.data());
  throw_outside(operation.name(), dimension, device.read(indices.items + position), position);
}

}  // namespace

void check_bounds(const char* operation, const List& indices, Dimension dimension) {
  const std::span items(static_cast<const Index*>(indices.items()), indices.size());
  const auto outside = std::ranges::find_if(items, [&](Index index) { return index < 0 || index >= dimension.size; });
  if (outside != items.end()) throw_outside(operation, dimension, *outside, outside - items.begin());
}

Indices read_indices(const Operation& operation, const IndexList& list, Dimension dimension) {
  if (list.kind != IndexList::Kind::listed) return progression_of(operation.name(), list, dimension);
  const Indices indices = Indices::of(read_values(operation, list.list).bytes.as<Index>());
  if (list.list.vector() == nullptr && indices.size <= operation.device().tuning().checked_on_host)
    check_bounds(operation.name(), list.list, dimension);
  else check_on_device(operation, indices, dimension);
  return indices;
}

void require_whole(Offset entries, const List& list) {
  if (entries == list.size()) return;
  throw InvalidValue(fmt::format("{}: a Vector that serves as a list needs every entry, but has {} of {}",
                                 Trace::operation(), entries, list.size()));
}

void require_equal_lengths(const char* operation, Offset first, Offset second) {
  if (first == second) return;
  throw DimensionMismatch(
      fmt::format("{}: the lists must have one length, but have {} and {} items", operation, first, second));
}

Cells read_cells(const Operation& operation, Shape shape, const IndexList& rows, const IndexList& columns) {
  Cells cells{{}, read_indices(operation, columns, columns_of(shape))};
  cells.rows = shape.rank == Rank::matrix ? read_indices(operation, rows, rows_of(shape))
                                          : Indices::progression(0, 0, cells.size());
  require_equal_lengths(operation.name(), cells.rows.size, cells.columns.size);
  return cells;
}

Values read_values(const Operation& operation, const List& list) {
  Device& device = operation.device();
  if (list.vector() == nullptr) {
    return per_slot(list.type(),
                    device.upload(static_cast<const std::byte*>(list.items()), list.size() * list.type().size));
  }
  const Storage vector = operation.read({list.vector()});
  require_whole(vector.count(), list);
  return expand(device, vector.values, list.size());
}

}  // namespace rig::detail
