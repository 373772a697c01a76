// Full vectors that list something: numbers, or the indices and values of an object's entries.
#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/ordering.hpp"

namespace rig::detail {

void core::iota(const Output& w, Index size, const Context* context) {
  const Object anchor(type_of<Index>, vector_shape(0),
                      context != nullptr ? *context
                      : w.adopts         ? Context()
                                         : w.object->context());
  if (is_distributed(anchor)) return collective::iota(w, size, &anchor.context());
  Operation operation("iota", w, {&anchor});
  Device& device = operation.device();
  operation.expect(vector_shape(size));
  const Storage everywhere = full_storage(device, vector_shape(size), allocate_values(device, type_of<Index>, 0));
  const auto numbers = device.allocate<Key>(size);
  for_each<tuples::key_of_index>(device, size, Indices::progression(0, 1, size), numbers, nullptr);
  operation.write(everywhere.with(per_slot(type_of<Index>, numbers.as<std::byte>())));
}

void core::indices_of(const Output& w, Operand A) {
  if (is_distributed(A)) return collective::indices_of(w, A);
  Operation operation("indices_of", w, {A.object});
  Device& device = operation.device();
  const Storage entries = to_sparse(operation.read(A, {.values = false}));
  operation.expect(vector_shape(entries.slots()));
  const auto columns = device.allocate<Index>(entries.slots());
  for_each<tuples::list_column>(device, columns.size(), entries.view(), columns);
  operation.write(
      full_storage(device, vector_shape(columns.size()), per_slot(type_of<Index>, columns.as<std::byte>())));
}

void core::values_of(const Output& w, Operand A) {
  if (is_distributed(A)) return collective::values_of(w, A);
  Operation operation("values_of", w, {A.object});
  Storage entries = operation.read(A);
  if (entries.presence) entries = to_sparse(entries);
  operation.expect(vector_shape(entries.slots()));
  operation.write(full_storage(operation.device(), vector_shape(entries.slots()), entries.values));
}

void core::sort_order(const Output& w, const Object& u) {
  if (is_distributed(u)) return collective::sort_order(w, u);
  Operation operation("sort_order", w, {&u});
  Device& device = operation.device();
  const Storage entries = to_sparse(operation.read({&u}));
  const Offset count = entries.slots();
  operation.expect(vector_shape(count));

  auto keys = device.allocate<Key>(count);
  auto order = device.allocate<Offset>(count);
  for_each<ordering::key_of_value>(device, count, entries.values, keys, order);
  device.chose(Path::sort_order, "{} entries", count);
  device.sort(keys, order, 0, ordering::key_bits(u.type().code, u.type().size));
  const Values indices = per_slot(type_of<Index>, list_cells(entries).columns.items.as<std::byte>());
  operation.write(dense_vector(device, {count}, gather(device, indices, order)));
}

}  // namespace rig::detail
