#include "python/binding/default_context.hpp"

rig::Context rig::python::default_context() { return {}; }
