// Takes the place of python/binding/default_context.cpp, to run the Python package on the emulator.
#include <dlfcn.h>

#include "graphblas/runtime/device.hpp"
#include "python/binding/default_context.hpp"
#include "tests/emulator/emulator.hpp"

rig::Context rig::python::default_context() {
  static const Context& context = *[] {
    // Kernels are linked with no library, and Python keeps those of its modules to themselves.
    for (const char* library : {"libgcc_s.so.1", "libm.so.6"}) dlopen(library, RTLD_NOW | RTLD_GLOBAL);
    return new Context(detail::Device::make_context(emulator::make_backend(1)));
  }();
  return context;
}
