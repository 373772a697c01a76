#include "graphblas/storage/contents.hpp"

#include <cstring>
#include <new>
#include <vector>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/mirror.hpp"
#include "kernels/portable/updates.hpp"

namespace rig::detail {
namespace {

/// `get` searches a log up to this long, which is quicker than absorbing it.
constexpr Offset kSearchedLog = 512;

/// A view that finds zombies too.
StructureView with_zombies(const Storage& storage) { return storage.with(Presence{}).search_view(); }

}  // namespace

Contents::Contents(Storage base, Rank rank, Layout pinned)
    : rank_(rank),
      pinned_(pinned),
      base_(std::move(base)),
      transpose_(std::make_shared<TransposeCache>()),
      log_(*base_.values.type) {}

std::unique_ptr<Contents> Contents::clone() {
  const std::scoped_lock lock(mutex_);
  absorb_log();
  auto copy = std::make_unique<Contents>(base_, rank_, pinned_);
  copy->transpose_ = transpose_;
  if (const auto mirror = mirror_.get()) copy->mirror_.set(base_.device->caches(), *mirror);
  copy->pending_ = pending_;
  return copy;
}

Offset Contents::nvals() {
  const std::scoped_lock lock(mutex_);
  absorb_log();
  return base_.count() + (pending_ ? pending_->size() : 0);
}

bool Contents::get(Cell cell, void* value) {
  const std::scoped_lock lock(mutex_);
  if (log_.size() > kSearchedLog) absorb_log();
  if (const auto verdict = log_.look_up(cell, value); verdict != UpdateLog::Verdict::untouched) {
    return verdict == UpdateLog::Verdict::set;
  }
  base_ = to_sorted(base_);
  Device& device = *base_.device;
  const Type& type = *base_.values.type;
  if (base_.full()) {
    device.download(value, base_.values.view().bytes(base_.view().begin(cell.row) + cell.column), type.size);
    return true;
  }
  const Values found = allocate_values(device, type, 2);
  for_each<updates::look_up>(device, 1, cell, base_.search_view(), base_.values, pending_ ? pending_->cells() : Cells{},
                             pending_ ? pending_->values() : Values{}, found);
  std::vector<std::byte> bytes(type.size + 1);
  device.download(bytes.data(), found.bytes, bytes.size());
  if (bytes.back() == std::byte{0}) return false;
  std::memcpy(value, bytes.data(), type.size);
  return true;
}

Storage Contents::settled(bool sorted) {
  const std::scoped_lock lock(mutex_);
  settle(sorted);
  return base_;
}

Storage Contents::settled_transpose(bool with_values) {
  const std::scoped_lock lock(mutex_);
  settle(true);
  return transpose_->get(base_, with_values);
}

Contents::Lazy Contents::lazy(bool transposed, bool with_values) {
  const std::scoped_lock lock(mutex_);
  absorb_log();
  if (!transposed) return {base_, pending_};
  const Storage transpose = transpose_->get(base_, with_values);
  if (!base_.has_zombies()) return {transpose, pending_};
  auto cached = mirror_.get();
  if (!cached) {
    Device& device = *base_.device;
    Storage mirror = transpose.bare();
    make_writable(device, mirror.slots(), mirror.presence);
    for_each<mirror::copy_zombies>(device, words_for(base_.slots()), base_.slots(), base_.view(), with_zombies(mirror),
                                   words_of(mirror.presence));
    mirror.presence->set_count(base_.known_count());
    cached = mirror_.set(device.caches(), std::move(mirror));
  }
  return {transpose.with(cached->presence), pending_};
}

bool Contents::transpose_ready(bool with_values) const {
  const std::scoped_lock lock(mutex_);
  return transpose_->ready(base_, with_values);
}

Storage Contents::lend(Layout layout, const std::function<Storage(const Storage&)>& arrange) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = lent_.find(layout); found != lent_.end()) return found->second;
  settle(true);
  return lent_.emplace(layout, arrange(base_)).first->second;
}

void Contents::log(CellsView cells, ValuesView values) {
  // A dense object of one value may be far too large to write out. The change must fail then, not every later read.
  if (base_.dense() && base_.values.iso && cells.columns.size > 0) {
    if (values.data != nullptr) make_writable(*base_.device, base_.slots(), base_.values);
    else make_writable(*base_.device, base_.slots(), base_.presence);
  }
  log_.append(cells, values);
  lent_.clear();
}

void Contents::apply(const Batch& batch) {
  lent_.clear();
  absorb_log();
  absorb(batch);
}

