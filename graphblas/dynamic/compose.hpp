// Makes at run time the Types, and the values of them, that the templates make when compiling. Equal Types are one
// object, which lasts as long as the process, since loaded kernels are found by its address.
#pragma once

#include <initializer_list>

#include "graphblas/dynamic/domain.hpp"

namespace rig::detail::dynamic {

struct Extent {
  int size = 1;
  int alignment = 1;
};

/// `example`'s class template with other arguments.
const Type* instance_of(const Type& example, std::vector<const Type*> arguments, Extent extent = {});

/// A class that `text` defines for kernels (see kernels/cuda/c_scope.hpp). Without text it is for the host only.
const Type* type_from_text(std::string text, std::vector<const Type*> parts, Extent extent);

/// A value of a class, as a kernel takes it. The bytes are empty where they are all zero.
struct Instance {
  const Type* type;
  Bytes state = {};
};

/// An instance of a template that derives from Builtin, as does the first of its `members`. Each kernel asserts that
/// its compiler agrees on the size and alignment.
Instance compose(const Type& example, std::vector<const Type*> arguments, std::initializer_list<Instance> members);

}  // namespace rig::detail::dynamic
