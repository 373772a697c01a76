#include "graphblas/distributed/fetcher.hpp"

#include "graphblas/operations/extract.hpp"
#include "graphblas/operations/region.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/halos.hpp"
#include "kernels/portable/routing.hpp"

namespace rig::detail {
namespace {

bool has_every_entry(const Storage& block) {
  return (block.full() && !block.hypersparse()) || block.rows.size == 0 || block.columns.size == 0;
}

/// The words that hold a bit for each item of some parts.
class PackedBits {
 public:
  PackedBits(Device& device, const Parts& items) {
    for (const Range part : items)
      words_.push_back({words_.empty() ? 0 : words_.back().end(), divide_up(part.size, kWordBits)});
    Parts both = items;
    both.insert(both.end(), words_.begin(), words_.end());
    table_ = device.upload(both.data(), std::ssize(both));
  }

  [[nodiscard]] const Parts& words() const { return words_; }
  operator halos::PartsView() const { return {std::ssize(words_), table_, table_ + words_.size()}; }

 private:
  Parts words_;
  Array<Range> table_;
};

/// The parts of the entries of some rows, from the parts of those rows.
Parts entries_in(Device& device, const Array<Offset>& starts, const Parts& rows) {
  std::vector<Offset> ends;
  for (const Range part : rows) ends.insert(ends.end(), {part.first, part.end()});
  const auto found = device.upload(ends.data(), std::ssize(ends));
  for_each<routing::pick>(device, found.size(), Indices::of(starts), found, found);
  device.download(ends.data(), found, found.bytes());
  Parts parts;
  for (std::size_t k = 0; k < ends.size(); k += 2) parts.push_back({ends[k], ends[k + 1] - ends[k]});
  return parts;
}

}  // namespace

Fetcher::Fetcher(Cluster& cluster, const Axis& needed) : needed_(needed) {
  Device& device = cluster.device();
  const Indices indices = needed.hypersparse() ? Indices::of(needed.keys) : Indices::progression(0, 1, needed.size);
  got_ = parts_by_owner(cluster, needed.size, indices);
  given_ = cluster.announce(got_);
  if (cluster.ranks() == 1 && !needed.hypersparse()) return;  // The block is the answer.

  Range& own = given_[cluster.rank()];
  const Offset count = end_of(given_);
  for (int peer = cluster.rank() + 1; peer < cluster.ranks(); ++peer) given_[peer].first -= own.size;
  own.first = count - own.size;
  wanted_ = cluster.exchange(listed(device, indices), got_, given_);
  for_each<routing::pick>(device, count, Indices::of(wanted_).plus(-cluster.own(needed.size).first), nullptr, wanted_);
}

Storage Fetcher::fetch(Cluster& cluster, const Storage& block) const {
  if (wanted_ == nullptr) return block;
  Device& device = cluster.device();
  const bool full = cluster.all(has_every_entry(block));

  // A rank that needs all that it owns copies that in one piece.
  Parts sent = given_;
  Parts received = got_;
  Range copied{0, 0};
  if (block.columns.size > 0 && got_[cluster.rank()].size == block.columns.size) {
    copied = got_[cluster.rank()];
    sent[cluster.rank()].size = received[cluster.rank()].size = 0;
  }
  const Storage own = copied.size > 0 ? to_dense(relabel(block, {1}, {copied.size})) : block;
  const Indices picks = Indices::of(wanted_.first(wanted_.size() - copied.size));
  const Storage picked = extract_lists(own, {Indices::progression(0, 1, 1), picks});

  Storage fetched = dense_vector(device, {needed_.extent()}, {});
  if (const Type* type = block.values.type) {
    fetched.values = allocate_values(device, *type, needed_.extent());
    cluster.exchange(expand(device, picked.values, picks.size).bytes, sent, fetched.values.bytes, received, type->size);
    if (copied.size > 0) {
      device.backend().copy(fetched.values.bytes + copied.first * type->size,
                            expand(device, own.values, copied.size).bytes, copied.size * type->size);
    }
  }
  if (full) return fetched;

  const PackedBits leaving(device, sent);
  const PackedBits arriving(device, received);
  const auto packed =
      mark<halos::pack_bit>(device, end_of(leaving.words()) * kWordBits, leaving, words_of(to_dense(picked).presence));
  const Array<Word> words = cluster.exchange(packed, leaving.words(), arriving.words());
  return fetched.with(make_presence(
      mark<halos::unpack_bit>(device, needed_.extent(), arriving, words, copied, words_of(own.presence))));
}

std::optional<Storage> Fetcher::fetch_full_rows(Cluster& cluster, const Storage& block, Range columns,
                                                Offset most) const {
  if (cluster.most(std::max(wanted_.size(), needed_.extent())) > most / std::max<Index>(columns.size, 1))
    return std::nullopt;
  const auto widened = [&](Parts parts) {
    for (Range& part : parts) part = {part.first * columns.size, part.size * columns.size};
    return parts;
  };
  const Storage picked =
      extract_lists(block, {Indices::of(wanted_), Indices::progression(columns.first, 1, columns.size)});
  return dense_matrix(cluster.device(), {needed_.extent()}, {columns.size},
                      exchange(cluster, picked.values, widened(given_), widened(got_)));
}

std::optional<Storage> Fetcher::fetch_rows(Cluster& cluster, const Storage& block, Range columns, Offset most) const {
  if (wanted_ == nullptr && columns.size == block.columns.size) return block;
  if (cluster.all(has_every_entry(block)) && block.columns.size <= kMaxExtent && needed_.size > 0)
    return fetch_full_rows(cluster, block, columns, most);

  Device& device = cluster.device();
  const Storage source = to_sparse(within_columns(block, columns));
  const Indices rows = Indices::of(wanted_);
  const auto starts = device.allocate<Offset>(rows.size + 1);
  for_each<halos::row_length>(device, starts.size(), source.view(), rows, starts);
  const auto lengths = device.allocate<Offset>(starts.size());
  device.backend().copy(lengths, starts, starts.bytes());
  device.scan(starts);
  const Parts sent = entries_in(device, starts, given_);
  const Parts received = cluster.announce(sent);
  if (cluster.most(std::max(end_of(sent), end_of(received))) > most) return std::nullopt;

  const auto offsets = device.zeros<Offset>(needed_.extent() + 1);
  cluster.exchange(lengths, given_, offsets, got_, sizeof(Offset));
  device.scan(offsets);
  auto true_columns = device.allocate<Index>(end_of(sent));
  Values values = values_like(device, source.values, true_columns.size());
  for_each<halos::take_entry>(device, true_columns.size(), starts, source.view(), rows, source.values, columns.first,
                              true_columns, values.unless_iso());
  true_columns = cluster.exchange(true_columns, sent, received);
  values = iso_if_uniform(device, exchange(cluster, values, sent, received), true_columns.size());

  const Axis axis = axis_for(device, columns.size, Indices::of(true_columns));
  const auto indices = device.allocate<Column>(true_columns.size());
  for_each<halos::store_column>(device, indices.size(), true_columns, axis, indices);
  return sparse_matrix(device, {needed_.extent()}, axis, std::make_shared<const Pattern>(offsets, indices), values);
}

Storage Fetcher::fetch(Cluster& cluster, Rank rank, const Storage& block) const {
  if (rank != Rank::matrix) return fetch(cluster, block);
  return fetch_rows(cluster, block, {0, block.columns.size}, std::numeric_limits<Offset>::max()).value();
}

Distinct::Distinct(Device& device, Index size, const Indices& list)
    : axis{size, distinct(device, size, list)}, places(Indices::of(device.allocate<Index>(list.size))) {
  for_each<routing::place_on_axis>(device, list.size, list, axis, places.items);
}

Storage within_columns(const Storage& matrix, Range columns) {
  const Cells lists{Indices::progression(0, 1, matrix.rows.size), Indices::progression(columns.first, 1, columns.size)};
  return Region(*matrix.device, lists, matrix.rows.size, matrix.columns.size).crop(matrix);
}

}  // namespace rig::detail
