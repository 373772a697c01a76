// The entries of an object, with the updates that have not reached its storage yet.
//
// A change goes through three stages. It is appended to a log on the host. The next read absorbs the log on the device:
// whatever the storage has at a changed position becomes a zombie, and new values join the pending list. (A dense
// storage is simply changed.) Compaction merges all that into a new storage: when an operation needs it, or when
// zombies and pending entries pass Tuning::update_share.
//
// Reads may absorb and compact, so they lock. They publish new buffers, and write only to ones that nobody shares.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "graphblas/storage/transpose.hpp"
#include "graphblas/storage/update_log.hpp"

namespace rig::detail {

class Contents {
 public:
  /// Takes a storage in any layout, with zombies or unsorted.
  Contents(Storage base, Rank rank, Layout pinned);
  /// Shares every buffer with this one.
  std::unique_ptr<Contents> clone();

  Offset nvals();
  bool get(Cell cell, void* value);

  /// The gate for operations: no zombies and nothing pending. A vector is sorted only if asked.
  Storage settled(bool sorted);
  Storage settled_transpose(bool with_values);

  /// A storage that may have zombies, and what is pending beside it.
  struct Lazy {
    Storage storage;
    std::shared_ptr<const Pending> pending;  // By the rows and columns of the matrix itself, even beside its transpose.
  };
  /// The matrix or its transpose. Nothing is compacted.
  Lazy lazy(bool transposed, bool with_values);
  [[nodiscard]] bool transpose_ready(bool with_values) const;

  /// What `arrange` makes of the settled storage. It is kept, once for each layout, until the entries change.
  Storage lend(Layout layout, const std::function<Storage(const Storage&)>& arrange);

  // These need the object alone.

  void log(CellsView cells, ValuesView values);
  void apply(const Batch& batch);
  /// Erases the entries that `doomed` picks. It is given a storage, and returns a subset of its live slots.
  void erase_if(const std::function<Array<Word>(const Storage&)>& doomed);
  /// The settled storage, to be changed in place. The cached transpose is given up.
  Storage& edit();

  void declare_symmetric();
  void drop_caches();
  [[nodiscard]] std::size_t bytes() const;
  /// The storage with its zombies, and without what is pending.
  Storage base();

 private:
  [[nodiscard]] Shape shape() const { return {rank_, base_.rows.size, base_.columns.size}; }
  [[nodiscard]] Storage pending_storage() const;
  void absorb_log();
  void absorb(const Batch& batch);
  void absorb_dense(const Batch& batch);
  void make_zombies(const Cells& cells);
  void compact_if_due();
  void compact();
  void settle(bool sorted);
  void replace_base(Storage base);

  mutable std::mutex mutex_;
  Rank rank_;
  Layout pinned_;
  Storage base_;
  std::shared_ptr<TransposeCache> transpose_;
  Cached<Storage> mirror_;  // The transpose's bare pattern, with the same entries as zombies.
  std::shared_ptr<const Pending> pending_;
  UpdateLog log_;
  std::map<Layout, Storage> lent_;
};

}  // namespace rig::detail
