// Changes that are still on the host. A single `set` or `erase` costs no more than an append here.
#pragma once

#include <vector>

#include "graphblas/storage/pending.hpp"

namespace rig::detail {

class UpdateLog {
 public:
  explicit UpdateLog(const Type& type) : type_(&type) {}

  [[nodiscard]] Offset size() const { return std::ssize(rows_); }
  /// Appends changes: all or, if it throws, none. Null `values.data` erases; other values are cast to the log's type.
  void append(CellsView cells, ValuesView values);
  void clear() { *this = UpdateLog(*type_); }

  enum class Verdict : std::uint8_t { untouched, erased, set };
  /// What the latest change at this cell did. If it set a value, that is copied to `value`.
  Verdict look_up(Cell cell, void* value) const;

  [[nodiscard]] Batch upload(Device& device) const;
  [[nodiscard]] std::size_t bytes() const { return rows_.size() * (2 * sizeof(Index) + 1) + values_.size(); }

 private:
  const Type* type_;
  std::vector<Index> rows_;
  std::vector<Index> columns_;
  std::vector<std::uint8_t> erases_;
  std::vector<std::byte> values_;
};

}  // namespace rig::detail
