#include "graphblas/storage/pattern.hpp"

#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/rows.hpp"

namespace rig::detail {

RowIndex index_rows(Device& device, const Array<Offset>& offsets, Offset slots) {
  const Offset row_count = offsets.size() - 1;
  const auto heads = device.zeros<Word>(words_for(slots));
  for_each<rows::set_head>(device, row_count, offsets, heads);
  RowIndex index{rank_bits(device, heads), device.allocate<Column>(std::min(row_count, slots))};
  for_each<rows::list_if_occupied>(device, row_count, offsets, index.heads, index.rows);
  return index;
}

Pattern::Profile Pattern::profile(Device& device) const {
  const std::scoped_lock lock(mutex_);
  if (!profile_) {
    const auto occupied = mark<rows::has_entries>(device, rows(), offsets_);
    const auto on_device = device.zeros<rows::Profile>(1);
    for_each<rows::add_to_profile>(device, occupied.size(), offsets_, indices_, occupied, device.tuning().near_columns,
                                   on_device);
    const rows::Profile found = device.read(on_device.data());
    profile_ = {found.longest, found.occupied,
                found.occupied == rows() ? nullptr : make_presence(occupied, found.occupied),
                2 * found.scattered > found.occupied};
  }
  return *profile_;
}

RowIndex Pattern::row_index(Device& device) const {
  const std::scoped_lock lock(mutex_);
  if (!row_index_) row_index_ = index_rows(device, offsets_, slots());
  return *row_index_;
}

void Pattern::drop_plans() const {
  panels_.drop();
  const std::scoped_lock lock(mutex_);
  row_index_.reset();
}

std::size_t Pattern::bytes() const {
  std::size_t total = offsets_.bytes() + indices_.bytes() + panels_.bytes();
  const std::scoped_lock lock(mutex_);
  if (profile_ && profile_->occupied) total += profile_->occupied->words().bytes();
  if (row_index_)
    total += row_index_->heads.words.bytes() + row_index_->heads.before.bytes() + row_index_->rows.bytes();
  return total;
}

}  // namespace rig::detail
