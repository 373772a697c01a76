// The entries of an object, with the updates that have not reached its storage yet.
//
// A change goes through three stages. It is appended to a log on the host. The next operation absorbs the log on the
// device: whatever the storage has at a changed position becomes a zombie, and new values join the pending list. (A
// dense storage is simply changed.) Compaction merges all that into a new storage: when an operation needs it, or when
// zombies and pending entries pass Tuning::update_share.
//
// Growth waits with the log, which may then name cells outside the storage. Look-ups and counts read through both, and
// absorb only a log that is long enough to repay it. So their cost, spread over the changes, follows the changes.
//
// Reads may absorb and compact, so they lock. They publish new buffers, and write only to ones that nobody shares.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "graphblas/storage/host_copy.hpp"
#include "graphblas/storage/transpose.hpp"
#include "graphblas/storage/update_log.hpp"

namespace rig::detail {

/// Whether the entries of a vector must be sorted. Those of a matrix always are.
enum class Order : std::uint8_t { any, sorted };

class Contents {
 public:
  /// Takes a storage in any layout, with zombies or unsorted.
  Contents(Storage base, Rank rank, Layout pinned);
  /// Shares every buffer with this one.
  std::unique_ptr<Contents> clone();

  Offset nvals();
  HostEntries look_up(std::span<const Cell> cells);
  /// The columns of all of a row's entries, in any order, and perhaps of some that it had. Nothing if the object is
  /// dense, or has more than about `most` there.
  std::optional<std::vector<Index>> columns_in_row(Index row, Offset most);

  /// What decides how a small write is best made.
  struct Outlook {
    bool dense;
    bool merges;          // A write-back would rebuild the whole object.
    bool up_to_date;      // Neither a log nor growth is waiting.
    Cell reach;           // No entry lies in this row or column, or beyond.
    Offset rewrite_cost;  // The cells that the host handles one by one in the time that rewriting the object takes.
  };
  [[nodiscard]] Outlook outlook() const;

  /// The gate for operations: no zombies and nothing pending.
  Storage materialised(Order order = Order::sorted);
  Storage materialised_transpose(bool with_values);

  /// A storage that may have zombies, and what is pending beside it.
  struct Lazy {
    Storage storage;
    std::shared_ptr<const Pending> pending;  // By the rows and columns of the matrix itself, even beside its transpose.
  };
  /// The matrix or its transpose. Nothing is compacted.
  Lazy lazy(bool transposed, bool with_values);
  [[nodiscard]] bool transpose_ready(bool with_values) const;

  /// What `arrange` makes of the materialised storage. It is kept, once for each layout, until the entries change.
  Storage exported(Layout layout, const std::function<Storage(const Storage&)>& arrange);

  // These need the object alone.

  void log(const Changes& changes);
  void log(CellsView cells, ValuesView values) { log({cells, values}); }
  /// Takes a shape without touching the storage. Returns false, and does nothing, if that may drop entries, or may need
  /// so much more memory that a failure should not be left to a later read.
  bool resize_lazily(Shape shape);
  void apply(const Batch& batch);
  /// Erases the entries that `pick` selects. It is given a storage, and returns a subset of its live slots.
  void erase_if(const std::function<Array<Word>(const Storage&)>& pick);
  /// The materialised storage, to be changed in place. The cached transpose is given up.
  Storage& edit();

  void declare_symmetric();
  bool has_symmetric_pattern();
  void drop_caches();
  [[nodiscard]] std::size_t bytes() const;
  /// The storage with its zombies, and without what is pending.
  Storage base();

 private:
  [[nodiscard]] Shape stored_shape() const { return {shape_.rank, base_.rows.size, base_.columns.size}; }
  [[nodiscard]] bool stores(Cell cell) const { return cell.row < base_.rows.size && cell.column < base_.columns.size; }
  [[nodiscard]] Offset pending_count() const { return pending_ ? pending_->size() : 0; }
  /// The items that a rewrite of the storage goes through.
  [[nodiscard]] Offset weight() const { return base_.slots() + (base_.dense() ? 0 : base_.rows.extent()); }
  [[nodiscard]] Cell reach() const;
  [[nodiscard]] Storage pending_storage() const;
  HostEntries look_beneath_log(std::span<const Cell> cells);
  void absorb_long_log();
  void absorb_log();
  void absorb(const Batch& batch);
  void absorb_dense(const Batch& batch);
  void make_zombies(const Cells& cells);
  void compact_if_due();
  void compact();
  void materialise(Order order);
  void replace_base(Storage base);

  mutable std::mutex mutex_;
  Shape shape_;  // The object's, which the storage may not have grown to yet.
  Layout pinned_;
  Storage base_;
  std::shared_ptr<TransposeCache> transpose_;
  Cached<Storage> lazy_transpose_;  // The transpose's bare pattern, with the same entries as zombies.
  std::shared_ptr<const Pending> pending_;
  HostCopy host_copy_;  // Of the storage and what is pending.
  UpdateLog log_;
  std::map<Layout, Storage> exported_;
};

}  // namespace rig::detail
