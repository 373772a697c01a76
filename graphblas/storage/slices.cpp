#include "graphblas/storage/slices.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/storage.hpp"
#include "kernels/portable/slicing.hpp"

namespace rig::detail {

std::optional<Slices> build_slices(const Storage& A) {
  assert(A.pattern->sorted() && !A.has_zombies());
  Device& device = *A.device;
  const Offset count = divide_up(A.rows.extent(), kSliceRows);
  Slices slices{.starts = device.zeros<Offset>(count + 1), .bases = device.allocate<Column>(count)};
  for_each<slicing::find_base>(device, count, A.view(), slices.bases);
  for_each<slicing::widen>(device, A.rows.extent(), A.view(), slices.bases, slices.starts);
  device.scan(slices.starts);
  const Offset items = device.read(slices.starts + count);
  if (100 * items > device.tuning().slice_percent * A.slots()) return std::nullopt;

  slices.steps = device.allocate<Step>(items);
  if (!A.values.iso) slices.values = per_slot(*A.values.type, device.zeros<std::byte>(items * A.values.type->size));
  for_each<slicing::pack>(device, count * kSliceRows, A.view(), A.values, slices.view());
  return slices;
}

}  // namespace rig::detail
