// Takes the place of the CUDA back end, of NVRTC and of NCCL in a build without the CUDA Toolkit.
#include "graphblas/errors.hpp"
#include "graphblas/installation.hpp"
#include "graphblas/runtime/nccl.hpp"
#include "graphblas/runtime/nvrtc.hpp"

namespace rig {
namespace {

constexpr const char* kAbsence = "this rigblas was built without CUDA: install the CUDA Toolkit and build it again";

}  // namespace

namespace detail {

std::unique_ptr<Backend> make_cuda_backend(const Context::Options& /*options*/) { throw DeviceError(kAbsence); }

Cubin compile_kernel(const KernelSource& /*source*/, int /*architecture*/) { throw DeviceError(kAbsence); }

void try_nvrtc() { throw DeviceError(kAbsence); }

std::string nvrtc_version() { throw DeviceError(kAbsence); }

std::vector<int> nvrtc_architectures() { throw DeviceError(kAbsence); }

std::string bus_of_gpu(int /*device*/) { throw DeviceError(kAbsence); }

void require_nccl() { throw DeviceError(kAbsence); }

NcclId make_nccl_id(const Context& /*gpu*/) { throw DeviceError(kAbsence); }

std::unique_ptr<Link> start_nccl(const Context& /*gpu*/, const NcclId& /*id*/, int /*rank*/, int /*ranks*/) {
  throw DeviceError(kAbsence);
}

}  // namespace detail

namespace experimental {

DriverFacts describe_driver() { return {"", {}, kAbsence}; }

}  // namespace experimental
}  // namespace rig
