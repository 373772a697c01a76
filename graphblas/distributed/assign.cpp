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

/// `source` is null for a constant. Calls local(output, placement, source) on this rank's block.
template <class Local>
void assign_blocks(CollectiveCall& call, const Output& C, const Placement& placement, const Operand* source,
                   const Local& local) {
  Cluster& cluster = call.cluster();
  const Shape shape = C.adopts && source != nullptr ? source->shape() : C.object->shape();
  if (shape.rank == Rank::scalar) {
    call.expect(shape);
    return local(call.output(), placement, source != nullptr ? call.read(*source) : Operand{});
  }
  const bool matrix = shape.rank == Rank::matrix;
  const bool one_row = matrix && placement.rows.kind == IndexList::Kind::single;
  const bool one_column = matrix && placement.columns.kind == IndexList::Kind::single;
  const DividedList down(call, matrix ? placement.rows : placement.columns,
                         matrix ? rows_of(shape) : columns_of(shape));
  const Indices across = matrix ? whole_list(call, placement.columns, columns_of(shape)) : Indices{};
  const Shape region = one_row                 ? vector_shape(across.size)
                       : one_column || !matrix ? vector_shape(down.size)
                                               : Shape{Rank::matrix, down.size, across.size};
  if (source != nullptr)
    require_fit(source->shape() == region, "the source", source->shape(), "its destination", region);

  const Operand whole_mask{C.mask.object, C.mask.transposed};
  const bool matrix_mask = C.mask.object != nullptr && C.mask.object->shape().rank == Rank::matrix;
  const bool covers_output = !placement.mask_covers_region && (matrix_mask || (!one_row && !one_column));
  call.expect(shape, placement.mask_covers_region ? region
                     : covers_output              ? shape
                                                  : vector_shape(one_row ? shape.columns : shape.rows));
  cluster.agree_on((placement.mask_covers_region ? 4 : 0) + (one_row ? 2 : 0) + (one_column ? 1 : 0));

  const Landing landing(cluster, divided(shape), down);
  const auto bring = [&](Operand operand) -> Operand {
    if (!one_row && down.progression && down.progression->covers(divided(shape))) return call.read(operand);
    const Storage arrived = one_row ? at_owner_of(call, shape, down.progression->first, operand)
                                    : landing.fetch(operand.shape(), call.entries(operand));
    return {&call.keep(as_object(cluster, operand.shape().rank, arrived, operand.object->type()))};
  };
  const Operand brought = source != nullptr ? bring(*source) : Operand{};
  const bool moves_mask = C.mask.object != nullptr && !covers_output && (placement.mask_covers_region || one_row);
  const Output output =
      call.output(moves_mask ? MaskOperand{bring(whole_mask).object, C.mask.valued, C.mask.complement} : call.mask());

  const Indices& own = landing.indices();
  if (one_row && own.size == 0) {
    // Another rank owns the row. Only `replace` under a mask of the whole matrix reaches this one.
    const Object nothing(output.object->type(), {Rank::matrix, 0, 0}, cluster.local());
    if (covers_output) core::assign(output, {slice(0, 0), slice(0, 0)}, Operand{&nothing});
    return;
  }
  const IndexList lines = one_row                                      ? IndexList::single(own.first)
                          : own.covers(own_range(cluster, shape).size) ? all
                                                                       : as_list(call, own);
  const IndexList columns =
      placement.columns.list.vector() != nullptr && matrix ? as_list(call, across) : placement.columns;
  local(output, {matrix ? lines : all, matrix ? columns : lines, placement.mask_covers_region}, brought);
}

}  // namespace

void collective::assign(const Output& C, const Placement& placement, Operand A) {
  CollectiveCall::run(
      "assign", C, {A.object, placement.rows.list.vector(), placement.columns.list.vector()}, nullptr,
      [&](CollectiveCall& call) {
        assign_blocks(call, C, placement, &A, [](const Output& output, const Placement& own, Operand source) {
          core::assign(output, own, source);
        });
        if (placement.rows.kind == IndexList::Kind::all && placement.columns.kind == IndexList::Kind::all)
          call.keeps_structure_of(*share_of(A, /*with_values=*/true));
      });
}

void collective::assign(const Output& C, const Placement& placement, Constant value) {
  CollectiveCall::run(
      "assign", C, {C.object, value.scalar, placement.rows.list.vector(), placement.columns.list.vector()}, nullptr,
      [&](CollectiveCall& call) {
        const Constant own_value = call.read(value);
        assign_blocks(call, C, placement, nullptr, [&](const Output& output, const Placement& own, Operand /*source*/) {
          core::assign(output, own, own_value);
        });
      });
}

}  // namespace rig::detail
