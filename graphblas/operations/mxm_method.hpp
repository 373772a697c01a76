// The methods of mxm, and the choice between dot products and saxpy under a mask.
#pragma once

#include <optional>

#include "graphblas/storage/storage.hpp"

namespace rig::detail {

enum class MxmMethod : std::uint8_t { dot, saxpy, spmm, sddmm };

/// The structures of C<mask> = A * B, on common axes. Of B there are its rows, its columns, or both; a method that
/// needs the other has to transpose it.
struct MaskedProduct {
  Storage mask;
  Storage left;
  std::optional<Storage> right_rows;
  std::optional<Storage> right_columns;
  bool stops_early;
  bool repeatable;  // The choice must then not rest on the number of threads.
  std::size_t workspace_limit;
};

/// Dot or saxpy. Where bounds from the sizes leave the choice open, it counts the work on the device, and waits.
MxmMethod cheaper_method(const MaskedProduct& product);

}  // namespace rig::detail
