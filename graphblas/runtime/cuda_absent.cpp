// Takes the place of the CUDA back end in a build without the CUDA Toolkit.
#include "graphblas/errors.hpp"
#include "graphblas/runtime/backend.hpp"

namespace rig::detail {

std::unique_ptr<Backend> make_cuda_backend(const Context::Options& /*options*/) {
  throw DeviceError("this rigblas was built without CUDA: install the CUDA Toolkit and build it again");
}

}  // namespace rig::detail
