#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/ordering.hpp"

namespace rig::detail {

void core::sort_order(const Output& w, const Object& u) {
  Operation operation("sort_order", w, {&u});
  Device& device = operation.device();
  const Storage entries = to_sparse(operation.read({&u}));
  const Offset count = entries.slots();
  operation.expect(vector_shape(count));

  auto keys = device.allocate<Key>(count);
  auto order = device.allocate<Offset>(count);
  for_each<ordering::key_of_value>(device, count, entries.values, keys, order);
  device.chose(Path::sort_order, "{} entries", count);
  device.sort(keys, order, 0, u.type().code >= TypeCode::float32 ? 64 : 8 * u.type().size);
  const Values indices = per_slot(type_of<Index>, list_cells(entries).columns.items.as<std::byte>());
  operation.write(dense_vector(device, {count}, gather(device, indices, order)));
}

}  // namespace rig::detail
