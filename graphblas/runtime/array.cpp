#include "graphblas/runtime/array.hpp"

#include <fmt/core.h>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/trace.hpp"
#include "graphblas/runtime/workspace.hpp"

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
  Workspace* workspace = Workspace::in_use();
  if (workspace != nullptr) {
    if (auto idle = workspace->lend(padded)) return idle;
    // The memory would be the graph's, and exist only while that runs.
    backend_->refuse_capture("allocate for the first call of its kind");
  }
  void* memory = try_allocate(padded);
  if (memory == nullptr && allows(padded)) memory = allocate_instead_of_caches(padded);
  if (memory == nullptr) throw refuse(allows(bytes_ + padded) ? "" : fmt::format(" and a limit of {}", limit_));
  std::shared_ptr<void> block(memory, [owner = shared_from_this(), padded](void* released) {
    owner->backend_->release(released);
    owner->bytes_ -= padded;
  });
  if (workspace != nullptr) workspace->keep(block, padded);
  return block;
}

void* Memory::try_allocate(Offset bytes) {
  Offset before = bytes_;
  do {
    if (!allows(before + bytes)) return nullptr;
  } while (!bytes_.compare_exchange_weak(before, before + bytes));
  void* memory = backend_->allocate(bytes);
  if (memory == nullptr) {
    bytes_ -= bytes;
    return nullptr;
  }
  ++allocations_;
  for (Offset peak = peak_bytes_; peak < before + bytes && !peak_bytes_.compare_exchange_weak(peak, before + bytes);) {
  }
  return memory;
}

void* Memory::allocate_instead_of_caches(Offset bytes) {
  const std::scoped_lock lock(making_room_);
  void* memory = try_allocate(bytes);
  while (memory == nullptr && caches_->give_up_one()) memory = try_allocate(bytes);
  return memory;
}

}  // namespace rig::detail
