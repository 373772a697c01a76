// Element-wise and row-wise operations, and those that move entries.
#include <nanobind/stl/vector.h>

#include "python/binding/target.hpp"

namespace rig::python {
namespace {

using namespace nb::literals;
using dynamic::Function;

const DomainPointer& index_domain() { return dynamic::builtin_domain(detail::code_of<Index>()); }

std::vector<const Handle*> pointers_to(const std::vector<Handle>& handles) {
  std::vector<const Handle*> pointers(handles.size());
  std::ranges::transform(handles, pointers.begin(), [](const Handle& handle) { return &handle; });
  return pointers;
}

std::vector<detail::Operand> operands_of(const std::vector<Handle>& handles) {
  std::vector<detail::Operand> operands(handles.size());
  std::ranges::transform(handles, operands.begin(), &Handle::operand);
  return operands;
}

template <auto kOperation>
void combine(const Target& C, const Handle& A, const Handle& B, const Function& op) {
  require_operands(op, {&A, &B});
  kOperation(Writing(C, *op.result, {&A, &B}), A.operand(), B.operand(), Described(Job::combine, op));
}

void bind_elementwise(nb::module_& module) {
  module.def("kronecker", combine<core::kronecker>);
  module.def("ewise_mult", combine<core::ewise_mult>);
  module.def("ewise_add", [](const Target& C, const Handle& A, const Handle& B, const Function& op) {
    for (const Handle* lone : {&A, &B}) dynamic::require_cast(*lone->domain(), *op.result, "a lone entry");
    combine<core::ewise_add>(C, A, B, op);
  });
  module.def("ewise_union", [](const Target& C, const Handle& A, const Handle& a, const Handle& B, const Handle& b,
                               const Function& op) {
    require_operands(op, {&A, &B});
    require_operands(op, {&a, &b});
    core::ewise_union(Writing(C, *op.result, {&A, &B}), A.operand(), {a.domain()->type, nullptr, &a.object()},
                      B.operand(), {b.domain()->type, nullptr, &b.object()}, Described(Job::combine, op));
  });
  module.def("apply", [](const Target& C, const std::vector<Handle>& operands, const Function& op) {
    require_operands(op, pointers_to(operands));
    core::apply(Writing(C, *op.result, pointers_to(operands)), operands_of(operands), Described(Job::map, op));
  });
  module.def("select", [](const Target& C, const std::vector<Handle>& operands, const Function& test) {
    require_operands(test, pointers_to(operands));
    core::select(Writing(C, *operands.at(0).domain(), pointers_to(operands)), operands_of(operands),
                 Described(Job::test, test));
  });
  module.def("erase_if", [](const std::vector<Handle>& operands, const Function& test) {
    require_operands(test, pointers_to(operands));
    const auto has_structure = [](const Handle& A) {
      return A.rank() != Rank::scalar && A.along == detail::Along::nothing;
    };
    if (std::ranges::count_if(operands, has_structure) != 1)
      throw InvalidValue("erase_if: the further operands are numbers, by_row(u) or by_column(v)");
    const Locks locks(pointers_to(operands), &operands.at(0));
    core::erase_if(operands[0].object(), operands_of(operands), Described(Job::test, test));
  });
}

void bind_rows(nb::module_& module) {
  module.def("top_k", [](const Target& C, const Handle& A, Index k, const Function& order) {
    require_operands(order, {&A, &A});
    core::top_k(Writing(C, *A.domain(), {&A}), A.operand(), k, Described(Job::order, order));
  });
  module.def("best_columns", [](const Target& w, const Handle& A, const Function& order, const char* name) {
    require_operands(order, {&A, &A});
    core::best_columns(name, Writing(w, *index_domain(), {&A}), A.operand(), Described(Job::order, order));
  });
  module.def(
      "sample_rows",
      [](const Target& C, const Handle& A, const Indices& rows, Index k, std::uint64_t seed, bool replace,
         bool weighted) {
        const Writing output(C, *A.domain(), {&A, handle_in(rows)});
        const DomainPointer& real = dynamic::builtin_domain(detail::TypeCode::float64);
        if (weighted) dynamic::require_cast(*A.domain(), *real, "a weight");
        core::sample_rows(output, A.operand(), list_of(rows), k, {seed, replace, weighted},
                          Described(Job::order, builtin_function(dynamic::OpCode::greater, real)),
                          Described(Job::scan, make_monoid(builtin_function(dynamic::OpCode::plus, real))));
      },
      "C"_a, "A"_a, "rows"_a.none(), "k"_a, "seed"_a, "replace"_a, "weighted"_a);
}

void bind_indexing(nb::module_& module) {
  module.def(
      "extract",
      [](const Target& C, const Handle& A, const Indices& rows, const Indices& columns) {
        const Writing output(C, *A.domain(), {&A, handle_in(rows), handle_in(columns)});
        core::extract(output, A.operand(), list_of(rows), list_of(columns));
      },
      "C"_a, "A"_a, "rows"_a.none(), "columns"_a.none());
  module.def(
      "assign",
      [](const Target& C, const Handle& A, const Indices& rows, const Indices& columns, bool mask_covers_region) {
        const Writing output(C, *A.domain(), {&A, handle_in(rows), handle_in(columns)});
        core::assign(output, {list_of(rows), list_of(columns), mask_covers_region}, A.operand());
      },
      "C"_a, "A"_a, "rows"_a.none(), "columns"_a.none(), "mask_covers_region"_a);
  module.def(
      "assign_value",
      [](const Target& C, const Domain& domain, const nb::bytes& value, const Indices& rows, const Indices& columns,
         bool mask_covers_region) {
        const dynamic::Bytes bytes = aligned(value, domain);
        const Writing output(C, domain, {handle_in(rows), handle_in(columns)});
        core::assign(output, {list_of(rows), list_of(columns), mask_covers_region},
                     detail::Constant{domain.type, bytes.data(), nullptr});
      },
      "C"_a, "domain"_a, "value"_a, "rows"_a.none(), "columns"_a.none(), "mask_covers_region"_a);
  module.def("diagonal", [](const Target& C, const Handle& A, Index k) {
    core::diagonal(Writing(C, *A.domain(), {&A}), A.operand(), k);
  });
  module.def("iota",
             [](const Target& w, Index size) { core::iota(Writing(w, *index_domain(), {}), size, &w.out.context()); });
  module.def("indices_of", [](const Target& w, const Handle& A) {
    core::indices_of(Writing(w, *index_domain(), {&A}), A.operand());
  });
  module.def("values_of",
             [](const Target& w, const Handle& A) { core::values_of(Writing(w, *A.domain(), {&A}), A.operand()); });
  module.def("sort_order", [](const Target& w, const Handle& u) {
    builtin_function(dynamic::OpCode::less, u.domain());  // It throws for values without an order.
    core::sort_order(Writing(w, *index_domain(), {&u}), u.object());
  });
  module.def("concatenate", [](const Target& C, const std::vector<Handle>& tiles, Index rows, Index columns) {
    core::concatenate(Writing(C, *tiles.at(0).domain(), pointers_to(tiles)), operands_of(tiles), rows, columns);
  });
  module.def("block_diagonal", [](const Target& C, const std::vector<Handle>& tiles) {
    core::block_diagonal(Writing(C, *tiles.at(0).domain(), pointers_to(tiles)), operands_of(tiles));
  });
  module.def("check_split", [](const char* dimension, Index size, const std::vector<Index>& counts) {
    core::check_split(dimension, size, counts);
  });
}

}  // namespace

void bind_operations(nb::module_& module) {
  bind_elementwise(module);
  bind_rows(module);
  bind_indexing(module);
}

}  // namespace rig::python
