// The output of an operation, with its rules.
#pragma once

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>

#include "python/binding/handle.hpp"

namespace rig::python {

struct Target {
  Handle out;
  bool adopts = false;  // It is new, and takes the result's shape.
  std::optional<Handle> mask = {};
  bool valued = false;
  bool complement = false;
  std::optional<dynamic::Function> accumulator = {};
  bool replace = false;
};

/// Locks the target and the operands, checks that it can take a result of that type, and converts to an Output.
class Writing {
 public:
  Writing(const Target& target, const Domain& result, std::vector<const Handle*> operands);
  operator const detail::Output&() const { return output_; }

 private:
  Locks locks_;
  std::optional<Described> accumulator_;
  detail::Output output_;
};

/// None for all, one index, (begin, end, step), or a full vector of int64.
using Indices = std::optional<std::variant<Index, std::tuple<Index, Index, Index>, Handle>>;

/// Null unless it is a vector.
const Handle* handle_in(const Indices& indices);
detail::IndexList list_of(const Indices& indices);

/// One value, which can be read without the GIL.
dynamic::Bytes aligned(const nb::bytes& value, const Domain& domain);

/// Throws DomainMismatch unless the function can take these as its first operands.
void require_operands(const dynamic::Function& function, const std::vector<const Handle*>& operands);

}  // namespace rig::python
