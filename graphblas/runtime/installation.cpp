// The driver and the kernel cache are described in their own files.
#include "graphblas/installation.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/runtime/nvrtc.hpp"

namespace rig::experimental {

BuildFacts describe_build() { return {RIG_VERSION, RIG_CUDA_VERSION}; }

NvrtcFacts describe_nvrtc() {
  NvrtcFacts facts;
  try {
    facts = {detail::nvrtc_version(), detail::nvrtc_architectures(), ""};
    detail::try_nvrtc();
  } catch (const Error& error) {
    facts.problem = error.what();
  }
  return facts;
}

}  // namespace rig::experimental

std::vector<std::string>& rig::detail::nvrtc_folders() {
  static std::vector<std::string> folders;
  return folders;
}
