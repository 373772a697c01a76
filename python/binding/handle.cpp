#include "python/binding/handle.hpp"

#include <algorithm>

namespace rig::python {
namespace {

template <class Lock>
void acquire(Lock& lock) {
  while (!lock.try_lock() && !lock.try_lock_for(std::chrono::milliseconds(50))) detail::Interruptible::poll();
}

}  // namespace

Handle::Shared::Shared(Object held, DomainPointer type)
    : object(std::move(held)), domain(std::move(type)), context(object.context()), rank(object.shape().rank) {}

Handle::Handle(Object object, DomainPointer domain)
    : shared_(std::make_shared<Shared>(std::move(object), std::move(domain))) {}

Object Handle::snapshot() const {
  if (!transposed) return object();
  Object copy(object().type(), {Rank::matrix, 0, 0}, context());
  core::assign({.object = &copy, .adopts = true}, {}, operand());
  return copy;
}

Locks::Locks(std::vector<const Handle*> read, const Handle* written) {
  read.push_back(written);
  std::erase(read, nullptr);
  std::ranges::sort(read, {}, [](const Handle* handle) { return handle->shared_.get(); });
  reading_.reserve(read.size());
  const Handle::Shared* last = nullptr;
  for (const Handle* handle : read) {
    if (std::exchange(last, handle->shared_.get()) == handle->shared_.get()) continue;
    if (written != nullptr && written->shared_ == handle->shared_)
      acquire(writing_ = std::unique_lock(handle->shared_->mutex, std::defer_lock));
    else acquire(reading_.emplace_back(handle->shared_->mutex, std::defer_lock));
  }
}

}  // namespace rig::python
