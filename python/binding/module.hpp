// The parts of rigblas._core. It converts and calls; the package around it gives the names that users see.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/shared_ptr.h>

namespace rig::python {

namespace nb = nanobind;

void bind_errors(nb::module_& module);
void bind_contexts(nb::module_& module);
void bind_ranks(nb::module_& module);
void bind_algebra(nb::module_& module);
void bind_objects(nb::module_& module);
void bind_targets(nb::module_& module);
void bind_products(nb::module_& module);
void bind_operations(nb::module_& module);
void bind_arrays(nb::module_& module);
void bind_algorithms(nb::module_& module);
void bind_files(nb::module_& module);
void bind_expressions(nb::module_& module);
void bind_layers(nb::module_& module);

}  // namespace rig::python
