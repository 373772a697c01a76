// rig::check: compiles a kernel for an operator, and runs nothing.
#include "graphblas/core/operations.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/runtime/nvrtc.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail {
namespace {

void compile_only(const UntypedKernel& kernel, const TypeList& types) {
  if (needs_host(*types[0])) return;
  const Trace trace("check", Device::of(Context::cpu()));
  try {
    compile_kernel(generate_source(kernel, types), nvrtc_architectures().front());
  } catch (const DeviceError& error) {
    throw DeviceError(fmt::format("check: nothing was checked: {}", error.what()));
  }
}

}  // namespace

void core::check_product(const Type& product, const Type& left, const Type& right) {
  compile_only(Kernel<Operator, DotArgs>{"dot3::by_entry::short_pairs"}, {&product, &left, &right});
}

void core::check_monoid(const Type& monoid, const Type& value) {
  compile_only(Kernel<Operator, ReduceArgs>{"reduce::chunks"}, {&monoid, &value});
}

void core::check_call(const Type& call) { compile_only(body_for(operate::MapArgs{}).kernel, {&call}); }

}  // namespace rig::detail
