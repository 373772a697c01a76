// What is left to do after propagate's kernel.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail::stamps {

/// Whether the vertex was reached. With `out.data`, its value also moves there from its wider slot.
inline bool reached(Offset vertex, const int* stamps, ValuesView slots, ValuesView out) {
  if (stamps[vertex] != 0 && out.data != nullptr) copy_value(out, vertex, slots, vertex);
  return stamps[vertex] != 0;
}

}  // namespace rig::detail::stamps
