#include "python/binding/module.hpp"

NB_MODULE(_core, module) {
  using namespace rig::python;
  // The package's caches and users' globals may outlive the module.
  nb::set_leak_warnings(false);
  bind_errors(module);
  bind_contexts(module);
  bind_ranks(module);
  bind_algebra(module);
  bind_objects(module);
  bind_targets(module);
  bind_products(module);
  bind_operations(module);
  bind_arrays(module);
  bind_algorithms(module);
  bind_files(module);
  bind_expressions(module);
  bind_layers(module);
}
