// What a Matrix or Vector of Python's refers to, and the locks that let threads share it.
#pragma once

#include <mutex>
#include <shared_mutex>
#include <vector>

#include "graphblas/core/operations.hpp"
#include "graphblas/dynamic/describe.hpp"
#include "python/binding/calls.hpp"

namespace rig::python {

namespace core = detail::core;
namespace dynamic = detail::dynamic;
using detail::Job;
using detail::Object;
using detail::Rank;
using dynamic::Described;
using dynamic::Domain;
using dynamic::DomainPointer;

/// An object as an operation is to read it. Copies refer to the same object, which may be used only under Locks.
class Handle {
 public:
  Handle(Object object, DomainPointer domain);
  /// For an object of a built-in type.
  explicit Handle(const Object& object) : Handle(object, dynamic::builtin_domain(object.type().code)) {}

  bool transposed = false;
  detail::Along along = detail::Along::nothing;

  [[nodiscard]] Object& object() const { return shared_->object; }
  [[nodiscard]] detail::Operand operand() const { return {&object(), transposed, along}; }
  /// The entries as they are read, in an object that shares their buffers.
  [[nodiscard]] Object snapshot() const;

  // These never change, and need no lock.
  [[nodiscard]] const DomainPointer& domain() const { return shared_->domain; }
  [[nodiscard]] const Context& context() const { return shared_->context; }
  [[nodiscard]] Rank rank() const { return shared_->rank; }

 private:
  friend class Locks;
  struct Shared {
    Shared(Object held, DomainPointer type);
    Object object;
    DomainPointer domain;
    Context context;
    Rank rank;
    std::shared_timed_mutex mutex;
  };
  std::shared_ptr<Shared> shared_;
};

/// Releases the GIL, and then locks objects in the order of their addresses. Any handle may be null, or repeat.
/// Ctrl-C ends the wait.
class Locks {
 public:
  explicit Locks(std::vector<const Handle*> read, const Handle* written = nullptr);

 private:
  Released released_;
  std::vector<std::shared_lock<std::shared_timed_mutex>> reading_;
  std::unique_lock<std::shared_timed_mutex> writing_;
};

}  // namespace rig::python
