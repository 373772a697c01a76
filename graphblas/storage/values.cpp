#include "graphblas/storage/values.hpp"

#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/layout.hpp"

namespace rig::detail {
namespace {

Values copy_values(Device& device, const Values& values, const Offset* slots, Offset count, const Type& type) {
  Values copy = allocate_values(device, type, count);
  for_each<layout::gather>(device, count, slots, values, copy);
  return copy;
}

Values first_as_iso(Device& device, const Values& values, const Type& type) {
  return {.type = &type, .bytes = copy_values(device, values, nullptr, 1, type).bytes, .iso = true};
}

}  // namespace

Values allocate_values(Device& device, const Type& type, Offset count) {
  return per_slot(type, device.allocate_items(count, type.size));
}

Values iso_values(Device& device, const Type& type, const void* value) {
  return {.type = &type, .bytes = device.upload(static_cast<const std::byte*>(value), type.size), .iso = true};
}

Values values_like(Device& device, const Values& values, Offset count) {
  return values.iso ? values : allocate_values(device, *values.type, count);
}

Values gather(Device& device, const Values& values, const Array<Offset>& slots) {
  return values.iso || slots == nullptr ? values : copy_values(device, values, slots, slots.size(), *values.type);
}

Values cast_values(Device& device, const Values& values, Offset count, const Type& type) {
  if (values.type->code == type.code) return {&type, values.bytes, values.iso};
  if (values.iso) return first_as_iso(device, values, type);
  // The slot of a hole or a zombie holds any bits, which need not be a bool.
  const Type* stored = values.type->code == TypeCode::boolean ? &type_of<std::uint8_t> : values.type;
  return copy_values(device, per_slot(*stored, values.bytes), nullptr, count, type);
}

Values expand(Device& device, const Values& values, Offset count) {
  return values.iso ? copy_values(device, values, nullptr, count, *values.type) : values;
}

Values iso_if_uniform(Device& device, const Values& values, Offset count) {
  if (values.iso || count == 0 || tally<layout::differs_from_first>(device, count, values) > 0) return values;
  return first_as_iso(device, values, *values.type);
}

void make_writable(Device& device, Offset count, Values& values) {
  if (values.iso) values = expand(device, values, count);
  else if (values.bytes.shared()) values.bytes = device.duplicate(values.bytes);
}

}  // namespace rig::detail
