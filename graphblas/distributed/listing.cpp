// Full vectors that list something, and so have to be spread evenly again.
#include "graphblas/distributed/collective_call.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/ordering.hpp"
#include "kernels/portable/routing.hpp"

namespace rig::detail {
namespace {

/// The list that has each rank's `count` values in turn.
void write_list(CollectiveCall& call, const Values& values, Offset count) {
  const auto [own, size] = spread_evenly(call.cluster(), values, count);
  call.expect(vector_shape(size));
  call.write(full_storage(call.device(), block_shape(call.cluster(), vector_shape(size)), own));
}

/// Where to cut pairs of key and index, which are sorted, so that every rank gets about as many. Each rank offers
/// samples at even steps, which stand for as many pairs as lie between them.
Parts cut_by_samples(Cluster& cluster, const Array<Key>& keys, const Array<Index>& indices) {
  Device& device = cluster.device();
  const Offset ranks = cluster.ranks();
  const Offset count = keys.size();
  std::vector<Offset> places(ranks);
  for (Offset k = 0; k < ranks; ++k) places[k] = k * count / ranks;
  std::vector<Key> own(2 * ranks + 1, count);
  if (count > 0) {
    const auto slots = device.upload(places.data(), ranks);
    device.download(own.data(), gather(device, as_values(keys.as<Index>()), slots).bytes, slots.bytes());
    device.download(own.data() + ranks, gather(device, as_values(indices), slots).bytes, slots.bytes());
  }
  std::vector<Key> offered(own.size() * ranks);
  cluster.gather(own.data(), offered.data(), own.size() * sizeof(Key));

  std::vector<std::array<Key, 3>> samples;  // Each with the number of its rank's pairs.
  Key total = 0;
  for (const Key* of_rank = offered.data(); of_rank != offered.data() + offered.size(); of_rank += own.size()) {
    for (Offset k = 0; k < ranks && of_rank[2 * ranks] > 0; ++k)
      samples.push_back({of_rank[k], of_rank[ranks + k], of_rank[2 * ranks]});
    total += of_rank[2 * ranks];
  }
  std::ranges::sort(samples);
  std::vector<Key> bounds;
  Key passed = 0;
  for (const auto& [key, index, weight] : samples) {
    while (std::ssize(bounds) < 2 * ranks && passed >= bounds.size() / 2 * total)
      bounds.insert(bounds.end(), {key, index});
    passed += weight;
  }

  std::vector<Offset> cuts(ranks + 1, count);
  const auto found = device.allocate<Offset>(std::ssize(bounds) / 2);
  for_each<routing::cut_at_bound>(device, found.size(), keys, indices, count,
                                  device.upload(bounds.data(), std::ssize(bounds)), found);
  device.download(cuts.data(), found, found.bytes());
  Parts parts;
  for (Offset k = 0; k < ranks; ++k) parts.push_back({cuts[k], cuts[k + 1] - cuts[k]});
  return parts;
}

}  // namespace

void collective::iota(const Output& w, Index size, const Context* context) {
  const Object anchor(type_of<Index>, vector_shape(0), *context);
  CollectiveCall::run("iota", w, {&anchor}, nullptr, [&](CollectiveCall& call) {
    call.expect(vector_shape(size));
    const Range own = call.cluster().own(size);
    const Storage everywhere =
        full_storage(call.device(), vector_shape(own.size), allocate_values(call.device(), type_of<Index>, 0));
    call.write(everywhere.with(as_values(listed(call.device(), indices_in(own)))));
  });
}

void collective::indices_of(const Output& w, Operand A) {
  CollectiveCall::run("indices_of", w, {A.object}, nullptr, [&](CollectiveCall& call) {
    const Indices columns =
        list_entries(A.shape().rank, call.entries(A, /*with_values=*/false), own_range(call.cluster(), A.shape()).first)
            .cells.columns;
    write_list(call, as_values(listed(call.device(), columns)), columns.size);
  });
}

void collective::values_of(const Output& w, Operand A) {
  CollectiveCall::run("values_of", w, {A.object}, nullptr, [&](CollectiveCall& call) {
    const Storage block = call.entries(A);
    write_list(call, block.presence ? to_sparse(block).values : block.values, block.count());
  });
}

void collective::sort_order(const Output& w, const Object& u) {
  CollectiveCall::run("sort_order", w, {&u}, nullptr, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    Device& device = call.device();
    const int bits = ordering::key_bits(u.type().code, u.type().size);
    const auto [cells, values] = list_entries(Rank::vector, call.entries({&u}), own_range(cluster, u.shape()).first);
    auto keys = device.allocate<Key>(cells.size());
    for_each<ordering::key_of_value>(device, keys.size(), values, keys, nullptr);
    Array<Index> indices = picked(device, cells.columns, {});
    device.sort(keys, indices, 0, bits);

    const Parts sent = cut_by_samples(cluster, keys, indices);
    const Parts received = cluster.announce(sent);
    keys = cluster.exchange(keys, sent, received);
    indices = cluster.exchange(indices, sent, received);
    device.sort(keys, indices, 0, bits);  // It is stable, and lower ranks have lower indices.
    write_list(call, as_values(indices), indices.size());
  });
}

}  // namespace rig::detail
