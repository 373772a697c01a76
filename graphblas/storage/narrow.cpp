#include "graphblas/storage/narrow.hpp"

#include <utility>

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/storage.hpp"
#include "kernels/portable/tiling.hpp"

namespace rig::detail {

std::optional<Narrow> build_narrow(const Storage& A) {
  Device& device = *A.device;
  const Pattern& pattern = *A.pattern;
  const int shift = device.tuning().tile_shift;
  const Offset slots = pattern.slots();
  const auto windows = device.allocate<TileWindow>(device.tuning().tiles_for(slots));
  for_each<tiling::place_window>(device, windows.size(), shift, pattern.indices(), slots, windows);
  const Ranks far = rank_bits(device, mark<tiling::is_far>(device, slots, shift, pattern.indices(), windows));
  const Offset far_count = far.total(device);
  const std::size_t bytes = (slots + pattern.rows()) * sizeof(std::uint16_t) + far_count * sizeof(Column);
  if (bytes >= pattern.indices().bytes() + pattern.offsets().bytes()) return std::nullopt;

  Narrow narrow{.windows = windows,
                .codes = device.allocate<ColumnCode>(windows.size() << shift),
                .far = device.allocate<Column>(far_count),
                .starts = device.allocate<std::uint16_t>(pattern.rows())};
  for_each<tiling::encode_column>(device, narrow.codes.size(), shift, pattern.indices(), slots, far, narrow.view());
  for_each<tiling::encode_start>(device, pattern.rows(), shift, pattern.offsets(), slots, narrow.starts);
  return narrow;
}

Narrow striped(Device& device, Narrow narrow) {
  const auto by_slot = std::exchange(narrow.codes, device.allocate<ColumnCode>(narrow.codes.size()));
  for_each<tiling::stripe_code>(device, by_slot.size(), by_slot, narrow.codes);
  narrow.striped = true;
  return narrow;
}

}  // namespace rig::detail
