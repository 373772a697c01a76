#include "graphblas/core/interrupts.hpp"

#include <utility>

namespace rig::detail {
namespace {

Interruptible*& interruptible() {
  thread_local Interruptible* current = nullptr;
  return current;
}

}  // namespace

Interruptible::Interruptible(void (*check)(), std::chrono::milliseconds interval)
    : check_(check),
      interval_(interval),
      due_(std::chrono::steady_clock::now() + interval),
      outer_(std::exchange(interruptible(), this)) {}

Interruptible::~Interruptible() { interruptible() = outer_; }

bool Interruptible::active() { return interruptible() != nullptr; }

void Interruptible::poll() {
  Interruptible* const current = interruptible();
  if (current == nullptr || std::chrono::steady_clock::now() < current->due_) return;
  current->check_();
  current->due_ = std::chrono::steady_clock::now() + current->interval_;
}

}  // namespace rig::detail
