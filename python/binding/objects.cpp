// What one object can do by itself.
#include "python/binding/target.hpp"

namespace rig::python {
namespace {

using namespace nb::literals;

Handle scalar_of(const DomainPointer& domain, const nb::bytes& value, const Context& context) {
  const dynamic::Bytes bytes = aligned(value, *domain);
  const Released released;
  Object scalar(*domain->type, {Rank::scalar, 1, 1}, context);
  core::assign({&scalar}, {}, detail::Constant{domain->type, bytes.data(), nullptr});
  return {std::move(scalar), domain};
}

std::optional<nb::bytes> entry_of(const Handle& A, Index row, Index column) {
  dynamic::Bytes value(A.domain()->type->size);
  if (A.transposed) std::swap(row, column);
  if (const Locks locks({&A}); !A.object().get(row, column, value.data())) return std::nullopt;
  return nb::bytes(value.data(), value.size());
}

/// Calls a member of the object, under its lock.
template <auto kMember>
auto reading(const Handle& A) {
  const Locks locks({&A});
  return (A.object().*kMember)();
}

/// Beside a distributed C, a vector on the CPU is a list on the host, which this rank alone brings.
detail::List items_for(const Handle& C, const Handle& list) {
  const Object& items = list.object();
  if (!detail::is_distributed(C.context()) || list.context() != Context::cpu()) return detail::List(items);
  return {items.type(), core::view_as_dense(items), static_cast<std::size_t>(items.shape().columns)};
}

detail::IndexList indices_for(const Handle& C, const Indices& indices) {
  detail::IndexList list = list_of(indices);
  if (const Handle* listed = handle_in(indices)) list.list = items_for(C, *listed);
  return list;
}

void bind_updates(nb::class_<Handle>& handle) {
  handle
      .def(
          "set",
          [](const Handle& C, Index row, Index column, const std::optional<nb::bytes>& value) {
            const dynamic::Bytes bytes = value ? aligned(*value, *C.domain()) : dynamic::Bytes();
            const Locks locks({}, &C);
            C.object().update(row, column, bytes.empty() ? nullptr : bytes.data());
          },
          "row"_a, "column"_a, "value"_a.none())
      .def(
          "update",
          [](const Handle& C, const Indices& rows, const Indices& columns, const Handle* values) {
            const Locks locks({handle_in(rows), handle_in(columns), values}, &C);
            std::optional<detail::List> list;
            if (values != nullptr) {
              dynamic::require_cast(*values->domain(), *C.domain(), "the values");
              list = items_for(C, *values);
            }
            core::update(C.object(), indices_for(C, rows), indices_for(C, columns), list ? &*list : nullptr);
          },
          "rows"_a.none(), "columns"_a.none(), "values"_a.none())
      .def(
          "build",
          [](const Handle& C, const Indices& rows, const Indices& columns, const Handle& values,
             const dynamic::Function* duplicates) {
            const Locks locks({handle_in(rows), handle_in(columns), &values}, &C);
            dynamic::require_cast(*values.domain(), *C.domain(), "the values");
            std::optional<Described> fold;
            if (duplicates != nullptr) {
              dynamic::require_cast(*values.domain(), *duplicates->result, "the values");
              fold.emplace(Job::fold, *duplicates);
            }
            core::build(C.object(), indices_for(C, rows), indices_for(C, columns), items_for(C, values),
                        fold ? &static_cast<const detail::Operator&>(*fold) : nullptr);
          },
          "rows"_a.none(), "columns"_a.none(), "values"_a, "duplicates"_a.none())
      .def(
          "build_pattern",
          [](const Handle& C, const Indices& rows, const Indices& columns, const nb::bytes& value) {
            const dynamic::Bytes bytes = aligned(value, *C.domain());
            const Locks locks({handle_in(rows), handle_in(columns)}, &C);
            core::build_pattern(C.object(), indices_for(C, rows), indices_for(C, columns), bytes.data());
          },
          "rows"_a.none(), "columns"_a.none(), "value"_a)
      .def("resize",
           [](const Handle& C, Index rows, Index columns) {
             const Locks locks({}, &C);
             core::resize(C.object(), {C.rank(), rows, columns});
           })
      .def("clear", [](const Handle& C) {
        const Locks locks({}, &C);
        C.object().clear();
      });
}

}  // namespace

void bind_objects(nb::module_& module) {
  nb::class_<Handle> handle(module, "Handle");
  handle
      .def("__init__",
           [](Handle* self, const DomainPointer& domain, bool is_matrix, Index rows, Index columns,
              const Context& context) {
             new (self) Handle(Object(*domain->type, {is_matrix ? Rank::matrix : Rank::vector, rows, columns}, context),
                               domain);
           })
      .def_static("scalar", scalar_of)
      .def_ro("transposed", &Handle::transposed)
      .def_prop_ro("domain", &Handle::domain)
      .def_prop_ro("context", &Handle::context, nb::rv_policy::copy)
      .def_prop_ro("is_matrix", [](const Handle& A) { return A.rank() == Rank::matrix; })
      .def("flipped",
           [](Handle A) {
             A.transposed = !A.transposed;
             return A;
           })
      .def("beside",
           [](Handle u, bool by_row) {
             u.along = by_row ? detail::Along::rows : detail::Along::columns;
             return u;
           })
      .def("shape",
           [](const Handle& A) {
             const Locks locks({&A});
             return std::tuple(A.operand().shape().rows, A.operand().shape().columns);
           })
      .def("to",
           [](const Handle& A, const Context& context) {
             const Locks locks({&A});
             return Handle(A.snapshot().to(context), A.domain());
           })
      .def("get", entry_of)
      .def("nvals", reading<&Object::nvals>)
      .def("local_nvals", reading<&Object::local_nvals>)
      .def("wait", reading<&Object::wait>)
      .def("memory_bytes", reading<&Object::memory_bytes>)
      .def("drop_caches", reading<&Object::drop_caches>);
  bind_updates(handle);
}

}  // namespace rig::python
