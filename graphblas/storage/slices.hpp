// The SpMV plan for even rows with near columns: a second copy of a matrix, in the form of kernels/slices.hpp.
#pragma once

#include <optional>

#include "graphblas/storage/values.hpp"
#include "kernels/slices.hpp"

namespace rig::detail {

class Storage;

struct Slices {
  Array<Offset> starts;
  Array<Column> bases;
  Array<Step> steps = {};
  Values values = {};  // Bare if the plan holds none.

  [[nodiscard]] SlicesView view() const { return {.starts = starts, .bases = bases, .steps = steps, .values = values}; }
  [[nodiscard]] std::size_t bytes() const {
    return starts.bytes() + bases.bytes() + steps.bytes() + values.bytes.bytes();
  }
};

/// For a sparse matrix with sorted rows and no zombies. Nothing if jumps and padding would take more than
/// Tuning::slice_percent allows. It copies the values unless they are iso. Waits for the device.
std::optional<Slices> build_slices(const Storage& A);

}  // namespace rig::detail
