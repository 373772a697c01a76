#include "graphblas/distributed/routing.hpp"

#include "graphblas/runtime/launch.hpp"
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
  const auto ordered = order_ == nullptr ? listed(device, items) : picked(device, items, order_);
  return Indices::of(cluster_.exchange(ordered, sent_, received_));
}

Values Routing::send(const Values& items) const {
  return exchange(cluster_, gather(cluster_.device(), items, order_), sent_, received_);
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

Indices gather_everywhere(Cluster& cluster, const Indices& indices) {
  return Indices::of(
      gather_everywhere(cluster, as_values(listed(cluster.device(), indices)), indices.size).bytes.as<Index>());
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

}  // namespace rig::detail