void Contents::erase_if(const std::function<Array<Word>(const Storage&)>& doomed) {
  lent_.clear();
  absorb_log();
  Device& device = *base_.device;
  const auto spared = [&](const Storage& storage) {
    return combine(device, storage.slots(), storage.presence, bits::Logic::first_only, make_presence(doomed(storage)));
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
  mirror_.take();
  compact_if_due();
}

Storage& Contents::edit() {
  lent_.clear();
  settle(false);
  if (rank_ == Rank::matrix) transpose_ = std::make_shared<TransposeCache>();
  return base_;
}

void Contents::declare_symmetric() {
  const std::scoped_lock lock(mutex_);
  settle(true);
  transpose_->declare_symmetric(base_);
}

void Contents::drop_caches() {
  const std::scoped_lock lock(mutex_);
  transpose_->drop();
  mirror_.take();
  if (base_.pattern) base_.pattern->drop_plans();
}

std::size_t Contents::bytes() const {
  const std::scoped_lock lock(mutex_);
  std::size_t lent = 0;
  for (const auto& [layout, storage] : lent_) {
    if (storage.pattern && storage.pattern != base_.pattern) lent += storage.pattern->bytes();
    if (storage.values.bytes != base_.values.bytes) lent += storage.values.bytes.bytes();
  }
  const auto mirror = mirror_.get();
  return lent + base_.bytes() + transpose_->bytes(base_) + (mirror ? mirror->presence->words().bytes() : 0) +
         (pending_ ? pending_->bytes() : 0) + log_.bytes();
}

Storage Contents::base() {
  const std::scoped_lock lock(mutex_);
  absorb_log();
  return base_;
}

Storage Contents::pending_storage() const {
  return assemble(*base_.device, shape(), pending_->cells(), pending_->values(), true);
}

// Absorbing a batch twice has the effect of absorbing it once, so the log can stay until that has succeeded.
void Contents::absorb_log() {
  if (log_.size() == 0) return;
  absorb(log_.upload(*base_.device));
  log_.clear();
}

void Contents::absorb(const Batch& batch) {
  Device& device = *base_.device;
  device.chose("updates.absorb", "{} changes", batch.cells.size());
  if (base_.dense()) {
    absorb_dense(batch);
    return;
  }
  base_ = to_sorted(base_);
  auto pending = Pending::after(device, shape(), *base_.values.type, pending_.get(), batch);
  if (base_.slots() > 0) make_zombies(batch.cells);
  pending_ = std::move(pending);
  compact_if_due();
}

void Contents::absorb_dense(const Batch& batch) {
  Device& device = *base_.device;
  const auto set = Pending::after(device, shape(), *base_.values.type, nullptr, batch);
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
  const auto mirror = mirror_.get();
  if (mirror) make_writable(device, mirror->slots(), mirror->presence);
  const Offset before = base_.known_count();
  const Offset killed = tally<updates::kill>(device, cells.size(), cells, with_zombies(base_), words_of(base_.presence),
                                             mirror ? with_zombies(*mirror) : StructureView{},
                                             mirror ? words_of(mirror->presence) : nullptr);
  base_.presence->set_count(before == kUnknown ? kUnknown : before - killed);
  if (mirror) mirror->presence->set_count(base_.known_count());
}

void Contents::compact_if_due() {
  try {
    const KeepCaches keep;
    const Tuning& tuning = base_.device->tuning();
    const Offset outstanding = base_.slots() - base_.count() + (pending_ ? pending_->size() : 0);
    if (base_.slots() == 0 || outstanding > std::max(tuning.update_floor, base_.slots() / tuning.update_share))
      compact();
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
    mirror_.take();
    return;
  }
  Device& device = *base_.device;
  device.chose("updates.compact", "{} slots, {} pending", base_.slots(), pending_ ? pending_->size() : 0);
  Storage merged = to_sparse(base_);
  if (pending_) {
    const bool was_uniform = merged.values.iso || (merged.slots() == 0 && rank_ == Rank::matrix);
    Storage added = pending_storage();
    share_axes(merged, added);
    merged = merge(merged, added, nullptr, *base_.values.type);
    if (was_uniform) merged.values = iso_if_uniform(device, merged.values, merged.slots());
  }
  if (base_.slots() > 0) device.count(&Counters::compactions);
  replace_base(conform(std::move(merged), rank_, pinned_));
}

void Contents::settle(bool sorted) {
  absorb_log();
  compact();
  if (sorted) base_ = to_sorted(base_);
}

void Contents::replace_base(Storage base) {
  transpose_ = std::make_shared<TransposeCache>();
  base_ = std::move(base);
  mirror_.take();
  pending_ = nullptr;
}

}  // namespace rig::detail
