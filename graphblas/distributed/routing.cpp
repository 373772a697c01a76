#include "graphblas/distributed/routing.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/routing.hpp"

namespace rig::detail {

Parts parts_by_owner(const Cluster& cluster, Index size, const Indices& rising) {
  Parts parts(cluster.ranks(), Range{0, rising.size});
  if (cluster.ranks() == 1 || rising.size == 0) return parts;
  Device& device = cluster.device();
  std::vector<Offset> cuts(cluster.ranks() + 1);
  const auto found = device.allocate<Offset>(std::ssize(cuts));
  for_each<routing::cut>(device, found.size(), rising, cluster.partition(size), found);
  device.download(cuts.data(), found, found.bytes());
  for (int rank = 0; rank < cluster.ranks(); ++rank) parts[rank] = {cuts[rank], cuts[rank + 1] - cuts[rank]};
  return parts;
}

Routing::Routing(Cluster& cluster, Index size, const Indices& destinations, bool rising) : cluster_(cluster) {
  if (rising || cluster.ranks() == 1 || destinations.size < 2) {
    sent_ = parts_by_owner(cluster, size, destinations);
  } else {
    Device& device = cluster.device();
    auto owners = device.allocate<Key>(destinations.size);
    order_ = device.allocate<Offset>(destinations.size);
    for_each<routing::key_of_owner>(device, destinations.size, destinations, cluster.partition(size), owners, order_);
    device.sort(owners, order_, 0, bits_below(cluster.ranks()));
    sent_ = parts_by_owner(cluster, cluster.ranks(), Indices::of(owners.as<Index>()));
  }
  received_ = cluster.announce(sent_);
}

Indices Routing::send(const Indices& items) const {
  Device& device = cluster_.device();
  const auto ordered = order_ == nullptr ? listed(device, items) : device.allocate<Index>(items.size);
  if (order_ != nullptr) for_each<routing::pick>(device, items.size, items, order_, ordered);
  return Indices::of(cluster_.exchange(ordered, sent_, received_));
}

Values Routing::send(const Values& items) const {
  return exchange(cluster_, gather(cluster_.device(), items, order_), sent_, received_);
}

Array<Index> listed(Device& device, const Indices& indices) {
  if (indices.listed() && indices.first == 0) return indices.items.first(indices.size);
  const auto items = device.allocate<Index>(indices.size);
  for_each<routing::pick>(device, indices.size, indices, nullptr, items);
  return items;
}

Values exchange(Cluster& cluster, const Values& values, const Parts& sent, const Parts& received) {
  if (values.type == nullptr) return {};
  Device& device = cluster.device();
  Values arrived = allocate_values(device, *values.type, end_of(received));
  cluster.exchange(expand(device, values, end_of(sent)).bytes, sent, arrived.bytes, received, values.type->size);
  return arrived;
}

Values gather_everywhere(Cluster& cluster, const Values& values, Offset count) {
  return exchange(cluster, values, Parts(cluster.ranks(), Range{0, count}), cluster.line_up(count));
}

std::pair<Values, Index> spread_evenly(Cluster& cluster, const Values& values, Offset count) {
  const Parts held = cluster.line_up(count);
  const Index size = end_of(held);
  const auto overlap = [](Range within, Range other) {
    const Index first = std::clamp(other.first, within.first, within.end());
    return Range{first - within.first, std::clamp(other.end(), within.first, within.end()) - first};
  };
  Parts sent;
  Parts received;
  for (int peer = 0; peer < cluster.ranks(); ++peer) {
    sent.push_back(overlap(held[cluster.rank()], cluster.partition(size).range(peer)));
    received.push_back(overlap(cluster.own(size), held[peer]));
  }
  return {exchange(cluster, values, sent, received), size};
}

Entries list_entries(Rank rank, const Storage& block, Index first) {
  const Storage sparse = to_sorted(to_sparse(block));
  Cells cells = list_cells(sparse);
  Indices& major = rank == Rank::matrix ? cells.rows : cells.columns;
  major = major.plus(first);
  return {cells, sparse.values};
}

Entries send_to_owners(Cluster& cluster, Shape shape, const Entries& entries) {
  const Cells& cells = entries.cells;
  const bool matrix = shape.rank == Rank::matrix;
  const Indices& major = matrix ? cells.rows : cells.columns;
  const Routing routing(cluster, divided(shape), major);
  const Indices own = routing.send(major).plus(-own_range(cluster, shape).first);
  const Cells arrived =
      matrix ? Cells{own, routing.send(cells.columns)} : Cells{Indices::progression(0, 0, own.size), own};
  return {arrived, routing.send(entries.values)};
}

Storage collect_block(Cluster& cluster, Shape shape, const Entries& entries) {
  Device& device = cluster.device();
  const auto [cells, values] = send_to_owners(cluster, shape, entries);
  return assemble(device, block_shape(cluster, shape), cells, iso_if_uniform(device, values, cells.size()),
                  /*in_order=*/false);
}

Entries joined(Device& device, std::span<const Entries> lists) {
  Offset count = 0;
  for (const Entries& list : lists) count += list.cells.size();
  const Type& type = *lists.front().values.type;
  Entries all{allocate_cells(device, count), allocate_values(device, type, count)};
  Offset first = 0;
  for (const auto& [cells, values] : lists) {
    for_each<routing::pick>(device, cells.size(), cells.rows, nullptr, all.cells.rows.items + first);
    for_each<routing::pick>(device, cells.size(), cells.columns, nullptr, all.cells.columns.items + first);
    if (cells.size() > 0)
      device.backend().copy(all.values.bytes + first * type.size, expand(device, values, cells.size()).bytes,
                            cells.size() * type.size);
    first += cells.size();
  }
  return all;
}

}  // namespace rig::detail
