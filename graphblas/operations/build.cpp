// Entries from lists: a new object, or a batch of updates.
#include "graphblas/operations/build.hpp"

#include "graphblas/operations/arguments.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail {
namespace {

Index index_at(Device& device, const Indices& indices, Offset k) {
  return indices.listed() ? device.read(indices.items + k) : indices.view()[k];
}

[[noreturn]] void throw_repeated(Device& device, Shape shape, const Cells& cells, const SortedCells& sorted) {
  const auto found = device.zeros<Offset>(1);
  for_each<tuples::find_repeat>(device, cells.size(), sorted.keys, sorted.order, found);
  const Offset k = device.read(found.data());
  throw RepeatedCell(shape.rank, {index_at(device, cells.rows, k), index_at(device, cells.columns, k)});
}

bool is_in_order(const Cells& cells) {
  return cells.rows.rising() || (!cells.rows.listed() && cells.rows.step == 0 && cells.columns.rising());
}

/// The bare structure of cells that may repeat. Two common kinds of list need no sort.
Storage pattern_of(Device& device, Shape shape, const Cells& cells) {
  const bool has_keys = wants_keys(device, std::max(shape.rows, shape.columns), cells.size());
  if (!has_keys && shape.rank == Rank::vector &&
      cells.size() > shape.columns / device.tuning().vector_densities.dense_above) {
    const auto present = device.zeros<Word>(words_for(shape.columns));
    for_each<tuples::mark_index>(device, cells.size(), cells.columns, present);
    return dense_vector(device, {shape.columns}, {}, make_presence(present));
  }
  if (!has_keys && cells.rows.covers(shape.rows)) {
    const auto offsets = device.allocate<Offset>(shape.rows + 1);
    const auto indices = device.allocate<Column>(shape.rows);
    for_each<tuples::row_of_one>(device, offsets.size(), cells.columns, offsets, indices);
    return sparse_matrix(device, {shape.rows}, {shape.columns}, std::make_shared<const Pattern>(offsets, indices), {});
  }
  const SortedCells sorted = sort_cells(device, shape, cells, /*keep_order=*/false, is_in_order(cells));
  const Ranks firsts = find_groups(device, sorted.keys, 0);
  return structure_of(device, sorted, firsts, firsts.total(device));
}

void finish(Operation& operation, Shape shape, Storage built) {
  operation.device().chose(Path::build, "{} entries", built.slots());
  if (shape.rank == Rank::matrix) {
    // Building waits anyway, so what the products will ask for is found out now, and they need not wait.
    built.pattern->profile(operation.device());
    built.values = iso_if_uniform(operation.device(), built.values, built.slots());
  } else if (built.presence) {
    built.presence->count(operation.device());
  }
  operation.write(std::move(built));
}

bool is_on_host(const IndexList& list) { return list.kind == IndexList::Kind::listed && list.list.vector() == nullptr; }

void log_from_host(const char* name, Object& C, const List& rows, const List& columns, const List* values) {
  const Shape shape = C.shape();
  const bool matrix = shape.rank == Rank::matrix;
  if (matrix) require_equal_lengths(name, rows.size(), columns.size());
  if (values != nullptr) require_equal_lengths(name, columns.size(), values->size());
  if (matrix) check_bounds(name, rows, rows_of(shape));
  check_bounds(name, columns, columns_of(shape));
  const auto view = [&](const void* items) { return ListView{static_cast<const Index*>(items), 0, 0, columns.size()}; };
  ValuesView logged{};
  if (values != nullptr)
    logged = {const_cast<void*>(values->items()), ~Offset{0}, values->type().size, values->type().code};
  C.ensure_contents().log({view(matrix ? rows.items() : nullptr), view(columns.items())}, logged);
}

}  // namespace

Storage build_folded(Device& device, Shape shape, const Cells& cells, const Values& values, const Type& type,
                     const Operator& duplicates) {
  const SortedCells sorted = sort_cells(device, shape, cells, /*keep_order=*/true);
  const Ranks firsts = find_groups(device, sorted.keys, 0);
  const Offset count = firsts.total(device);
  const bool repeats = count < cells.size();
  const auto starts = repeats ? device.allocate<Offset>(count + 1) : Array<Offset>{};
  if (repeats)
    for_each<tuples::list_group>(device, cells.size() + 1, cells.size(), sorted.keys, 0, firsts, nullptr, starts);
  const Values folded = allocate_values(device, type, count);
  for_each_value(device, count, duplicates,
                 operate::FoldArgs{.values = values, .order = sorted.order, .starts = starts, .out = folded});
  return structure_of(device, sorted, firsts, count).with(folded);
}

void core::build(Object& C, const IndexList& rows, const IndexList& columns, const List& values,
                 const Operator* duplicates) {
  if (is_distributed(C)) return collective::build(C, rows, columns, values, duplicates);
  const Output output{&C};
  Operation operation("from_tuples", output, {rows.list.vector(), columns.list.vector(), values.vector()}, duplicates);
  operation.expect(C.shape());
  Device& device = operation.device();
  const Cells cells = read_cells(operation, C.shape(), rows, columns);
  require_equal_lengths(operation.name(), cells.size(), values.size());
  const Values given = read_values(operation, values);
  if (duplicates != nullptr) {
    finish(operation, C.shape(), build_folded(device, C.shape(), cells, given, C.type(), *duplicates));
    return;
  }

  if (C.shape().rank == Rank::vector && cells.size() > 0 && cells.columns.covers(C.shape().columns)) {
    finish(operation, C.shape(), full_storage(device, C.shape(), given));
    return;
  }

  const SortedCells sorted = sort_cells(device, C.shape(), cells, /*keep_order=*/true, is_in_order(cells));
  const Offset count = find_groups(device, sorted.keys, 0).total(device);
  if (count < cells.size()) throw_repeated(device, C.shape(), cells, sorted);
  finish(operation, C.shape(), structure_of(device, sorted, {}, count).with(gather(device, given, sorted.order)));
}

void core::build_pattern(Object& C, const IndexList& rows, const IndexList& columns, const void* value) {
  if (is_distributed(C)) return collective::build_pattern(C, rows, columns, value);
  const Output output{&C};
  Operation operation("from_pattern", output, {rows.list.vector(), columns.list.vector()});
  operation.expect(C.shape());
  Device& device = operation.device();
  const Cells cells = read_cells(operation, C.shape(), rows, columns);
  finish(operation, C.shape(), pattern_of(device, C.shape(), cells).with(iso_values(device, C.type(), value)));
}

void core::update(Object& C, const IndexList& rows, const IndexList& columns, const List* values) {
  if (is_distributed(C)) return collective::update(C, rows, columns, values);
  const char* name = values == nullptr ? "erase" : "set";
  const Object* value_vector = values == nullptr ? nullptr : values->vector();
  if ((C.shape().rank != Rank::matrix || is_on_host(rows)) && is_on_host(columns) && value_vector == nullptr) {
    log_from_host(name, C, rows.list, columns.list, values);
    return;
  }
  const Output output{&C};
  const Operation operation(name, output, {rows.list.vector(), columns.list.vector(), value_vector});
  Batch batch{read_cells(operation, C.shape(), rows, columns), {}, {}};
  if (values != nullptr) {
    require_equal_lengths(name, batch.cells.size(), values->size());
    batch.values = read_values(operation, *values);
  }
  if (batch.cells.size() > 0) C.ensure_contents().apply(batch);
}

}  // namespace rig::detail
