#include "graphblas/storage/pattern.hpp"

#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/rows.hpp"
#include "kernels/portable/tiling.hpp"

namespace rig::detail {

namespace {

/// Adds to a zeroed profile, and returns the rows that have entries.
Array<Word> survey(Device& device, const StructureView& matrix, rows::Profile* profile) {
  const Offset count = matrix.rows.extent;
  if (!device.runs_kernels()) {
    auto occupied = mark<rows::has_entries>(device, count, matrix.offsets);
    for_each<rows::add_to_profile>(device, occupied.size(), matrix.offsets, occupied, profile);
    return occupied;
  }
  constexpr Offset kSampledRows = 2048;
  const Tuning& tuning = device.tuning();
  const rows::Survey survey{.sample = count / kSampledRows | 1,  // Odd, so that it does not follow a grid's edge.
                            .near = tuning.near_columns,
                            .stretch = tuning.crowded_rows / 2,
                            .tile_slots = Offset{1} << tuning.tile_shift};
  auto occupied = allocate_marks(device, count);
  constexpr Kernel<StructureView, rows::Survey, Word*, rows::Profile*> kProfile{"spmv::row_profile::profile"};
  launch(device, kProfile, {}, grid_over(device, count + 1, 4), matrix, survey, occupied, profile);
  return occupied;
}

}  // namespace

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
    const auto on_device = device.zeros<rows::Profile>(1);
    const Array<Word> occupied = survey(device, {{nullptr, rows()}, {}, offsets_, indices_, nullptr, {}}, on_device);
    const rows::Profile found = device.read(on_device.data());
    profile_ = {.longest_row = found.longest,
                .occupied_rows = found.occupied,
                .occupied = found.occupied == rows() ? nullptr : make_presence(occupied, found.occupied),
                .scattered = found.scatter > 0,
                .crowds_tiles = found.thin > 0};
  }
  return *profile_;
}

bool Pattern::is_fresh() const {
  const std::scoped_lock lock(mutex_);
  return !profile_ && first_rows_ == nullptr;
}

Array<Column> Pattern::first_rows(Device& device) const {
  const std::scoped_lock lock(mutex_);
  if (first_rows_ == nullptr) {
    const Offset tiles = device.tuning().tiles_for(slots());
    const auto found = device.allocate<Column>(tiles + 1);
    for_each<tiling::find_first_row>(device, tiles + 1, tiles, device.tuning().tile_shift, offsets_, rows(), found);
    first_rows_ = found;
  }
  return first_rows_;
}

RowIndex Pattern::row_index(Device& device) const {
  const std::scoped_lock lock(mutex_);
  if (pinned_index_) return *pinned_index_;
  const auto cached = row_index_.get();
  return cached ? *cached : *row_index_.set(device.caches(), index_rows(device, offsets_, slots()));
}

void Pattern::pin_row_index(Device& device) const {
  const std::scoped_lock lock(mutex_);
  pinned_index_ = index_rows(device, offsets_, slots());
}

void Pattern::drop_plans() const {
  plans_.drop();
  const std::scoped_lock lock(mutex_);
  profile_.reset();
  first_rows_ = {};
  row_index_.take();
}

std::size_t Pattern::bytes() const {
  std::size_t total = offsets_.bytes() + indices_.bytes() + plans_.bytes();
  const std::scoped_lock lock(mutex_);
  total += first_rows_.bytes();
  if (profile_ && profile_->occupied) total += profile_->occupied->words().bytes();
  if (const auto index = row_index_.get())
    total += index->heads.words.bytes() + index->heads.before.bytes() + index->rows.bytes();
  return total;
}

}  // namespace rig::detail
