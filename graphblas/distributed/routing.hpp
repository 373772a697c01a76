// Sends items to the ranks that own them.
#pragma once

#include "graphblas/distributed/pieces.hpp"

namespace rig::detail {

/// Sends the k-th item of some lists to the owner of the k-th of some indices. Items arrive in the order of the ranks
/// that sent them, and then in their own.
class Routing {
 public:
  /// The indices are below `size`. If they are `rising`, it needs no sort.
  Routing(Cluster& cluster, Index size, const Indices& destinations, bool rising = false);

  [[nodiscard]] const Parts& received() const { return received_; }
  [[nodiscard]] Offset count() const { return end_of(received_); }

  [[nodiscard]] Indices send(const Indices& items) const;
  /// They arrive one for each item, unless there are none to send.
  [[nodiscard]] Values send(const Values& items) const;

 private:
  Cluster& cluster_;
  Array<Offset> order_;
  Parts sent_;
  Parts received_;
};

/// Each rank's part of a rising list. It waits.
Parts parts_by_owner(const Cluster& cluster, Index size, const Indices& rising);

Values exchange(Cluster& cluster, const Values& values, const Parts& sent, const Parts& received);

/// Every rank's `count` values, on every rank.
Values gather_everywhere(Cluster& cluster, const Values& values, Offset count);
Indices gather_everywhere(Cluster& cluster, const Indices& indices);

/// This rank's part of the list that has each rank's `count` values in turn, and the length of that list.
std::pair<Values, Index> spread_evenly(Cluster& cluster, const Values& values, Offset count);

/// What each rank brings for an object of this shape, at its owner and numbered as in its block.
Entries send_to_owners(Cluster& cluster, Shape shape, const Entries& entries);

/// The same as a block. No cell may repeat.
Storage collect_block(Cluster& cluster, Shape shape, const Entries& entries);

}  // namespace rig::detail
