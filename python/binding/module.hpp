// The parts of rigblas._core. It converts and calls; the package around it gives the names that users see.
#pragma once

#include <nanobind/nanobind.h>

namespace rig::python {

namespace nb = nanobind;

void bind_errors(nb::module_& module);
void bind_contexts(nb::module_& module);
void bind_algebra(nb::module_& module);

}  // namespace rig::python
