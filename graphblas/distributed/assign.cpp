// assign and subassign. Each rank takes the items of the list of rows that it owns, fetches the rows of the source and
// of a mask over the region that go with them, and makes that smaller assignment to its block.
#include "graphblas/distributed/fetcher.hpp"
#include "graphblas/distributed/lists.hpp"
#include "graphblas/distributed/transpose.hpp"
#include "graphblas/storage/tuples.hpp"

namespace rig::detail {
namespace {

/// The items of a list that this rank owns, in the list's order.
class Landing {
 public:
  /// The list indexes a dimension of this size.
  Landing(Cluster& cluster, Index size, DividedList list) : cluster_(cluster), size_(size), list_(std::move(list)) {
    const Range own = cluster.own(size);
    if (list_.progression) {
      indices_ = part_of(list_.progression->plus(-own.first), positions_within(*list_.progression, own));
      return;
    }
    const Routing routing(cluster, size, list_.own);
    indices_ = routing.send(list_.own).plus(-own.first);
    positions_ = routing.send(indices_in(cluster.own(list_.size))).items;
  }

  /// Numbered as in the block.
  [[nodiscard]] const Indices& indices() const { return indices_; }

  /// Of an object with a row, or an entry, for each item of the list, those that go with this rank's items.
  [[nodiscard]] Storage fetch(Shape shape, const Storage& block) const {
    if (!list_.progression) return Fetcher(cluster_, {list_.size, positions_}).fetch(cluster_, shape.rank, block);
    if (list_.progression->covers(size_)) return block;
    Device& device = cluster_.device();
    auto [cells, values] = list_entries(shape.rank, block, 0);
    Indices& major = shape.rank == Rank::matrix ? cells.rows : cells.columns;
    major = Indices::of(picked(device, list_.own, listed(device, major)));
    return pick_lines(shape.rank, collect_block(cluster_, with_divided(shape, size_), {cells, values}), indices_);
  }

 private:
  Cluster& cluster_;
  Index size_;
  DividedList list_;
  Indices indices_;
  Array<Index> positions_;  // In a list that is no progression.
};

/// All of a vector on the rank that owns a row. The others get none of its entries.
Storage at_owner_of(CollectiveCall& call, Shape matrix, Index row, Operand vector) {
  Cluster& cluster = call.cluster();
  const auto [cells, values] =
      list_entries(Rank::vector, call.entries(vector), own_range(cluster, vector.shape()).first);
  const Routing routing(cluster, matrix.rows, Indices::progression(row, 0, cells.size()), /*rising=*/true);
  const Cells arrived{Indices::progression(0, 0, routing.count()), routing.send(cells.columns)};
  return assemble(call.device(), vector.shape(), arrived, routing.send(values), /*in_order=*/true);
}

/// The part of a matrix or a vector that an assignment writes, as this rank's block has it.
class Destination {
 public:
  Destination(CollectiveCall& call, Shape shape, const Placement& placement)
      : call_(call),
        shape_(shape),
        placement_(placement),
        down_(call, is_matrix() ? placement.rows : placement.columns, is_matrix() ? rows_of(shape) : columns_of(shape)),
        across_(is_matrix() ? whole_list(call, placement.columns, columns_of(shape)) : Indices{}),
        landing_(call.cluster(), divided(shape), down_) {
    call.cluster().agree_on((placement.mask_covers_region ? 4 : 0) + (one_row() ? 2 : 0) + (one_column() ? 1 : 0));
  }

  /// The shape of an object that covers it.
  [[nodiscard]] Shape region() const {
    if (one_row()) return vector_shape(across_.size);
    return one_column() || !is_matrix() ? vector_shape(down_.size) : Shape{Rank::matrix, down_.size, across_.size};
  }

  /// What an object has for this rank's part. It covers the region or, for one row, that or the whole row.
  [[nodiscard]] Operand bring(Operand operand) const {
    if (!one_row() && down_.progression && down_.progression->covers(divided(shape_))) return call_.read(operand);
    const Storage arrived = one_row() ? at_owner_of(call_, shape_, down_.progression->first, operand)
                                      : landing_.fetch(operand.shape(), call_.entries(operand));
    return {&call_.keep(as_object(call_.cluster(), operand.shape().rank, arrived, operand.object->type()))};
  }

