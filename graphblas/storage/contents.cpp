#include "graphblas/storage/contents.hpp"

#include <algorithm>
#include <new>
#include <vector>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/look_up.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/transposes.hpp"
#include "kernels/portable/updates.hpp"

namespace rig::detail {
namespace {

Offset as_cells(const Device& device, Offset slots) {
  return slots / (device.runs_kernels() ? device.tuning().slots_per_cell_gpu : device.tuning().slots_per_cell_cpu);
}

/// A view that finds zombies too.
StructureView with_zombies(const Storage& storage) { return storage.with(Presence{}).search_view(); }

}  // namespace

Contents::Contents(Storage base, Rank rank, Layout pinned)
    : shape_{rank, base.rows.size, base.columns.size},
      pinned_(pinned),
      base_(std::move(base)),
      transpose_(std::make_shared<TransposeCache>()),
      log_(*base_.values.type) {}

std::unique_ptr<Contents> Contents::clone() {
  const std::scoped_lock lock(mutex_);
  absorb_log();
  auto copy = std::make_unique<Contents>(base_, shape_.rank, pinned_);
  copy->transpose_ = transpose_;
  if (const auto lazy_transpose = lazy_transpose_.get())
    copy->lazy_transpose_.set(base_.device->caches(), *lazy_transpose);
  copy->pending_ = pending_;
  return copy;
}

Offset Contents::nvals() {
  const std::scoped_lock lock(mutex_);
  absorb_long_log();
  const Offset gain = log_.gain([this](std::span<const Cell> touched) {
    std::vector<Cell> stored;
    std::ranges::copy_if(touched, std::back_inserter(stored), [this](Cell cell) { return stores(cell); });
    return look_beneath_log(stored).count();
  });
  return base_.count() + pending_count() + gain;
}

HostEntries Contents::look_up(std::span<const Cell> cells) {
  const std::scoped_lock lock(mutex_);
  absorb_long_log();
  const auto lies_beneath = [this](Cell cell) { return stores(cell) && !log_.look_up(cell).touched; };
  if (std::ranges::all_of(cells, lies_beneath)) return look_beneath_log(cells);

  HostEntries found(*base_.values.type, std::ssize(cells));
  std::vector<Cell> asked;
  std::vector<Offset> slots;
  for (Offset k = 0; k < std::ssize(cells); ++k) {
    const UpdateLog::Verdict verdict = log_.look_up(cells[k]);
    if (verdict.value != nullptr) found.set(k, verdict.value);
    if (verdict.touched || !stores(cells[k])) continue;
    asked.push_back(cells[k]);
    slots.push_back(k);
  }
  if (asked.empty()) return found;
  const HostEntries beneath = look_beneath_log(asked);
  for (Offset k = 0; k < std::ssize(asked); ++k) {
    if (beneath.has(k)) found.set(slots[k], beneath.values().bytes(k));
  }
  return found;
}

std::optional<std::vector<Index>> Contents::columns_in_row(Index row, Offset most) {
  const std::scoped_lock lock(mutex_);
  absorb_long_log();
  if (base_.dense()) return std::nullopt;
  auto columns =
      row < base_.rows.size ? detail::columns_in_row(base_, pending_.get(), row, most) : std::vector<Index>{};
  if (columns) log_.list_row(row, *columns);
  return columns;
}

Contents::Outlook Contents::outlook() const {
  const std::scoped_lock lock(mutex_);
  return {.dense = base_.dense(),
          .merges = !base_.dense() && (shape_.rank == Rank::matrix || base_.hypersparse() || pinned_ == Layout::sparse),
          .up_to_date = log_.size() == 0 && shape_ == stored_shape(),
          .reach = reach(),
          .rewrite_cost = as_cells(*base_.device, weight() + log_.size())};
}

Storage Contents::materialised(Order order) {
  const std::scoped_lock lock(mutex_);
  materialise(order);
  return base_;
}

Storage Contents::materialised_transpose(bool with_values) {
  const std::scoped_lock lock(mutex_);
  materialise(Order::sorted);
  return transpose_->get(base_, with_values);
}

Contents::Lazy Contents::lazy(bool transposed, bool with_values) {
  const std::scoped_lock lock(mutex_);
  absorb_log();
  if (!transposed) return {base_, pending_};
  const Storage transpose = transpose_->get(base_, with_values);
  if (!base_.has_zombies()) return {transpose, pending_};
  auto cached = lazy_transpose_.get();
  if (!cached) {
    Device& device = *base_.device;
    Storage lazy_transpose = transpose.bare();
    make_writable(device, lazy_transpose.slots(), lazy_transpose.presence);
    for_each<transposes::copy_zombies>(device, words_for(base_.slots()), base_.slots(), base_.view(),
                                       with_zombies(lazy_transpose), words_of(lazy_transpose.presence));
    lazy_transpose.presence->set_count(base_.known_count());
    cached = lazy_transpose_.set(device.caches(), std::move(lazy_transpose));
  }
  return {transpose.with(cached->presence), pending_};
}

bool Contents::transpose_ready(bool with_values) const {
  const std::scoped_lock lock(mutex_);
  return shape_ == stored_shape() && transpose_->ready(base_, with_values);
}

Storage Contents::exported(Layout layout, const std::function<Storage(const Storage&)>& arrange) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = exported_.find(layout); found != exported_.end()) return found->second;
  materialise(Order::sorted);
  return exported_.emplace(layout, arrange(base_)).first->second;
}

