#include "graphblas/runtime/trace.hpp"

#include <fmt/core.h>

#ifdef RIG_HAS_NVTX
#include <nvtx3/nvToolsExt.h>
#endif

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

#include "graphblas/runtime/device.hpp"

namespace rig {
namespace {

std::atomic<bool>& tracing() {
  static std::atomic<bool> on = [] {
    const char* setting = std::getenv("RIG_TRACE");
    return setting != nullptr && *setting != '\0' && std::string_view(setting) != "0";
  }();
  return on;
}

/// Negative in a process that is no rank among several.
std::atomic<int>& traced_rank() {
  static std::atomic<int> rank = -1;
  return rank;
}

detail::Trace*& innermost() {
  thread_local detail::Trace* trace = nullptr;
  return trace;
}

// Ranges for NVIDIA's profilers. Without one attached, each call tests a null pointer.
#ifdef RIG_HAS_NVTX
nvtxDomainHandle_t profiler_domain() {
  static auto* const domain = nvtxDomainCreateA("rigblas");
  return domain;
}

void open_range(const char* name) {
  nvtxEventAttributes_t range{};
  range.version = NVTX_VERSION;
  range.size = sizeof(range);
  range.messageType = NVTX_MESSAGE_TYPE_ASCII;
  range.message.ascii = name;
  nvtxDomainRangePushEx(profiler_domain(), &range);
}

void close_range() { nvtxDomainRangePop(profiler_domain()); }
#else
void open_range(const char* /*name*/) {}
void close_range() {}
#endif

}  // namespace

void experimental::set_trace(bool on) { tracing() = on; }

namespace detail {

Trace::Trace(const char* operation, Device& device)
    : operation_(operation),
      device_(device),
      outer_(innermost()),
      timed_(enabled() && outer_ == nullptr),
      exceptions_(std::uncaught_exceptions()) {
  if (timed_) {
    device_.synchronize();
    start_ = std::chrono::steady_clock::now();
  }
  innermost() = this;
  open_range(operation_);
}

Trace::~Trace() {
  close_range();
  innermost() = outer_;
  if (!enabled() || std::uncaught_exceptions() > exceptions_) return;
  try {
    if (outer_ != nullptr) outer_->notes_ += notes_;
    if (!timed_) return;
    device_.synchronize();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start_;
    const std::string rank = traced_rank() < 0 ? "" : fmt::format("rank {}: ", traced_rank().load());
    fmt::print(stderr, "rigblas: {}{} on {}: {:.3f} ms{}\n", rank, operation_, device_.runs_kernels() ? "gpu" : "cpu",
               time.count(), notes_);
  } catch (const std::exception& error) {
    // A device's failure is reported again by the next call that reaches it.
    std::fprintf(stderr, "rigblas: %s failed: %s\n", operation_, error.what());
  }
}

bool Trace::enabled() { return tracing().load(std::memory_order_relaxed); }

const char* Trace::operation() { return innermost() == nullptr ? "rigblas" : innermost()->operation_; }

void Trace::set_rank(int rank) { traced_rank() = rank; }

void Trace::note(std::string_view choice, std::string_view reason) {
  if (innermost() != nullptr) innermost()->notes_ += fmt::format("; {} ({})", choice, reason);
}

}  // namespace detail
}  // namespace rig