  /// Checks the output's rules, and calls local(output, placement) on this rank's block.
  template <class Local>
  void write(const MaskOperand& mask, const Local& local) const {
    const bool matrix_mask = mask.object != nullptr && mask.object->shape().rank == Rank::matrix;
    const bool covers_output = !placement_.mask_covers_region && (matrix_mask || (!one_row() && !one_column()));
    const Shape line = vector_shape(one_row() ? shape_.columns : shape_.rows);
    call_.expect(shape_, covers_output ? shape_ : placement_.mask_covers_region ? region() : line);
    const bool moves_mask = mask.object != nullptr && !covers_output && (placement_.mask_covers_region || one_row());
    const Output output = call_.output(
        moves_mask ? MaskOperand{bring({mask.object, mask.transposed}).object, mask.valued, mask.complement}
                   : call_.mask());
    if (!one_row() || landing_.indices().size > 0) return local(output, own_placement());

    // Another rank owns the row. Only `replace` under a mask of the whole matrix reaches this one.
    const Object nothing(output.object->type(), {Rank::matrix, 0, 0}, call_.cluster().local());
    if (covers_output) core::assign(output, {slice(0, 0), slice(0, 0)}, Operand{&nothing});
  }

 private:
  [[nodiscard]] bool is_matrix() const { return shape_.rank == Rank::matrix; }
  [[nodiscard]] bool one_row() const { return is_matrix() && placement_.rows.kind == IndexList::Kind::single; }
  [[nodiscard]] bool one_column() const { return is_matrix() && placement_.columns.kind == IndexList::Kind::single; }

  [[nodiscard]] Placement own_placement() const {
    const Indices& own = landing_.indices();
    const IndexList lines = one_row()                                             ? IndexList::single(own.first)
                            : own.covers(own_range(call_.cluster(), shape_).size) ? all
                                                                                  : as_list(call_, own);
    if (!is_matrix()) return {all, lines, placement_.mask_covers_region};
    const bool gathered = placement_.columns.list.vector() != nullptr;
    return {lines, gathered ? as_list(call_, across_) : placement_.columns, placement_.mask_covers_region};
  }

  CollectiveCall& call_;
  Shape shape_;
  const Placement& placement_;
  DividedList down_;  // The list of the divided dimension.
  Indices across_;
  Landing landing_;
};

}  // namespace

void collective::assign(const Output& C, const Placement& placement, Operand A) {
  const std::array objects{A.object, placement.rows.list.vector(), placement.columns.list.vector()};
  CollectiveCall::run("assign", C, objects, nullptr, [&](CollectiveCall& call) {
    const Shape shape = C.adopts ? A.shape() : C.object->shape();
    if (shape.rank == Rank::scalar) {
      call.expect(shape);
      core::assign(call.output(), placement, call.read(A));
      return;
    }
    const Destination destination(call, shape, placement);
    require_fit(A.shape() == destination.region(), "the source", A.shape(), "its destination", destination.region());
    const Operand source = destination.bring(A);
    destination.write(C.mask, [&](const Output& output, const Placement& own) { core::assign(output, own, source); });
    if (placement.rows.kind == IndexList::Kind::all && placement.columns.kind == IndexList::Kind::all)
      call.keeps_structure_of(*share_of(A, /*with_values=*/true));
  });
}

void collective::assign(const Output& C, const Placement& placement, Constant value) {
  const std::array<const Object*, 4> objects{C.object, value.scalar, placement.rows.list.vector(),
                                             placement.columns.list.vector()};
  CollectiveCall::run("assign", C, objects, nullptr, [&](CollectiveCall& call) {
    const Constant source = call.read(value);
    const auto local = [&](const Output& output, const Placement& own) { core::assign(output, own, source); };
    const Shape shape = C.object->shape();
    if (shape.rank != Rank::scalar) return Destination(call, shape, placement).write(C.mask, local);
    call.expect(shape);
    local(call.output(), placement);
  });
}

}  // namespace rig::detail