void Contents::log(const Changes& changes) {
  // A dense object of one value may be far too large to write out. The change must fail then, not every later read.
  for (Offset k = 0; k < changes.size() && base_.dense() && base_.values.iso; ++k) {
    if (changes.slot(k) != kAbsent) make_writable(*base_.device, base_.slots(), base_.values);
    else make_writable(*base_.device, base_.slots(), base_.presence);
  }
  log_.append(changes);
  exported_.clear();
}

bool Contents::resize_lazily(Shape shape) {
  if (shape.rows < reach().row || shape.columns < reach().column) return false;
  const auto at_most_doubles = [](const Axis& axis, Index size) { return size <= 2 * axis.size; };
  if (!at_most_doubles(base_.rows, shape.rows) || !at_most_doubles(base_.columns, shape.columns)) return false;
  if (base_.full() && base_.values.iso) return false;
  shape_ = shape;
  exported_.clear();
  return true;
}

void Contents::apply(const Batch& batch) {
  exported_.clear();
  absorb_log();
  absorb(batch);
}

void Contents::erase_if(const std::function<Array<Word>(const Storage&)>& pick) {
  exported_.clear();
  host_copy_.forget();
  absorb_log();
  Device& device = *base_.device;
  const auto spared = [&](const Storage& storage) {
    return combine(device, storage.slots(), storage.presence, bits::Logic::first_only, make_presence(pick(storage)));
  };
  base_ = to_sorted(base_);
  Presence alive = spared(base_);
  if (base_.dense()) {
    replace_base(base_.with(std::move(alive)));
    return;
  }
  if (pending_) {
    const Storage all = pending_storage();
    const Storage kept = keep_entries(all, spared(all));
    pending_ = kept.slots() == 0 ? nullptr : std::make_shared<const Pending>(list_cells(kept), kept.values);
  }
  base_.presence = std::move(alive);
  lazy_transpose_.take();
  compact_if_due();
}

Storage& Contents::edit() {
  exported_.clear();
  host_copy_.forget();
  materialise(Order::any);
  if (shape_.rank == Rank::matrix) transpose_ = std::make_shared<TransposeCache>();
  return base_;
}

void Contents::declare_symmetric() {
  const std::scoped_lock lock(mutex_);
  materialise(Order::sorted);
  transpose_->declare_symmetric(base_);
}

bool Contents::has_symmetric_pattern() {
  const std::scoped_lock lock(mutex_);
  materialise(Order::sorted);
  return base_.pattern && base_.pattern->symmetric() && base_.rows == base_.columns;
}

void Contents::drop_caches() {
  const std::scoped_lock lock(mutex_);
  transpose_->drop();
  host_copy_.forget();
  lazy_transpose_.take();
  if (base_.pattern) base_.pattern->drop_plans();
}

std::size_t Contents::bytes() const {
  const std::scoped_lock lock(mutex_);
  std::size_t exported_bytes = 0;
  for (const auto& [layout, storage] : exported_) {
    if (storage.pattern && storage.pattern != base_.pattern) exported_bytes += storage.pattern->bytes();
    if (storage.values.bytes != base_.values.bytes) exported_bytes += storage.values.bytes.bytes();
  }
  const auto lazy_transpose = lazy_transpose_.get();
  return exported_bytes + base_.bytes() + transpose_->bytes(base_) +
         (lazy_transpose ? lazy_transpose->presence->words().bytes() : 0) + (pending_ ? pending_->bytes() : 0) +
         log_.bytes();
}

Storage Contents::base() {
  const std::scoped_lock lock(mutex_);
  absorb_log();
  return base_;
}

Cell Contents::reach() const {
  return {std::max(base_.rows.size, log_.reach().row), std::max(base_.columns.size, log_.reach().column)};
}

Storage Contents::pending_storage() const {
  return assemble(*base_.device, stored_shape(), pending_->cells(), pending_->values(), /*in_order=*/true);
}

HostEntries Contents::look_beneath_log(std::span<const Cell> cells) {
  if (!base_.sorted()) base_ = to_sorted(base_);
  return host_copy_.look_up(base_, pending_.get(), cells);
}

