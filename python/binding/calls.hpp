// How Python calls the library.
#pragma once

#include "graphblas/core/interrupts.hpp"
#include "python/binding/module.hpp"

namespace rig::python {

/// A signal's handler has raised, and its exception is this thread's current one.
struct Interrupted {};

/// While one lives, this thread does not hold the GIL, and Ctrl-C ends the library's long work. Throws if the thread is
/// in such a call already, as a signal's handler may be: it might wait for a lock that the call holds.
class Released {
 public:
  Released();
  Released(const Released&) = delete;
  Released(Released&&) = delete;
  Released& operator=(const Released&) = delete;
  Released& operator=(Released&&) = delete;
  ~Released() = default;

 private:
  detail::Interruptible interruptible_;
  nb::gil_scoped_release release_;
};

/// Runs the body without the GIL, so it must touch no Python object.
template <class Body>
auto released(const Body& body) {
  const Released release;
  return body();
}

}  // namespace rig::python
