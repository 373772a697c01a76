// The values of an object, on its device.
#pragma once

#include "graphblas/runtime/device.hpp"

namespace rig::detail {

/// One value for each slot or, if iso, one for all of them. The default has no values and goes with a bare structure.
struct Values {
  const Type* type = nullptr;
  Array<std::byte> bytes;
  bool iso = true;

  [[nodiscard]] ValuesView view() const {
    if (type == nullptr) return {};
    return {bytes, iso ? 0 : ~Offset{0}, type->size, type->code};
  }
  operator ValuesView() const { return view(); }
  /// As the output of a kernel that moves values: null data where iso values need no moving.
  [[nodiscard]] ValuesView unless_iso() const { return iso ? ValuesView{} : view(); }
};

/// Bytes that hold a value for each slot.
inline Values per_slot(const Type& type, Array<std::byte> bytes) {
  return {.type = &type, .bytes = std::move(bytes), .iso = false};
}

Values allocate_values(Device& device, const Type& type, Offset count);
/// From one value on the host.
Values iso_values(Device& device, const Type& type, const void* value);
/// Room for `count` of these values, or the same ones if they are iso.
Values values_like(Device& device, const Values& values, Offset count);

/// values[slots[k]] for each k. Iso values stay as they are, and so do any for null `slots`.
Values gather(Device& device, const Values& values, const Array<Offset>& slots);
/// The same values in another built-in type, or shared if they have it already.
Values cast_values(Device& device, const Values& values, Offset count, const Type& type);
/// One value for each slot, never iso.
Values expand(Device& device, const Values& values, Offset count);
/// Iso if all `count` values have the same bytes. Waits for the device.
Values iso_if_uniform(Device& device, const Values& values, Offset count);
/// Makes the values ones that nobody shares, one for each slot.
void make_writable(Device& device, Offset count, Values& values);

}  // namespace rig::detail
