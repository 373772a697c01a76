// Puts the C API on the back end under test.
#include "tests/support/backend.hpp"

#include "graphblas/c/handles.hpp"

namespace {

const bool kChosen = (rig::detail::c::context_maker() = [] { return rig::test::make_context(); }) != nullptr;

}  // namespace
