// The kernels that were compiled when the library was built (see graphblas/prebuild).
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rig::detail {

struct PrebuiltKernel {
  std::string_view key;  // The hash of its recipe, as in the disk cache.
  std::size_t bytes;
  std::string_view deflated;
};

/// None, unless the program links the file that graphblas/prebuild writes.
std::span<const PrebuiltKernel> prebuilt_kernels();

/// What compiling this very recipe gave during the build.
std::optional<std::string> find_prebuilt(std::string_view recipe);

}  // namespace rig::detail
