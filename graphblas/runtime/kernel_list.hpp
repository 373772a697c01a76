// The lines of graphblas/prebuild/kernels.txt, each of which names one instance of a kernel:
//
//   name | driver threads resident_blocks | parameters | first template argument | second | ...
//
// A line only names types. What they are, and the text of a struct or a lambda, comes from the program that reads it.
#pragma once

#include <vector>

#include "graphblas/runtime/kernel.hpp"

namespace rig::detail {

std::string list_line(const UntypedKernel& kernel, const TypeList& types);

/// The sources of the instances that have this line: none if this program lacks one of the types, and several if types
/// share a name, as lambdas may.
std::vector<KernelSource> sources_of_line(const std::string& line);

}  // namespace rig::detail
