// What one rank has of a distributed object.
#pragma once

#include "graphblas/core/collective.hpp"
#include "graphblas/distributed/cluster.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

class Fetcher;

/// What follows from the positions of all ranks' entries. Objects with the same positions share it.
struct Structure {
  Offset nvals = kUnknown;
  bool symmetric = false;
  std::shared_ptr<const Fetcher> halo;  // The latest. It serves the blocks that lie on its axis.
};

/// Its entries never change, so copies of an object share it, and an operation that fails has touched nothing.
/// The count and the flags are the same on all ranks. The rest may be lost on one, so its use takes a vote.
struct Share {
  explicit Share(Object own) : block(std::move(own)) {}

  /// On the local context: the rank's rows of a matrix, numbered from 0, with their true columns; its indices of a
  /// vector, numbered from 0; or the whole of a Scalar.
  Object block;
  std::shared_ptr<Structure> structure = std::make_shared<Structure>();
  bool symmetric = false;  // Values included.
  Offset made_at = 0;      // The votes until then, which tell it from other objects of its shape.
  std::shared_ptr<const Fetcher> halo;
  Cached<Object> transpose;
};

/// The dimension that is divided.
inline Index divided(Shape shape) { return shape.rank == Rank::matrix ? shape.rows : shape.columns; }

inline Shape with_divided(Shape shape, Index size) {
  (shape.rank == Rank::matrix ? shape.rows : shape.columns) = size;
  return shape;
}

inline Range own_range(const Cluster& cluster, Shape shape) {
  return shape.rank == Rank::scalar ? Range{0, 1} : cluster.own(divided(shape));
}

inline Shape block_shape(const Cluster& cluster, Shape shape) {
  return with_divided(shape, own_range(cluster, shape).size);
}

/// Never null.
std::shared_ptr<Share> share_of(const Object& A);

/// Says that all ranks have been given this very object.
void agree_on_object(Cluster& cluster, const Object& A);

/// The entries of an object on the local context: compacted, and sorted.
Storage entries_of(const Object& block);

/// An object on the local context. A storage without values gets some that mean nothing.
Object as_object(const Cluster& cluster, Rank rank, Storage storage, const Type& type,
                 Layout pinned = Layout::automatic);

/// Makes a distributed object of each rank's block. It involves no other rank.
Object from_block(const Context& context, Shape shape, Object block);

/// The same entries on axes without keys, which are as long as the keys were many.
Storage without_column_keys(Storage storage);

}  // namespace rig::detail
