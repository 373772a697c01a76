// extract. Owners send what a slice names; for a list, each rank asks for what its part of that names.
#include "graphblas/operations/extract.hpp"

#include "graphblas/distributed/fetcher.hpp"
#include "graphblas/distributed/lists.hpp"
#include "graphblas/distributed/transpose.hpp"
#include "graphblas/storage/transpose.hpp"

namespace rig::detail {
namespace {

/// Some rows or entries of a distributed object of this shape, as this rank's block of the result.
Storage pick_divided(Cluster& cluster, Shape shape, const Storage& block, const DividedList& list) {
  if (!list.progression) {
    const Distinct distinct(cluster.device(), divided(shape), list.own);
    return pick_lines(shape.rank, Fetcher(cluster, distinct.axis).fetch(cluster, shape.rank, block), distinct.places);
  }
  if (list.progression->covers(divided(shape))) return block;
  const Range own = own_range(cluster, shape);
  const Range positions = positions_within(*list.progression, own);
  const Indices picks = part_of(list.progression->plus(-own.first), positions);
  return collect_block(cluster, with_divided(shape, list.size),
                       list_entries(shape.rank, pick_lines(shape.rank, block, picks), positions.first));
}

/// One row or column of a matrix, as this rank's block of a vector.
Storage line_of(CollectiveCall& call, const Object& A, bool is_row, Index index) {
  const Storage block = call.entries({&A});
  if (!is_row) return transpose(extract_lists(block, {indices_in({0, block.rows.size}), indices_in({index, 1})}));
  const Range own = own_range(call.cluster(), A.shape());
  const Indices row = indices_in(own.contains(index) ? Range{index - own.first, 1} : Range{0, 0});
  return collect_block(call.cluster(), vector_shape(A.shape().columns),
                       list_entries(Rank::vector, pick_lines(Rank::matrix, block, row), 0));
}

Storage submatrix(CollectiveCall& call, Operand A, const IndexList& rows, const IndexList& columns) {
  Cluster& cluster = call.cluster();
  const DividedList down(call, rows, rows_of(A.shape()));
  if (columns.list.vector() == nullptr) {
    const Indices across = whole_list(call, columns, columns_of(A.shape()));
    call.expect({Rank::matrix, down.size, across.size});
    const Storage block = call.entries(A);
    return pick_divided(cluster, {Rank::matrix, A.shape().rows, across.size},
                        extract_lists(block, {indices_in({0, block.rows.size}), across}), down);
  }
  // No rank has the whole list, so the columns are picked as rows of the transpose.
  const DividedList across(call, columns, columns_of(A.shape()));
  call.expect({Rank::matrix, down.size, across.size});
  Storage block = pick_divided(cluster, A.shape(), call.entries(A), down);
  block = transposed_block(cluster, {Rank::matrix, down.size, A.shape().columns}, block);
  block = pick_divided(cluster, {Rank::matrix, A.shape().columns, down.size}, block, across);
  return transposed_block(cluster, {Rank::matrix, across.size, down.size}, block);
}

}  // namespace

void collective::extract(const Output& C, Operand A, const IndexList& rows, const IndexList& columns) {
  CollectiveCall::run(
      "extract", C, {A.object, rows.list.vector(), columns.list.vector()}, nullptr, [&](CollectiveCall& call) {
        const Shape shape = A.shape();
        const bool one_row = rows.kind == IndexList::Kind::single || shape.rank == Rank::vector;
        if (!one_row && columns.kind != IndexList::Kind::single) return call.write(submatrix(call, A, rows, columns));

        call.cluster().agree_on((one_row ? 2 : 0) + (A.transposed ? 1 : 0));
        const Index index =
            whole_list(call, one_row ? rows : columns, one_row ? rows_of(shape) : columns_of(shape)).first;
        const Dimension along = one_row ? columns_of(shape) : rows_of(shape);
        const DividedList list(call, one_row ? columns : rows, along);
        call.expect(vector_shape(list.size));
        const Storage line =
            shape.rank == Rank::vector ? call.entries(A) : line_of(call, *A.object, one_row != A.transposed, index);
        call.write(pick_divided(call.cluster(), vector_shape(along.size), line, list));
      });
}

}  // namespace rig::detail
