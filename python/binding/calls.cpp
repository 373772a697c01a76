#include "python/binding/calls.hpp"

#include <unistd.h>

namespace rig::python {
namespace {

void run_signal_handlers() {
  if (gettid() != getpid()) return;  // Only the main thread runs them.
  const nb::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals() != 0) throw Interrupted{};
}

std::chrono::milliseconds interval_for_new_call() {
  if (detail::Interruptible::active()) throw std::runtime_error("a signal's handler cannot use rigblas during a call");
  return std::chrono::milliseconds(50);  // Getting the GIL from a busy thread takes 5 ms.
}

}  // namespace

WithoutGil::~WithoutGil() {
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {  // Python ends the thread by unwinding it, which no destructor may let through.
    while (true) pause();
  }
}

Released::Released() : interruptible_(run_signal_handlers, interval_for_new_call()) {}

}  // namespace rig::python
