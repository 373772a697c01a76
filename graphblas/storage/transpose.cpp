#include "graphblas/storage/transpose.hpp"

#include <array>

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/transposes.hpp"

namespace rig::detail {

Storage transpose(const Storage& storage) {
  if (!storage.dense()) return sort_slots(storage, /*transposed=*/true);
  Device& device = *storage.device;
  Storage result = dense_matrix(device, storage.columns, storage.rows, storage.values, storage.presence);
  const bool slots_line_up = storage.rows.extent() == 1 || storage.columns.extent() == 1;
  if (slots_line_up || (storage.full() && storage.values.iso)) return result;
  result.values = values_like(device, storage.values, storage.slots());
  const auto present =
      mark<transposes::dense_slot>(device, storage.slots(), storage.view(), storage.values, result.values.unless_iso());
  if (storage.presence) result.presence = make_presence(present, storage.known_count());
  return result;
}

bool TransposeCache::is_own_transpose(const Storage& base, bool with_values) const {
  const bool pattern_suffices = !with_values || base.values.iso;
  return symmetric_ || (pattern_suffices && base.pattern && base.pattern->symmetric() && base.rows == base.columns);
}

bool TransposeCache::ready(const Storage& base, bool with_values) const {
  const std::scoped_lock lock(mutex_);
  return transpose_.get() || is_own_transpose(base, with_values);
}

Storage TransposeCache::get(const Storage& base, bool with_values) {
  const Storage whole = base.dense() ? base : base.with(Presence{});
  const std::scoped_lock lock(mutex_);
  auto cached = transpose_.get();
  if (!cached && !is_own_transpose(whole, with_values)) cached = build(whole);
  const Storage& result = cached ? *cached : whole;
  return with_values ? result : result.bare();
}

std::shared_ptr<Storage> TransposeCache::build(const Storage& base) {
  Device& device = *base.device;
  device.count(&Counters::transposes);
  device.chose(Path::transpose, "none is cached for {} slots", base.slots());
  Storage built = transpose(base);
  if (base.pattern && base.rows == base.columns) {
    // One more pass finds out whether the matrix is symmetric, and so need not keep what was just built.
    const auto flags = device.zeros<Word>(2);
    for_each<transposes::compare>(device, std::max(base.slots(), base.rows.extent()), base.slots(), base.view(),
                                  base.values, built.view(), built.values, flags);
    std::array<Word, 2> differs{};
    device.download(differs.data(), flags, flags.bytes());
    if (differs[0] == 0) {
      base.pattern->set_symmetric();
      built.pattern = base.pattern;
      symmetric_ = differs[1] == 0;
    }
  }
  return symmetric_ ? nullptr : transpose_.set(device.caches(), std::move(built));
}

void TransposeCache::declare_symmetric(const Storage& base) {
  if (base.rows != base.columns) return;
  const std::scoped_lock lock(mutex_);
  symmetric_ = true;
  transpose_.take();
  if (base.pattern) base.pattern->set_symmetric();
}

void TransposeCache::drop() {
  const std::scoped_lock lock(mutex_);
  transpose_.take();
}

std::size_t TransposeCache::bytes(const Storage& base) const {
  const std::scoped_lock lock(mutex_);
  const auto cached = transpose_.get();
  if (!cached) return 0;
  return base.pattern && cached->pattern == base.pattern ? cached->values.bytes.bytes() : cached->bytes();
}

}  // namespace rig::detail
