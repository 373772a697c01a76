// Types, operators, monoids and semirings whose types are settled.
#include "graphblas/dynamic/algebra.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "python/binding/module.hpp"

namespace rig::python {
namespace {

using detail::dynamic::Measure;
using detail::dynamic::OpCode;

void bind_op_codes(nb::module_& module) {
  nb::enum_<OpCode> codes(module, "OpCode");
  std::uint8_t code = 0;
  // clang-format off
  for (const char* name : {
      "identity", "one", "negate", "reciprocal", "abs", "logical_not", "bitwise_not",
      "first", "second", "pair", "any", "plus", "minus", "times", "divide", "min", "max",
      "logical_or", "logical_and", "logical_xor", "logical_xnor", "bitwise_or", "bitwise_and", "bitwise_xor",
      "bitwise_xnor", "equal", "not_equal", "less", "less_equal", "greater", "greater_equal",
      "firsti", "firstj", "secondi", "secondj"})
    codes.value(name, OpCode{code++});
  // clang-format on
  nb::enum_<Measure>(module, "Measure")
      .value("row", Measure::row)
      .value("column", Measure::column)
      .value("diagonal", Measure::diagonal);
}

const void* value_in(const std::optional<nb::bytes>& bytes) { return bytes ? bytes->data() : nullptr; }

}  // namespace

void bind_algebra(nb::module_& module) {
  using namespace nb::literals;
  using detail::dynamic::Domain, detail::dynamic::Function, detail::dynamic::Monoid, detail::dynamic::Semiring;
  namespace dynamic = detail::dynamic;
  bind_op_codes(module);
  nb::class_<Domain>(module, "Domain").def_rw("name", &Domain::name);
  module.def("builtin_domain", [](std::uint8_t code) { return dynamic::builtin_domain(detail::TypeCode{code}); });
  module.def("user_domain", dynamic::user_domain);

  nb::class_<Function>(module, "Function")
      .def_prop_ro("result", [](const Function& self) { return self.result; })
      .def_prop_ro("is_monoid",
                   [](const Function& self) { return self.monoid != nullptr || self.code == OpCode::any; });
  module.def("builtin_function", dynamic::builtin_function);
  module.def("by_position", dynamic::by_position);
  module.def("random_function", dynamic::random_function);

  nb::class_<Monoid>(module, "Monoid")
      .def(
          "__init__",
          [](Monoid* self, const Function& op, const std::optional<nb::bytes>& identity,
             const std::optional<nb::bytes>& terminal) {
            new (self) Monoid(make_monoid(op, value_in(identity), value_in(terminal)));
          },
          "op"_a, "identity"_a = nb::none(), "terminal"_a = nb::none())
      .def_ro("op", &Monoid::op)
      .def_prop_ro("identity", [](const Monoid& self) { return nb::bytes(self.identity.data(), self.size()); });
  nb::class_<Semiring>(module, "Semiring")
      .def(nb::init<Monoid, Function>())
      .def_ro("add", &Semiring::add)
      .def_ro("multiply", &Semiring::multiply);
}

}  // namespace rig::python
