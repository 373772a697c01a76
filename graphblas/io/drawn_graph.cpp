#include "graphblas/io/drawn_graph.hpp"

#include "graphblas/distributed/halo.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/edges.hpp"

namespace rig::detail::io {
namespace {

using edges::Band;

/// The first `count` items, in an array of this size.
Array<Column> resized(Device& device, const Array<Column>& items, Offset count, Offset size) {
  const auto copy = device.allocate<Column>(size);
  device.backend().copy(copy, items, count * sizeof(Column));
  return copy;
}

/// Builds the rows of one rank, or all of them if there are no others.
class RowBuilder {
 public:
  RowBuilder(const Draws& draws, Offset band_entries, const Context& local, Cluster* cluster)
      : draws_(draws),
        local_(local),
        device_(Device::of(local)),
        cluster_(cluster != nullptr && cluster->ranks() > 1 ? cluster : nullptr),
        rank_(cluster_ != nullptr ? cluster_->rank() : 0),
        owners_{draws.vertices, cluster_ != nullptr ? cluster_->ranks() : 1},
        most_draws_(divide_up(draws.count, owners_.ranks)),
        bands_(divide_up(2 * most_draws_, band_entries)),
        step_(divide_up(band_entries, 4)) {
    // Routing takes several times the room of the keys that it sends.
    constexpr Offset kRounds = 16;
    constexpr Offset kFewDraws = 1024;
    if (cluster_ != nullptr) step_ = std::min(step_, std::max(most_draws_ / kRounds, kFewDraws));
  }

  [[nodiscard]] Storage build() const {
    const Index own_rows = owners_.range(rank_).size;
    const Index height = divide_up(owners_.range(0).size, bands_);
    auto indices = device_.allocate<Column>(2 * most_draws_ + (cluster_ != nullptr ? most_draws_ / 16 : 0));
    const auto offsets = device_.allocate<Offset>(own_rows + 1);
    Offset count = 0;
    for (Index first = 0; first < owners_.range(0).size; first += height) {
      const Band band{owners_, {first, height}, bits_below(draws_.vertices)};
      const Index rows = std::min(height, own_rows - first);
      Array<Key> keys = collect(band);
      Array<Offset> no_payload;
      device_.sort(keys, no_payload, 0, band.shift + bits_below(height));
      const Ranks firsts = find_groups(device_, keys, 0);
      const Offset end = count + firsts.total(device_);
      if (end > indices.size()) indices = resized(device_, indices, count, end);
      for_each<edges::offset_in_band>(device_, rows + 1, keys, keys.size(), band.shift, firsts, count, offsets + first);
      for_each<tuples::column_of_key>(device_, keys.size(), keys, band.shift, firsts, indices + count);
      count = end;
    }
    // A copy must free enough to be worth the room for both.
    indices = indices.size() - count <= count / 16 ? indices.first(count) : resized(device_, indices, count, count);
    const bool one = true;
    return sparse_matrix(device_, {own_rows}, {draws_.vertices}, std::make_shared<const Pattern>(offsets, indices),
                         iso_values(device_, type_of<bool>, &one));
  }

 private:
  /// What this rank gets of the band from the edges that all draw at this point of their shares.
  [[nodiscard]] Array<Key> draw(Offset done, const Band& band) const {
    const Range share = Partition{draws_.count, owners_.ranks}.range(rank_);
    const Offset size = std::min(step_, share.size - done);
    Array<Column> ends;
    if (size > 0) {
      const Vector<Edge> drawn = draws_.edges(share.first + done, size, local_);
      ends = expand(device_, entries_of(Access::object(drawn)).values, size).bytes.as<Column>();
    }
    const Ranks kept = rank_bits(device_, mark<edges::in_band>(device_, ends.size(), ends, band));
    auto keys = device_.allocate<Key>(kept.total(device_));
    const auto rows = cluster_ != nullptr ? device_.allocate<Index>(keys.size()) : Array<Index>{};
    for_each<edges::key_in_band>(device_, ends.size(), ends, kept, band, keys, rows);
    if (cluster_ == nullptr) return keys;
    return Routing(*cluster_, draws_.vertices, Indices::of(rows)).send(Indices::of(keys.as<Index>())).items.as<Key>();
  }

  /// The band's entries in no order, with their repeats.
  [[nodiscard]] Array<Key> collect(const Band& band) const {
    std::vector<Array<Key>> pieces;
    Offset count = 0;
    for (Offset done = 0; done < most_draws_; done += step_) count += pieces.emplace_back(draw(done, band)).size();
    if (pieces.size() == 1) return pieces.front();
    const auto keys = device_.allocate<Key>(count);
    Key* next = keys;
    for (const Array<Key>& piece : pieces) {
      device_.backend().copy(next, piece, piece.bytes());
      next += piece.size();
    }
    return keys;
  }

  const Draws& draws_;
  const Context& local_;
  Device& device_;
  Cluster* cluster_;  // Null if there are no other ranks.
  int rank_;
  Partition owners_;
  Offset most_draws_;  // Of one rank.
  Offset bands_;
  Offset step_;  // The edges that a rank draws at a time.
};

}  // namespace

Matrix<bool> drawn_graph(const Draws& draws, Offset band_entries, const Context& context) {
  Matrix<bool> A(draws.vertices, draws.vertices, context);
  if (draws.count == 0) return A;
  Object& object = Access::object(A);
  // The first product is spared its wait for the profile, as after from_tuples, or for the halo.
  if (is_distributed(context)) {
    Cluster& cluster = Cluster::of(context);
    cluster.together("generate_graph", [&] {
      cluster.agree_on(draws.name.data(), draws.name.size());
      object = from_block(context, object.shape(),
                          as_object(cluster, Rank::matrix,
                                    RowBuilder(draws, band_entries, cluster.local(), &cluster).build(), object.type()));
      halo_of(cluster, *object.share());
    });
  } else {
    const Storage rows = RowBuilder(draws, band_entries, context, nullptr).build();
    rows.pattern->profile(*rows.device);
    object.install(object.shape(), context, rows);
  }
  object.declare_symmetric();
  return A;
}

}  // namespace rig::detail::io
