#include "graphblas/storage/host_copy.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {

HostEntries HostCopy::look_up(const Storage& base, const Pending* pending, std::span<const Cell> cells) {
  const Tuning& tuning = base.device->tuning();
  if (!base_ && base.device->runs_kernels() && !cells.empty()) {
    const Offset indices = base.dense() ? 0 : base.slots() * Offset{sizeof(Column)} + base.pattern->offsets().bytes();
    const Offset bytes = indices + base.values.bytes.size() + (base.presence ? base.presence->words().bytes() : 0) +
                         (pending == nullptr ? 0 : pending->bytes());
    if (waits_++ > bytes / tuning.bytes_per_wait && bytes <= tuning.host_copy_bytes) make(base, pending);
  }
  return base_ ? detail::look_up(*base_, pending_.get(), cells) : detail::look_up(base, pending, cells);
}

void HostCopy::make(const Storage& base, const Pending* pending) try {
  Device& host = Device::of(Context::cpu());
  if (pending != nullptr) {
    Cells cells = pending->cells();
    Values values = pending->values();
    cells.rows.items = transfer(cells.rows.items, *base.device, host);
    cells.columns.items = transfer(cells.columns.items, *base.device, host);
    values.bytes = transfer(values.bytes, *base.device, host);
    pending_ = std::make_shared<const Pending>(cells, values);
  }
  base_ = transfer(base, host);
} catch (const OutOfMemory&) {
  forget();  // The device still answers.
} catch (const std::bad_alloc&) {
  forget();
}

}  // namespace rig::detail
