// How Python calls the library.
#pragma once

#include "python/binding/module.hpp"

namespace rig::python {

/// Runs the body without the GIL, so it must touch no Python object.
template <class Body>
auto released(const Body& body) {
  const nb::gil_scoped_release release;
  return body();
}

}  // namespace rig::python
