#include "graphblas/storage/look_up.hpp"

#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/updates.hpp"

namespace rig::detail {
namespace {

CellsView cells_of(const Pending* pending) { return pending == nullptr ? CellsView{} : pending->cells().view(); }

}  // namespace

HostEntries look_up(const Storage& base, const Pending* pending, std::span<const Cell> cells) {
  Device& device = *base.device;
  const Type& type = *base.values.type;
  const Offset count = std::ssize(cells);
  HostEntries found(type, count);
  if (count == 0) return found;

  // The values and then a flag for each, so that they come back together.
  std::vector<std::byte> bytes(count * (type.size + 1));
  std::byte* flags = &bytes[count * type.size];
  if (count == 1 && base.full()) {
    device.download(bytes.data(), base.values.view().bytes(base.view().find(cells[0])), type.size);
    *flags = std::byte{1};
  } else {
    const Values out = per_slot(type, device.allocate<std::byte>(std::ssize(bytes)));
    for_each<updates::look_up>(device, count, count == 1 ? Array<Cell>{} : device.upload(cells.data(), count), cells[0],
                               base.search_view(), base.values, cells_of(pending),
                               pending == nullptr ? ValuesView{} : pending->values(), out,
                               reinterpret_cast<bool*>(out.view().bytes(count)));
    device.download(bytes.data(), out.bytes, bytes.size());
  }
  for (Offset k = 0; k < count; ++k) {
    if (flags[k] != std::byte{0}) found.set(k, &bytes[k * type.size]);
  }
  return found;
}

std::optional<std::vector<Index>> columns_in_row(const Storage& base, const Pending* pending, Index row, Offset most) {
  Device& device = *base.device;
  const auto found = device.allocate<updates::RowSpan>(1);
  for_each<updates::find_row>(device, 1, row, base.view(), cells_of(pending), found);
  const updates::RowSpan span = device.read(found.data());
  if (span.slots + span.pending > most) return std::nullopt;

  std::vector<Index> columns(span.slots + span.pending);
  const auto listed = device.allocate<Index>(std::ssize(columns));
  for_each<updates::list_row>(device, listed.size(), span, base.view(), cells_of(pending), listed);
  device.download(columns.data(), listed, listed.bytes());
  std::erase(columns, kAbsent);
  return columns;
}

}  // namespace rig::detail
