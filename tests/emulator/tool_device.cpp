// Takes the place of tool/device.cpp, to run the tool on the emulator for scripts/check-first-run. Standard error gets
// a line for each kernel that is loaded: `prebuilt` or `compiled`, `body` or `instance`, and its line of the list.
#include <fmt/core.h>

#include "graphblas/runtime/device.hpp"
#include "graphblas/runtime/kernel_list.hpp"
#include "graphblas/runtime/nvrtc.hpp"
#include "graphblas/runtime/prebuilt.hpp"
#include "tests/emulator/emulator.hpp"
#include "tool/device.hpp"

namespace rig::tool {
namespace {

void tell(const detail::KernelSource& source) {
  const auto is_this = [&](const detail::UntypedKernel& body) { return source.line == detail::list_line(body, {}); };
  const auto has_it = [&](int architecture) {
    return detail::find_prebuilt(recipe_of(source, architecture)).has_value();
  };
  const bool is_prebuilt = std::ranges::any_of(detail::nvrtc_architectures(), has_it);
  const bool is_body = std::ranges::any_of(detail::enlisted<detail::UntypedKernel>(), is_this);
  fmt::print(stderr, "{} {} {}\n", is_prebuilt ? "prebuilt" : "compiled", is_body ? "body" : "instance", source.line);
}

}  // namespace

Context choose_context(std::string_view /*device*/) {
  constexpr int kOfAnH100 = 132;
  return detail::Device::make_context(emulator::make_backend(1, {.multiprocessors = kOfAnH100, .on_load = tell}));
}

}  // namespace rig::tool
