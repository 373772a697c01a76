// Products, traversals and reductions.
#include <nanobind/stl/pair.h>

#include "python/binding/target.hpp"

namespace rig::python {
namespace {

using namespace nb::literals;
using dynamic::Order;
using dynamic::Semiring;

/// A Writing for the product of two operands.
struct Product : Writing {
  Product(const Target& C, const Semiring& semiring, const Handle& left, const Handle& right,
          std::vector<const Handle*> others = {})
      : Writing(C, semiring.add.domain(), with(std::move(others), left, right)) {
    require_operands(semiring.multiply, {&left, &right});
  }
  static std::vector<const Handle*> with(std::vector<const Handle*> handles, const Handle& left, const Handle& right) {
    handles.insert(handles.end(), {&left, &right});
    return handles;
  }
};

/// The same where the first operand gives the first sums.
struct Traversal : Product {
  Traversal(const Target& w, const Semiring& semiring, const Handle& start, const Handle& A,
            std::vector<const Handle*> others = {})
      : Product(w, semiring, start, A, std::move(others)) {
    dynamic::require_cast(*start.domain(), semiring.add.domain(), "the starting values");
    dynamic::require_operand(semiring.multiply, 0, semiring.add.domain(), "the values that are sent");
  }
};

/// And for a sum of one operand's values.
struct Sum : Writing {
  Sum(const Target& w, const dynamic::Monoid& add, const Handle& A, const Handle* other = nullptr)
      : Writing(w, add.domain(), {&A, other}) {
    dynamic::require_cast(*A.domain(), add.domain(), "the operand");
  }
};

void bind_matrix_products(nb::module_& module) {
  module.def("mxm", [](const Target& C, const Handle& A, const Handle& B, const Semiring& ring, const Descriptor& how) {
    core::mxm(Product(C, ring, A, B), A.operand(), B.operand(), Described(Job::mxm, ring), how);
  });
  module.def("mxm_symbolic", [](const Target& C, const Handle& A, const Handle& B, const Descriptor& how) {
    const Writing output(C, *C.out.domain(), {&A, &B});
    C.out.object().pin_layout(experimental::Layout::sparse);
    core::mxm_symbolic(output, A.operand(), B.operand(), how);
  });
  module.def("mxm_numeric", [](const Target& C, const std::tuple<Handle, Handle, Handle>& plan, const Handle& A,
                               const Handle& B, const Semiring& ring, const Descriptor& how) {
    const auto& [left, right, result] = plan;
    core::mxm_numeric(Product(C, ring, A, B, {&left, &right, &result}),
                      {&left.object(), &right.object(), &result.object()}, A.operand(), B.operand(),
                      Described(Job::mxm, ring), how);
  });
  module.def("partial_sums_of_product", [](const Target& w, const Handle& A, const Handle& B, const Semiring& ring) {
    core::partial_sums_of_product(Product(w, ring, A, B), A.operand(), B.operand(), Described(Job::mxm, ring));
  });
}

void bind_traversals(nb::module_& module) {
  module.def(
      "propagate",
      [](const Target& w, const Handle& start, const Handle& A, const Semiring& ring, const dynamic::Function* priority,
         double width, bool keep_first, Index rounds, const Descriptor& how) {
        PropagateReport report;
        core::propagate(Traversal(w, ring, start, A), start.operand(), A.operand(), Described(ring, priority),
                        Described(Job::mxv, ring, Order::vector_first), Described(Job::combine, ring.add),
                        {.keep = keep_first ? Keep::first : Keep::sum, .rounds = rounds, .report = &report},
                        {.prioritised = priority != nullptr, .width = width}, how);
        return std::tuple(report.rounds, report.edges, report.converged);
      },
      "w"_a, "start"_a, "A"_a, "semiring"_a, "priority"_a.none(), "width"_a, "keep_first"_a, "rounds"_a, "how"_a);
  module.def("sweep",
             [](const Target& w, const Handle& start, const Handle& order, const Handle& A, const Semiring& ring) {
               core::sweep(Traversal(w, ring, start, A, {&order}), start.operand(), order.operand(), A.operand(),
                           Described(Job::sweep, ring, Order::vector_first));
             });
  module.def("peel", [](const Target& w, const Handle& start, const Handle& A, const Semiring& ring) {
    core::peel(Traversal(w, ring, start, A), start.operand(), A.operand(),
               Described(Job::peel, ring, Order::vector_first), Described(Job::mxv, ring, Order::vector_first),
               Described(Job::combine, ring.add));
  });
}

void bind_reductions(nb::module_& module) {
  using dynamic::Monoid;
  module.def("reduce", [](const Handle& A, const Monoid& add, const Descriptor& how) {
    const Target total{{Object(*add.domain().type, {Rank::scalar, 1, 1}, A.context()), add.op.result}};
    dynamic::Bytes value = add.identity;
    {
      const Sum output(total, add, A);
      core::reduce(output, A.operand(), Described(Job::reduce, add), how);
      total.out.object().get(0, 0, value.data());
    }
    return nb::bytes(value.data(), value.size());
  });
  module.def("reduce_rows", [](const Target& w, const Handle& A, const Monoid& add, const Descriptor& how) {
    core::reduce_rows(Sum(w, add, A), A.operand(), Described(Job::mxv, add), how);
  });
  module.def("reduce_columns", [](const Target& w, const Handle& A, const Monoid& add, const Descriptor& how) {
    core::reduce_columns(Sum(w, add, A), A.operand(), Described(Job::mxv, add), how);
  });
  module.def("scan", [](const Target& C, const Handle& A, const Monoid& add) {
    core::scan(Sum(C, add, A), A.operand(), Described(Job::scan, add));
  });
  module.def(
      "scatter",
      [](const Target& w, const Handle& u, const Indices& targets, Index size, const Monoid& add,
         const Descriptor& how) {
        const Sum output(w, add, u, handle_in(targets));
        const Semiring ring{add, builtin_function(dynamic::OpCode::second, add.op.result)};
        core::scatter(output, u.object(), list_of(targets), size, Described(Job::mxv, ring), how);
      },
      "w"_a, "u"_a, "targets"_a.none(), "size"_a, "add"_a, "how"_a);
}

}  // namespace

void bind_products(nb::module_& module) {
  module.def("mxv", [](const Target& w, const Handle& A, const Handle& u, const Semiring& ring, const Descriptor& how) {
    core::mxv(Product(w, ring, A, u), A.operand(), u.object(), Described(Job::mxv, ring),
              Described(Job::combine, ring.add), how);
  });
  module.def("vxm", [](const Target& w, const Handle& u, const Handle& A, const Semiring& ring, const Descriptor& how) {
    core::vxm(Product(w, ring, u, A), u.object(), A.operand(), Described(Job::mxv, ring, Order::vector_first),
              Described(Job::combine, ring.add), how);
  });
  module.def("plan_mxv", [](const Handle& A, const Semiring& ring, int sum_bytes) {
    const Locks locks({&A});
    require_operands(ring.multiply, {&A});
    return core::plan_mxv(A.operand(), Described(Job::mxv, ring), sum_bytes, ring.multiply.reads(0),
                          core::kManyProducts);
  });
  bind_matrix_products(module);
  bind_traversals(module);
  bind_reductions(module);
}

}  // namespace rig::python
