#include "graphblas/context.hpp"

#include <cstdlib>
#include <map>
#include <mutex>

#include "graphblas/core/streams.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/runtime/device.hpp"
#include "graphblas/runtime/host_backend.hpp"

namespace rig {
namespace {

constexpr int kCpu = -1;

Context shared_context(int device) {
  // Never destroyed: objects with static lifetime may outlive any order of destruction, and so may the CUDA runtime.
  struct Shared {
    std::mutex mutex;
    std::map<int, Context> contexts;
  };
  static Shared& shared = *new Shared;
  const std::scoped_lock lock(shared.mutex);
  auto found = shared.contexts.find(device);
  if (found == shared.contexts.end())
    found = shared.contexts.emplace(device, Context::create({.device = device})).first;
  return found->second;
}

/// The device that RIG_DEVICE asks for.
int default_device() {
  const char* variable = std::getenv("RIG_DEVICE");
  const std::string_view setting = variable == nullptr || *variable == '\0' ? "auto" : variable;
  if (setting == "cpu") return kCpu;
  if (setting == "gpu") return 0;
  if (setting != "auto") throw InvalidValue(fmt::format("RIG_DEVICE is '{}', but must be auto, cpu or gpu", setting));
  try {
    shared_context(0);
    return 0;
  } catch (const DeviceError& error) {
    if (detail::Trace::enabled()) fmt::print(stderr, "rigblas: using the CPU: {}\n", error.what());
    return kCpu;
  }
}

Context default_context() {
  static const int device = default_device();
  return shared_context(device);
}

}  // namespace

Context::Context() : Context(default_context()) {}

Context::Context(std::shared_ptr<detail::Device> device) : device_(std::move(device)) {}

Context Context::cpu() { return shared_context(kCpu); }

Context Context::gpu(int device) {
  if (device < 0) throw InvalidValue(fmt::format("Context::gpu: there is no device {}", device));
  return shared_context(device);
}

Context Context::create(const Options& options) {
  if (options.device >= 0) return detail::Device::make_context(detail::make_cuda_backend(options), options);
  if (options.device != kCpu) throw InvalidValue(fmt::format("Context::create: there is no device {}", options.device));
  if (options.stream != nullptr) throw InvalidValue("Context::create: the CPU takes no stream");
  return detail::Device::make_context(std::make_unique<detail::HostBackend>(), options);
}

bool Context::is_gpu() const { return device_->runs_kernels(); }

int Context::device() const { return device_->backend().device_number(); }

void* Context::stream() const { return device_->backend().stream_handle(); }

void Context::synchronize() const { device_->synchronize(); }

void Context::release_memory() const { device_->release_memory(); }

Counters Context::counters() const { return device_->counters(); }

void detail::core::precede(const Context& context, void* stream) { Device::beneath(context).backend().precede(stream); }

void detail::core::await_all_streams(const Context& context) noexcept {
  Device::beneath(context).backend().await_all_streams();
}

bool experimental::is_repeatable(const Context& context) { return detail::Device::beneath(context).repeatable(); }

}  // namespace rig
