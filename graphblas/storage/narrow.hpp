// The SpMV plan for near columns: a pattern's columns and offsets in 16 bits each, in the form of kernels/tiles.hpp.
// It holds no values, so it serves every matrix that has the pattern.
#pragma once

#include <optional>

#include "graphblas/runtime/array.hpp"
#include "kernels/tiles.hpp"

namespace rig::detail {

class Device;
class Storage;

struct Narrow {
  Array<TileWindow> windows;
  Array<ColumnCode> codes;
  Array<Column> far;
  Array<std::uint16_t> starts;
  bool striped = false;  // The codes are in the order that StripedOperands loads them in, and serve no other form.

  [[nodiscard]] NarrowView view() const { return {.windows = windows, .codes = codes, .far = far, .starts = starts}; }
  [[nodiscard]] std::size_t bytes() const { return windows.bytes() + codes.bytes() + far.bytes() + starts.bytes(); }
};

/// For a sparse matrix that has slots. Nothing if it would be no smaller than the pattern. Waits for the device.
std::optional<Narrow> build_narrow(const Storage& A);

/// The striped plan for one that is not.
Narrow striped(Device& device, Narrow narrow);

}  // namespace rig::detail
