// Names a kernel, and turns it into source text.
#pragma once

#include <array>
#include <string_view>

#include "graphblas/core/type.hpp"
#include "graphblas/runtime/backend.hpp"

namespace rig::detail {

/// A function below `rig::detail`, whose namespace is its header's path in kernels/portable or kernels/cuda:
/// `spmv::csr::rows` is in kernels/cuda/spmv/csr.hpp.
struct Kernel {
  enum class Driver : std::uint8_t {
    none,      // Called once by every thread of the grid.
    for_each,  // Called for each item number below the first argument.
    mark,      // Likewise; the bool results go to the bit set that is passed last.
    tally,     // Likewise; the results are added to the Offset that is passed last.
  };

  std::string_view name;  // In static storage.
  Driver driver = Driver::none;
  int threads = 256;
  int resident_blocks = 0;  // Limits registers so that this many blocks fit on a multiprocessor; 0 for no demand.
};

/// A kernel's template arguments, followed by nulls.
using TypeList = std::array<const Type*, 4>;

/// The translation unit that runs this kernel with this many arguments.
KernelSource generate_source(const Kernel& kernel, const TypeList& types, std::size_t arguments);

/// A hash of what the types are. Their addresses do not tell: a module may be unloaded, and another take its place.
std::size_t fingerprint(std::span<const Type* const> types);

/// Whether an operator has a part without text, which only the CPU can run.
bool needs_host(const Type& type);

/// Whether an operator has a part that a user wrote.
bool has_user_code(const Type& type);

}  // namespace rig::detail
