// Asks owners for entries of vectors, or rows of matrices.
#pragma once

#include <optional>

#include "graphblas/distributed/routing.hpp"

namespace rig::detail {

/// The indices of a divided dimension that this rank needs, and those of its own that each rank needs. It is made once,
/// and serves any object of that size. All ranks make and use theirs together.
class Fetcher {
 public:
  /// An axis without keys asks for every index.
  Fetcher(Cluster& cluster, const Axis& needed);

  [[nodiscard]] const Axis& axis() const { return needed_; }
  [[nodiscard]] std::size_t bytes() const { return wanted_.bytes(); }

  /// From each rank's block of a vector, a dense one with a position for each needed index.
  /// Values travel bare, and with a bit for each unless the vector is full.
  [[nodiscard]] Storage fetch(Cluster& cluster, const Storage& block) const;

  /// From each rank's block of a matrix, one with a row for each needed index, and these columns numbered from 0.
  /// Nothing, if some rank would have to send or receive more than `most` entries.
  [[nodiscard]] std::optional<Storage> fetch_rows(Cluster& cluster, const Storage& block, Range columns,
                                                  Offset most) const;
  /// Whole rows of a matrix, or entries of a vector.
  [[nodiscard]] Storage fetch(Cluster& cluster, Rank rank, const Storage& block) const;

 private:
  [[nodiscard]] std::optional<Storage> fetch_full_rows(Cluster& cluster, const Storage& block, Range columns,
                                                       Offset most) const;

  Axis needed_;
  Parts got_;            // Of the needed indices, by their owners.
  Array<Index> wanted_;  // Numbered as in the block. This rank's own come last.
  Parts given_;          // Of those, by who asks.
};

/// The different indices of a list, and where each of its items lies among them.
struct Distinct {
  Distinct(Device& device, Index size, const Indices& list);

  Axis axis;
  Indices places;
};

/// The entries of a matrix in these columns, which stay as they are numbered.
Storage within_columns(const Storage& matrix, Range columns);

}  // namespace rig::detail
