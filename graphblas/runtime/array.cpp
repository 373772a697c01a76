#include "graphblas/runtime/array.hpp"

#include <fmt/core.h>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/trace.hpp"

namespace rig::detail {

std::shared_ptr<void> Memory::allocate(Offset count, std::size_t item_bytes) {
  constexpr Offset kPadding = 16;
  constexpr double kBeyondAnyDevice = 0x1p56;
  const double wanted = static_cast<double>(count) * static_cast<double>(item_bytes);
  const auto refuse = [&](const std::string& reason) {
    return OutOfMemory(fmt::format("{}: cannot allocate {:.0f} bytes on {}, with {} in use{}", Trace::operation(),
                                   wanted, backend_->name(), bytes(), reason));
  };
  if (wanted > kBeyondAnyDevice) throw refuse("");

  const Offset padded = (count * static_cast<Offset>(item_bytes) / kPadding + 1) * kPadding;
  const Offset total = bytes_ += padded;
  const bool allowed = limit_ == 0 || static_cast<std::size_t>(total) <= limit_;
  void* memory = allowed ? backend_->allocate(padded) : nullptr;
  if (memory == nullptr) {
    bytes_ -= padded;
    throw refuse(allowed ? "" : fmt::format(" and a limit of {}", limit_));
  }
  ++allocations_;
  for (Offset peak = peak_bytes_; peak < total && !peak_bytes_.compare_exchange_weak(peak, total);) {
  }
  return {memory, [owner = shared_from_this(), padded](void* released) {
            owner->backend_->release(released);
            owner->bytes_ -= padded;
          }};
}

}  // namespace rig::detail
