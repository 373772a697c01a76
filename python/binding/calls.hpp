// How Python calls the library.
#pragma once

#include <exception>

#include "graphblas/core/interrupts.hpp"
#include "python/binding/module.hpp"

namespace rig::python {

/// A signal's handler has raised, and its exception is this thread's current one.
struct Interrupted : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "a signal's handler raised an exception"; }
};

/// As nb::gil_scoped_release, but a daemon thread that comes back after the interpreter has ended sleeps for good.
class WithoutGil {
 public:
  WithoutGil() : thread_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil(WithoutGil&&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  WithoutGil& operator=(WithoutGil&&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* thread_;
};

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
  WithoutGil without_gil_;
};

/// Runs the body without the GIL, so it must touch no Python object.
template <class Body>
auto released(const Body& body) {
  const Released release;
  return body();
}

}  // namespace rig::python
