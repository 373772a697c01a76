#include "graphblas/storage/update_log.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace rig::detail {
namespace {

template <class T>
void make_room(std::vector<T>& items, std::size_t extra) {
  if (items.size() + extra > items.capacity()) items.reserve(std::max(items.size() + extra, 2 * items.size()));
}

}  // namespace

void UpdateLog::append(const Changes& changes) {
  const Offset count = changes.size();
  const Offset first = size();
  make_room(rows_, count);
  make_room(columns_, count);
  make_room(erases_, count);
  values_.resize((first + count) * type_->size);  // The last step that can throw.
  rows_.resize(first + count);
  columns_.resize(first + count);
  erases_.resize(first + count);

  Cell reach = reach_;
  for (Offset k = 0; k < count; ++k) {
    const Cell cell = changes.cells[k];
    rows_[first + k] = cell.row;
    columns_[first + k] = cell.column;
    reach = {std::max(reach.row, cell.row + 1), std::max(reach.column, cell.column + 1)};
  }
  reach_ = reach;

  const ValuesView logged{values_.data(), ~Offset{0}, type_->size, type_->code};
  for (Offset k = 0; k < count; ++k) {
    const Offset slot = changes.slot(k);
    if (slot == kAbsent) erases_[first + k] = 1;
    else if (changes.values.code != logged.code) copy_value(logged, first + k, changes.values, slot);
    // The caller's struct may be less aligned than copy_value expects.
    else std::memcpy(logged.bytes(first + k), changes.values.bytes(slot), logged.size);
  }
}

void UpdateLog::update_index() {
  make_room(touched_, size() - indexed_);
  for (; indexed_ < size(); ++indexed_) {
    const auto [entry, is_new] = latest_.try_emplace({rows_[indexed_], columns_[indexed_]}, indexed_);
    if (is_new) touched_.push_back(entry->first);
    else left_set_ -= erases_[std::exchange(entry->second, indexed_)] == 0;
    left_set_ += erases_[indexed_] == 0;
  }
}

UpdateLog::Verdict UpdateLog::look_up(Cell cell) {
  update_index();
  const auto entry = latest_.find(cell);
  if (entry == latest_.end()) return {.touched = false, .value = nullptr};
  return {.touched = true, .value = erases_[entry->second] == 0 ? &values_[entry->second * type_->size] : nullptr};
}

void UpdateLog::list_row(Index row, std::vector<Index>& columns) {
  update_index();
  for (auto entry = latest_.lower_bound({row, 0}); entry != latest_.end() && entry->first.row == row; ++entry) {
    if (erases_[entry->second] == 0) columns.push_back(entry->first.column);
  }
}

Offset UpdateLog::gain(const std::function<Offset(std::span<const Cell>)>& count_beneath) {
  update_index();
  if (asked_ < std::ssize(touched_)) beneath_ += count_beneath(std::span(touched_).subspan(asked_));
  asked_ = std::ssize(touched_);
  return left_set_ - beneath_;
}

std::size_t UpdateLog::bytes() const {
  constexpr std::size_t kNodeBytes = sizeof(decltype(latest_)::value_type) + 4 * sizeof(void*);
  return rows_.size() * (2 * sizeof(Index) + 1) + values_.size() + touched_.size() * (sizeof(Cell) + kNodeBytes);
}

Batch UpdateLog::upload(Device& device) const {
  Batch batch{
      {Indices::of(device.upload(rows_.data(), size())), Indices::of(device.upload(columns_.data(), size()))}, {}, {}};
  const auto erasures = std::ranges::count(erases_, 1);
  if (erasures == size()) return batch;
  batch.values = per_slot(*type_, device.upload(values_.data(), std::ssize(values_)));
  if (erasures > 0) batch.erases = device.upload(erases_.data(), size()).as<bool>();
  return batch;
}

}  // namespace rig::detail
