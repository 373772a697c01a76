// rig::check: compiles a kernel for an operator, and runs nothing.
#include "graphblas/core/operations.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/runtime/device.hpp"
#include "graphblas/runtime/nvrtc.hpp"

namespace rig::detail {
namespace {

void compile_only(const Kernel& kernel, const TypeList& types, std::size_t arguments) {
  if (needs_host(*types[0])) return;
  const Trace trace("check", Device::of(Context::cpu()));
  try {
    compile_kernel(generate_source(kernel, types, arguments), nvrtc_architectures().front());
  } catch (const DeviceError& error) {
    throw DeviceError(fmt::format("check: nothing was checked: {}", error.what()));
  }
}

}  // namespace

void core::check_product(const Type& product, const Type& left, const Type& right) {
  compile_only({"dot3::by_entry::short_pairs"}, {&product, &left, &right}, 2);
}

void core::check_monoid(const Type& monoid, const Type& value) {
  compile_only({"reduce::chunks"}, {&monoid, &value}, 2);
}

void core::check_call(const Type& call) { compile_only({"operate::map", Kernel::Driver::for_each}, {&call}, 3); }

}  // namespace rig::detail
