// Short names for the tests of run-time operators.
#pragma once

#include "graphblas/dynamic/describe.hpp"

namespace rig::test {

namespace dynamic = detail::dynamic;
using detail::Job;
using dynamic::Described;
using dynamic::OpCode;

template <class T>
dynamic::Function builtin(OpCode code) {
  return builtin_function(code, dynamic::builtin_domain(detail::code_of<T>()));
}

}  // namespace rig::test
