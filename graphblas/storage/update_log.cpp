#include "graphblas/storage/update_log.hpp"

#include <algorithm>
#include <cstring>

namespace rig::detail {
namespace {

template <class T>
void make_room(std::vector<T>& items, std::size_t extra) {
  if (items.size() + extra > items.capacity()) items.reserve(std::max(items.size() + extra, 2 * items.size()));
}

}  // namespace

void UpdateLog::append(CellsView cells, ValuesView values) {
  const Offset count = cells.columns.size;
  const Offset first = size();
  make_room(rows_, count);
  make_room(columns_, count);
  make_room(erases_, count);
  values_.resize((first + count) * type_->size);

  const ValuesView logged{values_.data(), ~Offset{0}, type_->size, type_->code};
  for (Offset k = 0; k < count; ++k) {
    rows_.push_back(cells[k].row);
    columns_.push_back(cells[k].column);
    erases_.push_back(values.data == nullptr ? 1 : 0);
    if (values.data == nullptr) continue;
    // The caller's struct may be less aligned than copy_value expects.
    if (values.code == logged.code) std::memcpy(logged.bytes(first + k), values.bytes(k), logged.size);
    else copy_value(logged, first + k, values, k);
  }
}

UpdateLog::Verdict UpdateLog::look_up(Cell cell, void* value) const {
  for (Offset k = size() - 1; k >= 0; --k) {
    if (columns_[k] != cell.column || rows_[k] != cell.row) continue;
    if (erases_[k] != 0) return Verdict::erased;
    std::memcpy(value, &values_[k * type_->size], type_->size);
    return Verdict::set;
  }
  return Verdict::untouched;
}

Batch UpdateLog::upload(Device& device) const {
  Batch batch{
      {Indices::of(device.upload(rows_.data(), size())), Indices::of(device.upload(columns_.data(), size()))}, {}, {}};
  const auto erasures = std::ranges::count(erases_, 1);
  if (erasures == size()) return batch;
  batch.values = {type_, device.upload(values_.data(), std::ssize(values_)), false};
  if (erasures > 0) batch.erases = device.upload(erases_.data(), size()).as<bool>();
  return batch;
}

}  // namespace rig::detail