void Contents::absorb_long_log() {
  // Beside the log, absorbing goes through all that has to grow, or the pending entries, or a bitmap's flags.
  const Offset items = shape_ != stored_shape() ? weight() : base_.dense() ? words_for(base_.slots()) : pending_count();
  if (log_.size() > std::max(base_.device->tuning().update_floor, as_cells(*base_.device, items))) absorb_log();
}

// Absorbing a batch twice has the effect of absorbing it once, so the log can stay until that has succeeded.
void Contents::absorb_log() {
  if (shape_ != stored_shape()) {
    base_.device->chose(Path::updates_grow, "{} slots", base_.slots());
    compact();
    replace_base(conform(with_shape(to_sparse(base_), shape_), shape_.rank, pinned_));
  }
  if (log_.size() == 0) return;
  log_.forget_beneath();
  absorb(log_.upload(*base_.device));
  log_.clear();
}

void Contents::absorb(const Batch& batch) {
  Device& device = *base_.device;
  device.chose(Path::updates_absorb, "{} changes", batch.cells.size());
  host_copy_.forget();
  if (base_.dense()) {
    absorb_dense(batch);
    return;
  }
  base_ = to_sorted(base_);
  auto pending = Pending::after(device, stored_shape(), *base_.values.type, pending_.get(), batch);
  if (base_.slots() > 0) make_zombies(batch.cells);
  pending_ = std::move(pending);
  compact_if_due();
}

void Contents::absorb_dense(const Batch& batch) {
  Device& device = *base_.device;
  const auto set = Pending::after(device, stored_shape(), *base_.values.type, nullptr, batch);
  transpose_ = std::make_shared<TransposeCache>();
  if (set) make_writable(device, base_.slots(), base_.values);
  if (base_.presence || batch.may_erase()) make_writable(device, base_.slots(), base_.presence);
  if (batch.may_erase()) make_zombies(batch.cells);
  if (!set) return;
  for_each<updates::store_dense>(device, set->size(), set->cells(), set->values(), base_.view(),
                                 words_of(base_.presence), base_.values);
  if (base_.presence) base_.presence->set_count(kUnknown);
}

void Contents::make_zombies(const Cells& cells) {
  Device& device = *base_.device;
  make_writable(device, base_.slots(), base_.presence);
  const auto lazy_transpose = lazy_transpose_.get();
  if (lazy_transpose) make_writable(device, lazy_transpose->slots(), lazy_transpose->presence);
  const Offset before = base_.known_count();
  const Offset killed = tally<updates::kill>(device, cells.size(), cells, with_zombies(base_), words_of(base_.presence),
                                             lazy_transpose ? with_zombies(*lazy_transpose) : StructureView{},
                                             lazy_transpose ? words_of(lazy_transpose->presence) : nullptr);
  base_.presence->set_count(before == kUnknown ? kUnknown : before - killed);
  if (lazy_transpose) lazy_transpose->presence->set_count(base_.known_count());
}

void Contents::compact_if_due() {
  try {
    const KeepCaches keep;
    const Tuning& tuning = base_.device->tuning();
    const Offset outstanding = base_.slots() - base_.count() + pending_count();
    if (base_.slots() == 0 || outstanding > std::max(tuning.update_floor, weight() / tuning.update_share)) compact();
  } catch (const OutOfMemory&) {
    // The update has been made, so it must not be reported as failed. Whoever needs the compaction tries it again.
    return;
  } catch (const std::bad_alloc&) {
    return;  // Likewise.
  }
}

void Contents::compact() {
  if (!base_.has_zombies() && !pending_) return;
  if (!pending_ && base_.count() == base_.slots()) {
    base_.presence = nullptr;
    lazy_transpose_.take();
    return;
  }
  Device& device = *base_.device;
  device.chose(Path::updates_compact, "{} slots, {} pending", base_.slots(), pending_count());
  Storage merged = to_sparse(base_);
  if (pending_) {
    const bool was_uniform = merged.values.iso || (merged.slots() == 0 && shape_.rank == Rank::matrix);
    Storage added = pending_storage();
    share_axes(merged, added);
    merged = merge(merged, added, nullptr, *base_.values.type);
    if (was_uniform) merged.values = iso_if_uniform(device, merged.values, merged.slots());
  }
  if (base_.slots() > 0) device.count(&Counters::compactions);
  replace_base(conform(std::move(merged), shape_.rank, pinned_));
}

void Contents::materialise(Order order) {
  absorb_log();
  compact();
  if (order == Order::sorted) base_ = to_sorted(base_);
}

void Contents::replace_base(Storage base) {
  transpose_ = std::make_shared<TransposeCache>();
  base_ = std::move(base);
  host_copy_.forget();
  lazy_transpose_.take();
  pending_ = nullptr;
}

}  // namespace rig::detail
