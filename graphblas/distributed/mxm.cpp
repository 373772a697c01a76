// mxm: each rank fetches the rows of B that its halo names, and multiplies its own rows by them.
//
// On a power-law graph those are most of B, so they come a range of columns at a time. Each sum is then still made in
// one piece, and each entry travels once.
#include "graphblas/distributed/halo.hpp"
#include "graphblas/distributed/lists.hpp"
#include "graphblas/distributed/transpose.hpp"
#include "graphblas/operations/extract.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

/// The operands of a local product that gives some columns of the result.
struct ColumnBatch {
  Operand left;
  Operand right;
  MaskOperand mask;
  bool is_whole;
};

Object columns_of_mask(const Cluster& cluster, const MaskOperand& mask, Range columns) {
  const Storage block = entries_of(*mask.object);
  const Cells lists{Indices::progression(0, 1, block.rows.size), Indices::progression(columns.first, 1, columns.size)};
  const Storage part = extract_lists(block.dense() ? block : within_columns(block, columns), lists);
  return as_object(cluster, Rank::matrix, part, mask.object->type());
}

/// Calls multiply(batch) for ranges of columns, from left to right. `whole` is the output of one that is the only one.
template <class Multiply>
void in_batches(CollectiveCall& call, Operand A, Operand B, const Operator& semiring, const Output& whole,
                const Multiply& multiply) {
  Cluster& cluster = call.cluster();
  Device& device = call.device();
  cluster.agree_on(A.transposed ? 1 : 0);
  const Halo halo = halo_of(cluster, *share_of(A, semiring.reads(0)));
  const Storage right = call.entries(B, semiring.reads(1));
  const MaskOperand mask = call.mask();
  const Index width = B.shape().columns;

  Range columns{0, width};
  for (bool first = true; first || columns.first < width;) {
    const Offset most = columns.size > 1 ? device.tuning().fetched_entries : std::numeric_limits<Offset>::max();
    std::optional<Storage> fetched = halo.fetcher->fetch_rows(cluster, right, columns, most);
    if (!fetched) {
      columns.size /= 2;
      continue;
    }
    device.chose(Path::ranks_batch, "{} entries in {} columns from {} on", fetched->slots(), columns.size,
                 columns.first);
    const bool is_roomy = cluster.most(fetched->slots()) < device.tuning().fetched_entries / 3;
    const Object rows = as_object(cluster, Rank::matrix, *std::exchange(fetched, std::nullopt), B.object->type());
    ColumnBatch batch{{&halo.matrix}, {&rows}, mask, columns.size == width};
    std::optional<Object> part_of_mask;
    if (mask.object != nullptr && !batch.is_whole)
      batch.mask.object = &part_of_mask.emplace(columns_of_mask(cluster, mask, columns));
    const Located located(semiring, device, batch.is_whole ? whole : Output{}, {cluster.own(A.shape().rows).first},
                          {.keys = halo.columns().keys}, {columns.first});
    multiply(batch);
    columns = {columns.end(), std::min(is_roomy ? 2 * columns.size : columns.size, width - columns.end())};
    first = false;
  }
}

}  // namespace

void collective::mxm(const Output& C, Operand A, Operand B, const Operator& semiring, const Descriptor& descriptor) {
  CollectiveCall::run("mxm", C, {A.object, B.object}, &semiring, [&](CollectiveCall& call) {
    call.expect(product_shape(A, B));
    const Output output = call.output();
    std::vector<Operand> tiles;
    in_batches(call, A, B, semiring, output, [&](const ColumnBatch& batch) {
      if (batch.is_whole) return core::mxm(output, batch.left, batch.right, semiring, descriptor);
      Object tile(*semiring.result, {Rank::matrix, 0, 0}, call.cluster().local());
      core::mxm({.object = &tile, .adopts = true, .mask = batch.mask}, batch.left, batch.right, semiring, descriptor);
      tiles.push_back({&call.keep(std::move(tile))});
    });
    if (!tiles.empty()) core::concatenate(output, tiles, 1, std::ssize(tiles));
  });
}

void collective::partial_sums_of_product(const Output& w, Operand A, Operand B, const Operator& semiring) {
  CollectiveCall::run("reduce_product", w, {A.object, B.object}, &semiring, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    const Shape shape = product_shape(A, B);
    call.expect(vector_shape(0), shape);
    std::vector<Entries> sums;
    in_batches(call, A, B, semiring, {}, [&](const ColumnBatch& batch) {
      Object part(*semiring.result, vector_shape(0), cluster.local());
      core::partial_sums_of_product({.object = &part, .adopts = true, .mask = batch.mask}, batch.left, batch.right,
                                    semiring);
      sums.push_back(list_entries(Rank::vector, entries_of(part), 0));
    });
    const Entries own = joined(call.device(), sums);
    const auto [values, size] = spread_evenly(cluster, own.values, own.cells.size());
    call.expect(vector_shape(size), shape);
    const Output output = call.output({});
    output.object->install(output.object->shape(), cluster.local(),
                           full_storage(call.device(), output.object->shape(), values));
  });
}

}  // namespace rig::detail
