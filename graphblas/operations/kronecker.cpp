// The Kronecker product. Its structure is settled first, mask included, and values are computed only there.
#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/factors.hpp"

namespace rig::detail {
namespace {

Storage every_pair(const Storage& left, const Storage& right, Shape shape, Cell block) {
  Device& device = *left.device;
  const Cells cells = allocate_cells(device, left.count(), right.count());
  if (cells.size() > 0) {
    for_each<factors::list_pair>(device, cells.size(), list_cells(to_sparse(left.bare())),
                                 list_cells(to_sparse(right.bare())), block, cells.rows.items, cells.columns.items);
  }
  return assemble(device, shape, cells, {}, /*in_order=*/false);
}

}  // namespace

void core::kronecker(const Output& C, Operand A, Operand B, const Operator& op) {
  Operation operation("kronecker", C, {A.object, B.object}, &op);
  Device& device = operation.device();
  const Cell block{B.shape().rows, B.shape().columns};
  const auto fits = [](Index x, Index y) { return y == 0 || x <= kMaxDimension / y; };
  if (!fits(A.shape().rows, block.row) || !fits(A.shape().columns, block.column)) {
    throw DimensionMismatch(fmt::format("kronecker: the product of {} and {} has a dimension above 2^60",
                                        describe(A.shape()), describe(B.shape())));
  }
  const Shape shape{Rank::matrix, A.shape().rows * block.row, A.shape().columns * block.column};
  operation.expect(shape);
  const Storage left = operation.read(A, {.values = op.reads(0)});
  const Storage right = operation.read(B, {.values = op.reads(1)});

  const ResolvedMask& mask = operation.mask();
  device.chose(mask.selects() ? Path::kronecker_along_mask : Path::kronecker_pairs, "{} by {} slots", left.slots(),
               right.slots());
  const Storage candidates =
      mask.selects() ? to_sparse(*mask.structure) : to_sparse(apply_mask(every_pair(left, right, shape, block), mask));
  const Offset slots = candidates.slots();
  const auto walk = candidates.walk();
  const auto left_slots = device.allocate<Offset>(slots);
  const auto right_slots = device.allocate<Offset>(slots);
  const auto found = mark<factors::find_pair>(device, slots, walk, left.search_view(), right.search_view(), block,
                                              left_slots, right_slots);
  const Values values = allocate_values(device, *op.result, slots);
  for_each_value(device, slots, op,
                 operate::CombineArgs{.left = side_of(left, left_slots),
                                      .right = side_of(right, right_slots),
                                      .lone = operate::Lone::dropped,
                                      .out = values,
                                      .result = {.structure = walk, .vector = false, .block = block}});
  operation.write(keep_entries(candidates.with(values), make_presence(found)), {.masked = true});
}

}  // namespace rig::detail
