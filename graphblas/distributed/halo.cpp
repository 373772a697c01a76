#include "graphblas/distributed/halo.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "kernels/portable/halos.hpp"

namespace rig::detail {
namespace {

Storage on_halo(const Cluster& cluster, const Storage& block) {
  Device& device = cluster.device();
  const Range own = always_in_halo(cluster, block.columns.size, block.slots());
  if (block.dense() || (!block.columns.hypersparse() && cluster.own(block.columns.size).size == block.columns.size))
    return block;

  const Offset extent = block.columns.extent();
  const Array<Column>& indices = block.pattern->indices();
  const auto used = device.zeros<Word>(words_for(extent));
  for_each<halos::mark_column>(device, block.slots(), indices, used);
  const Ranks outside = rank_bits(device, mark<halos::is_used_outside>(device, extent, used, block.columns, own));
  const Offset count = outside.total(device) + own.size;
  if (count == extent && !block.columns.hypersparse()) return block;
  if (count > kMaxExtent)
    throw OutOfMemory(
        fmt::format("{}: a rank's rows use {} columns; the most is {}", Trace::operation(), count, kMaxExtent));

  const halos::Renumbering renumbering{block.columns, outside, own};
  const Axis columns{.size = block.columns.size, .keys = device.allocate<Index>(count), .halo = true};
  const auto below = device.allocate<Offset>(1);
  const auto renumbered = device.allocate<Column>(block.slots());
  for_each<halos::count_below>(device, 1, renumbering, below);
  for_each<halos::list_key>(device, extent + own.size, renumbering, below, columns.keys);
  for_each<halos::renumber>(device, block.slots(), indices, renumbering, below, renumbered);
  return sparse_matrix(device, block.rows, columns,
                       std::make_shared<const Pattern>(block.pattern->offsets(), renumbered), block.values);
}

}  // namespace

Range always_in_halo(const Cluster& cluster, Index columns, Offset entries) {
  const Range own = cluster.own(columns);
  return wants_keys(cluster.device(), own.size, entries) ? Range{own.first, 0} : own;
}

Halo halo_of(Cluster& cluster, Share& share, bool built_on_halo) {
  Storage block = entries_of(share.block);
  const auto serves = [&](const std::shared_ptr<const Fetcher>& kept) {
    return cluster.all(kept && kept->axis() == block.columns);
  };
  if (!serves(share.halo)) {
    share.halo.reset();  // If the rest fails on some ranks only, none may go on with an older one.
    if (!serves(share.structure->halo)) {
      share.structure->halo.reset();
      const Storage renumbered = built_on_halo ? block : on_halo(cluster, block);
      if (renumbered.columns != block.columns) share.block.install(share.block.shape(), cluster.local(), renumbered);
      block = renumbered;
      cluster.device().chose(Path::ranks_halo, "{} of {} columns", block.columns.extent(), block.columns.size);
      share.structure->halo = std::make_shared<const Fetcher>(cluster, block.columns);
    }
    share.halo = share.structure->halo;
  }
  const Layout layout = block.dense() ? Layout::full : Layout::sparse;
  return {share.halo, as_object(cluster, Rank::matrix, without_column_keys(block), share.block.type(), layout)};
}

}  // namespace rig::detail
