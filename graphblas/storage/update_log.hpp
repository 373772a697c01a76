// Changes that are still on the host. A single `set` or `erase` costs no more than an append here.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "graphblas/storage/pending.hpp"

namespace rig::detail {

/// Changes on the host, in the order in which they are made.
struct Changes {
  CellsView cells;
  ValuesView values;              // Null data erases every cell.
  const Offset* slots = nullptr;  // Of each cell's value, or kAbsent to erase it. Null means the cell's own number.

  [[nodiscard]] Offset size() const { return cells.columns.size; }
  [[nodiscard]] Offset slot(Offset k) const {
    return values.data == nullptr ? kAbsent : slots == nullptr ? k : slots[k];
  }
};

/// The first question after some changes sorts them into an index, so a log that nobody reads needs none.
class UpdateLog {
 public:
  explicit UpdateLog(const Type& type) : type_(&type) {}

  [[nodiscard]] Offset size() const { return std::ssize(rows_); }
  /// The row and the column from which on no change lies.
  [[nodiscard]] Cell reach() const { return reach_; }
  /// Appends all or, if it throws, none. Values are cast to the log's type.
  void append(const Changes& changes);
  void clear() { *this = UpdateLog(*type_); }

  struct Verdict {
    bool touched;
    const void* value;  // Null unless the latest change set one.
  };
  Verdict look_up(Cell cell);
  /// Adds to `columns` those in which the log leaves an entry of this row.
  void list_row(Index row, std::vector<Index>& columns);

  /// What the changes add to the number of entries. `count_beneath` says how many of some cells have an entry without
  /// them, and is asked about each cell only once.
  Offset gain(const std::function<Offset(std::span<const Cell>)>& count_beneath);
  /// For when the entries beneath the log change.
  void forget_beneath() { asked_ = beneath_ = 0; }

  [[nodiscard]] Batch upload(Device& device) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  void update_index();

  const Type* type_;
  std::vector<Index> rows_;
  std::vector<Index> columns_;
  std::vector<std::uint8_t> erases_;
  std::vector<std::byte> values_;
  Cell reach_{0, 0};

  Offset indexed_ = 0;             // The changes that the next three members cover.
  std::map<Cell, Offset> latest_;  // The last change at each cell.
  std::vector<Cell> touched_;      // Each cell once.
  Offset left_set_ = 0;            // The cells whose last change sets them.
  Offset asked_ = 0;               // Of the first so many in `touched_`...
  Offset beneath_ = 0;             // ...this many have an entry beneath the log.
};

}  // namespace rig::detail
