// assign and subassign. The source, and a mask that covers less than the output, are moved to the output's positions;
// the write-back does the rest. An assignment that is small beside its output goes to the update log instead.
#include "graphblas/operations/arguments.hpp"
#include "graphblas/operations/small_assign.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/regions.hpp"

namespace rig::detail {
namespace {

/// Some rows and columns of the output, in the order given.
class Area {
 public:
  Area(Device& device, Shape output, Cells lists, bool one_row, bool one_column)
      : device_(&device),
        output_(output),
        lists_(std::move(lists)),
        one_row_(one_row),
        one_column_(one_column),
        region_(device, lists_, output.rows, output.columns) {}

  [[nodiscard]] const Region& region() const { return region_; }
  [[nodiscard]] bool is_line() const { return one_row_ || one_column_; }

  /// The shape of an object that covers it.
  [[nodiscard]] Shape shape() const {
    if (is_line()) return vector_shape(one_row_ ? lists_.columns.size : lists_.rows.size);
    return {output_.rank, lists_.rows.size, lists_.columns.size};
  }

  /// The whole row or column that a line is part of.
  [[nodiscard]] Area whole_line() const {
    return {*device_, output_,
            one_row_ ? Cells{lists_.rows, Indices::progression(0, 1, output_.columns)}
                     : Cells{Indices::progression(0, 1, output_.rows), lists_.columns},
            one_row_, one_column_};
  }

  /// An object of shape() at the output's positions.
  [[nodiscard]] Storage place(const Storage& source) const {
    Storage upright = one_column_ ? transpose(to_sorted(source)) : source;
    if (!region_.bounded()) return upright;
    Device& device = *device_;
    const Storage from = to_sparse(upright);
    const auto walk = from.walk();
    const bool may_repeat = lists_.rows.listed() || lists_.columns.listed();
    const Ranks landing =
        may_repeat ? rank_bits(device, mark<regions::lands>(device, from.slots(), walk, lists_, region_.view()))
                   : Ranks{};
    const Offset count = may_repeat ? landing.total(device) : from.slots();
    const Cells cells = allocate_cells(device, count);
    const auto slots = device.allocate<Offset>(count);
    for_each<regions::list_landing>(device, from.slots(), walk, lists_, landing, cells.rows.items, cells.columns.items,
                                    slots);
    return assemble(device, output_, cells, from.values,
                    from.sorted() && lists_.rows.rising() && lists_.columns.rising(), slots);
  }

  /// One value at every position.
  [[nodiscard]] Storage fill(const Values& value) const {
    Device& device = *device_;
    if (!region_.bounded()) return full_storage(device, output_, value);
    const auto once_each = [&](const Indices& list, Index size) {
      return list.listed() ? Indices::of(distinct(device, size, list)) : list;
    };
    const Indices rows = once_each(lists_.rows, output_.rows);
    const Indices columns = once_each(lists_.columns, output_.columns);
    const Cells cells = allocate_cells(device, rows.size, columns.size);
    for_each<regions::list_product>(device, cells.size(), rows, columns, cells.rows.items, cells.columns.items);
    return assemble(device, output_, cells, value, rows.step >= 0 && columns.step >= 0);
  }

 private:
  Device* device_;
  Shape output_;
  Cells lists_;
  bool one_row_;
  bool one_column_;
  Region region_;
};

Area read_area(const Operation& operation, Shape output, const Placement& placement) {
  return {operation.device(),
          output,
          {read_indices(operation, placement.rows, rows_of(output)),
           read_indices(operation, placement.columns, columns_of(output))},
          placement.rows.kind == IndexList::Kind::single,
          placement.columns.kind == IndexList::Kind::single};
}

/// Reads the mask and brings it to the output's positions. `replace` then reaches what the mask covered.
Coverage prepare(Operation& operation, const Output& C, Shape output, const Placement& placement, const Area& area) {
  const bool matrix_mask = C.mask.object != nullptr && C.mask.object->shape().rank == Rank::matrix;
  if (!placement.mask_covers_region && (!area.is_line() || matrix_mask)) {
    operation.expect(output);
    return {.region = area.region()};
  }
  const Area covered = placement.mask_covers_region ? area : area.whole_line();
  operation.expect(output, covered.shape());
  if (std::optional<Storage>& mask = operation.mask().structure) mask = covered.place(*mask);
  return {.region = area.region(), .scope = covered.region()};
}

/// C(structure(C)) = x needs no pass, and leaves one stored value. Returns false for any other assignment.
bool replace_own_values(const Output& C, const Placement& placement, Constant value) {
  const MaskOperand& mask = C.mask;
  if (mask.object != C.object || mask.valued || mask.complement || mask.transposed || C.accumulator != nullptr ||
      placement.rows.kind != IndexList::Kind::all || placement.columns.kind != IndexList::Kind::all ||
      (value.scalar != nullptr && value.scalar->nvals() == 0))
    return false;
  const Output whole{C.object};
  Operation operation("assign", whole, {value.scalar});
  operation.expect(C.object->shape());
  operation.device().chose(Path::assign_along_mask, "one value for the output's own entries");
  operation.write(operation.read({C.object}, {.values = false, .sorted = false}).with(operation.require_value(value)));
  return true;
}

}  // namespace

void core::assign(const Output& C, const Placement& placement, Operand A) {
  if (is_distributed(A)) return collective::assign(C, placement, A);
  Operation operation("assign", C, {A.object, placement.rows.list.vector(), placement.columns.list.vector()});
  if (log_assignment(operation, C, placement, A)) return;
  const Shape output = C.adopts ? A.shape() : C.object->shape();
  const Area area = read_area(operation, output, placement);
  require_fit(A.shape() == area.shape(), "the source", A.shape(), "its destination", area.shape());
  Coverage coverage = prepare(operation, C, output, placement, area);
  const Storage source = operation.read(A, {.sorted = false});
  operation.device().chose(Path::assign_object, "{} slots", source.slots());
  coverage.complete = source.full();
  operation.write(area.place(source), coverage);
}

void core::assign(const Output& C, const Placement& placement, Constant value) {
  if (is_distributed(*C.object)) return collective::assign(C, placement, value);
  if (replace_own_values(C, placement, value)) return;
  Operation operation("assign", C, {value.scalar, placement.rows.list.vector(), placement.columns.list.vector()});
  if (log_assignment(operation, C, placement, value)) return;
  const Shape output = C.object->shape();
  const Area area = read_area(operation, output, placement);
  Coverage coverage = prepare(operation, C, output, placement, area);
  const std::optional<Values> iso = operation.read(value);
  if (!iso) {
    operation.write(empty_storage(operation.device(), output, *value.type), coverage);
    return;
  }
  coverage.complete = true;
  coverage.masked = operation.mask().selects();
  operation.device().chose(coverage.masked ? Path::assign_along_mask : Path::assign_fill, "one value");
  operation.write(coverage.masked ? area.region().crop(*operation.mask().structure).with(*iso) : area.fill(*iso),
                  coverage);
}

}  // namespace rig::detail
