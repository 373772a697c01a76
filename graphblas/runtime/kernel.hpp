// Names a kernel, and turns it into source text.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "graphblas/core/type.hpp"
#include "graphblas/runtime/backend.hpp"

namespace rig::detail {

enum class Driver : std::uint8_t {
  none,      // The function is called once by every thread of the grid.
  for_each,  // It is called for each item number below the first argument.
  mark,      // Likewise; the bool results go to the bit set that is passed last.
  tally,     // Likewise; the results are added to the Offset that is passed last.
};

inline constexpr int kDefaultThreads = 256;

/// Names a parameter's type; in a kernel's source it is an alias for T. The typeid of a bare enum would be exported.
template <class T>
struct Passed {};

using ParameterList = std::span<const std::type_info* const>;

/// A Kernel as the device takes it.
struct UntypedKernel {
  std::string_view name;
  Driver driver;
  int threads;
  int resident_blocks;
  ParameterList parameters;
};

/// A function below `rig::detail`, whose namespace is its header's path in kernels/portable or kernels/cuda:
/// `spmv::csr::rows` is in kernels/cuda/spmv/csr.hpp. Among its parameters, Operator stands for the state of
/// its first template argument. The kernel compiles only if the function has these very parameters.
template <class... Parameters>
struct Kernel {
  std::string_view name;  // In static storage.
  Driver driver = Driver::none;
  int threads = kDefaultThreads;
  int resident_blocks = 0;  // Limits registers so that this many blocks fit on a multiprocessor; 0 for no demand.

  static constexpr std::array<const std::type_info*, sizeof...(Parameters)> kParameters{&typeid(Passed<Parameters>)...};
  static inline const bool kIsEnlisted = enlist<ParameterList>(kParameters);

  constexpr operator UntypedKernel() const {
    static_cast<void>(&kIsEnlisted);
    return {name, driver, threads, resident_blocks, kParameters};
  }
};

/// A kernel's template arguments, followed by nulls.
using TypeList = std::array<const Type*, 4>;

inline TypeList followed_by(TypeList types, const Type& next) {
  types.at(std::ranges::find(types, nullptr) - types.begin()) = &next;
  return types;
}

/// The translation unit that runs this kernel.
KernelSource generate_source(const UntypedKernel& kernel, const TypeList& types);

/// A hash of what the types are. Their addresses do not tell: a module may be unloaded, and another take its place.
std::size_t fingerprint(std::span<const Type* const> types);

/// Whether an operator has a part without text, which only the CPU can run.
bool needs_host(const Type& type);

/// Whether an operator has a part that a user wrote.
bool has_user_code(const Type& type);

}  // namespace rig::detail
