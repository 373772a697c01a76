#include "graphblas/distributed/transpose.hpp"

#include "graphblas/distributed/routing.hpp"
#include "graphblas/operations/concatenate.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/routing.hpp"

namespace rig::detail {
namespace {

bool is_own_transpose(const Share& share, bool with_values) {
  return share.symmetric || (!with_values && share.structure->symmetric);
}

/// One more pass finds out whether the matrix is symmetric, and so need not keep what was just built.
void note_symmetry(Cluster& cluster, const Storage& block, const Storage& transposed, Share& share) {
  const Storage first = to_sparse(block);
  const Storage second = to_sparse(transposed);
  const bool same_places = line_up_slots(first, second).same;
  const bool same_values =
      same_places && tally<routing::differs>(cluster.device(), first.slots(), first.values, second.values) == 0;
  const Offset difference = cluster.most(same_values ? 0 : same_places ? 1 : 2);
  share.symmetric = difference == 0;
  share.structure->symmetric = difference < 2;
}

}  // namespace

// Lists of cells take many times the room of a block, so the rows of the result come a band at a time.
Storage transposed_block(Cluster& cluster, Shape shape, const Storage& block) {
  Device& device = cluster.device();
  const Shape flipped{Rank::matrix, shape.columns, shape.rows};
  const Partition columns = cluster.partition(shape.columns);
  const Index own_rows = cluster.own(shape.columns).size;
  const Offset bands = std::clamp<Offset>(cluster.most(block.slots()) / device.tuning().band_entries, 1,
                                          device.tuning().transpose_bands);
  const Index height = divide_up(columns.range(0).size, bands);

  std::vector<Storage> tiles;
  for (Offset k = 0; k < bands; ++k) {
    const Range band{k * height, height};
    const Storage part = bands == 1 ? block
                                    : keep_entries(block, make_presence(mark<routing::in_band>(
                                                              device, block.slots(), block.view(), columns, band)));
    Entries entries = list_entries(Rank::matrix, part, cluster.own(shape.rows).first);
    std::swap(entries.cells.rows, entries.cells.columns);
    entries = send_to_owners(cluster, flipped, entries);
    const Shape tile{Rank::matrix, std::clamp<Index>(own_rows - band.first, 0, height), shape.rows};
    const Values values = iso_if_uniform(device, entries.values, entries.cells.size());
    tiles.push_back(assemble(device, tile, {entries.cells.rows.plus(-band.first), entries.cells.columns}, values,
                             /*in_order=*/false));
  }
  return bands == 1 ? tiles.front() : stack(std::move(tiles));
}

std::shared_ptr<Share> share_of(Operand A, bool with_values) {
  std::shared_ptr<Share> share = share_of(*A.object);
  if (!A.transposed || is_own_transpose(*share, with_values)) return share;
  Cluster& cluster = Cluster::of(A.object->context());
  if (const auto cached = share->transpose.get(); cluster.all(cached != nullptr)) return cached->share();
  share->transpose.take();

  Device& device = cluster.device();
  const Shape shape = A.object->shape();
  const Storage block = entries_of(share->block);
  device.count(&Counters::transposes);
  device.chose(Path::ranks_transpose, "none is cached for {} slots", block.slots());
  const Storage transposed = transposed_block(cluster, shape, block);
  if (shape.rows == shape.columns) note_symmetry(cluster, block, transposed, *share);
  if (share->symmetric) return share;
  Object whole =
      from_block(A.object->context(), A.shape(), as_object(cluster, Rank::matrix, transposed, A.object->type()));
  const auto kept = share->transpose.set(device.caches(), std::move(whole));
  return is_own_transpose(*share, with_values) ? share : kept->share();
}

bool transpose_is_ready(const Object& A, bool with_values) {
  const std::shared_ptr<Share> share = share_of(A);
  return is_own_transpose(*share, with_values) || Cluster::of(A.context()).all(share->transpose.get() != nullptr);
}

}  // namespace rig::detail
