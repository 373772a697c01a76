// Takes the place of python/binding/default_context.cpp, to run the Python package on the emulator.
#include "graphblas/runtime/device.hpp"
#include "python/binding/default_context.hpp"
#include "tests/emulator/emulator.hpp"

rig::Context rig::python::default_context() {
  static const Context& context = *new Context(detail::Device::make_context(emulator::make_backend(1)));
  return context;
}
