// The structure of a sparse matrix or vector, shared by every object that has it.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "graphblas/storage/bit_set.hpp"
#include "graphblas/storage/plans.hpp"

namespace rig::detail {

struct RowIndex {
  Ranks heads;
  Array<Column> rows;
  [[nodiscard]] RowIndexView view() const { return {heads, rows}; }
};

/// Indexes the rows that these offsets cut `slots` items into. It does not wait.
RowIndex index_rows(Device& device, const Array<Offset>& offsets, Offset slots);

/// Compressed rows, which never change, and what has been worked out about them.
class Pattern {
 public:
  struct Profile {
    Offset longest_row;
    Offset occupied_rows;
    Presence occupied;          // Null if every row is.
    bool scattered;             // Most rows have columns far apart.
    bool crowds_tiles = false;  // Some tile may own very many empty rows.
  };

  /// Only a vector, or a matrix in the caller's arrays, may be unsorted.
  Pattern(Array<Offset> offsets, Array<Column> indices, bool sorted = true)
      : offsets_(std::move(offsets)), indices_(std::move(indices)), sorted_(sorted) {}
  /// An unsorted pattern that was profiled and indexed earlier, so that nothing has to wait for it.
  Pattern(Array<Offset> offsets, Array<Column> indices, Profile profile, RowIndex index)
      : Pattern(std::move(offsets), std::move(indices), /*sorted=*/false) {
    profile_ = std::move(profile);
    pinned_index_ = std::move(index);
  }

  [[nodiscard]] const Array<Offset>& offsets() const { return offsets_; }
  [[nodiscard]] const Array<Column>& indices() const { return indices_; }
  [[nodiscard]] Offset rows() const { return offsets_.size() - 1; }
  [[nodiscard]] Offset slots() const { return indices_.size(); }
  [[nodiscard]] bool sorted() const { return sorted_; }

  /// Whether the pattern is known to equal its transpose.
  [[nodiscard]] bool symmetric() const { return symmetric_; }
  void set_symmetric() const { symmetric_ = true; }

  /// Waits for the device the first time.
  Profile profile(Device& device) const;
  /// Whether it has been neither profiled nor cut into tiles.
  [[nodiscard]] bool is_fresh() const;
  /// As in TilesView, for a pattern that has slots. It does not wait.
  Array<Column> first_rows(Device& device) const;
  /// Built when it is not cached, without waiting.
  RowIndex row_index(Device& device) const;
  /// Builds an index that is never given up.
  void pin_row_index(Device& device) const;

  [[nodiscard]] PlanCache& plans() const { return plans_; }

  void drop_plans() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  Array<Offset> offsets_;
  Array<Column> indices_;
  bool sorted_;
  mutable std::atomic<bool> symmetric_ = false;
  mutable PlanCache plans_;

  mutable std::mutex mutex_;  // Guards what follows.
  mutable std::optional<Profile> profile_;
  mutable Array<Column> first_rows_;
  mutable Cached<RowIndex> row_index_;
  mutable std::optional<RowIndex> pinned_index_;
};

}  // namespace rig::detail
