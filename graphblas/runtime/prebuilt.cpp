#include "graphblas/runtime/prebuilt.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

#include "graphblas/runtime/kernel_cache.hpp"

namespace rig::detail {

[[gnu::weak]] std::span<const PrebuiltKernel> prebuilt_kernels() { return {}; }

std::optional<std::string> find_prebuilt(std::string_view recipe) {
  const auto kernels = prebuilt_kernels();
  const auto found = std::ranges::find(kernels, hash_of(recipe), &PrebuiltKernel::key);
  if (found == kernels.end()) return std::nullopt;
  std::string binary(found->bytes, '\0');
  uLongf bytes = binary.size();
  if (uncompress(reinterpret_cast<Bytef*>(binary.data()), &bytes,
                 reinterpret_cast<const Bytef*>(found->deflated.data()), found->deflated.size()) != Z_OK)
    throw std::bad_alloc();
  return binary;
}

}  // namespace rig::detail
