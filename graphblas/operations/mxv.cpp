// mxv and vxm.
#include <tuple>

#include "graphblas/operations/mxv_direction.hpp"
#include "graphblas/operations/mxv_pending.hpp"
#include "graphblas/operations/mxv_plan.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/push.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

/// The output's values, if a pull may add its product to them.
Values values_to_add_onto(Operation& operation, const Output& w, const Operator& add) {
  if (w.accumulator == nullptr || operation.mask().structure || !accumulates_by(*w.accumulator, add)) return {};
  if (*w.object->type().id != *add.result->id || !operation.device().runs_kernels()) return {};
  const Storage old = operation.read({w.object}, {.sorted = false});
  return old.full() && !old.hypersparse() ? old.values : Values{};
}

/// A matrix as one direction reads it, with the vector and the mask on its axes.
struct VectorOperands {
  Storage matrix;
  Storage x;
  ResolvedMask mask;
  std::optional<Pending::Side> pending = {};
};

VectorOperands read_operands(Operation& operation, Operand A, const Storage& u, const Operator& semiring,
                             Direction direction) {
  const bool by_columns = direction == Direction::push;
  const auto [matrix, pending] = operation.read_lazily(by_columns ? flipped(A) : A, semiring.reads(0));
  const Axis& outer = by_columns ? matrix.columns : matrix.rows;
  VectorOperands operands{.matrix = matrix,
                          .x = restrict_to(u, by_columns ? matrix.rows : matrix.columns),
                          .mask = operation.mask().restricted_to(outer)};
  if (pending) {
    operation.device().chose(Path::mxv_pending, "{} entries are pending", pending->size());
    operands.pending = pending->side(operation.device(), u.columns.size, outer, !A.transposed);
  }
  return operands;
}

/// It takes the pending entries out of `operands` if it can push them too: where they are on the matrix's axes.
Storage push_operands(VectorOperands& operands, const Route& route, const Operator& semiring, bool repeatable) {
  const Storage& matrix = operands.matrix;
  const auto pending = matrix.hypersparse() ? std::nullopt : std::exchange(operands.pending, std::nullopt);
  const Edges edges = Edges::leaving(frontier_of(operands.x, repeatable), matrix.dense() ? to_sparse(matrix) : matrix,
                                     route.edges_in(matrix), pending.value_or(Pending::Side{}));
  return push(edges, operands.mask, semiring, repeatable);
}

void multiply_by_vector(Operation& operation, const Output& w, Operand A, const Object& u, const Operator& semiring,
                        const Operator& add, const Descriptor& descriptor) {
  operation.expect(vector_shape(A.shape().rows));
  // When pending entries were merged in, which any read may do, decides the order of a sum.
  const bool repeatable = operation.repeatable(descriptor);
  if (repeatable && semiring.order_matters) std::ignore = operation.read({A.object});
  const Storage x = operation.read({&u}, {.values = semiring.reads(1), .sorted = false});

  const Route route = find_route(operation, A, x, semiring, descriptor);
  const Direction direction = route.choice.direction;
  operation.device().chose(direction == Direction::push ? Path::mxv_push : Path::mxv_pull, "{}", route.choice.reason);
  VectorOperands operands = read_operands(operation, A, x, semiring, direction);

  Pulled product;
  if (direction == Direction::push) {
    product.result = push_operands(operands, route, semiring, repeatable);
  } else {
    const bool is_whole_product = !operands.pending && !operands.matrix.hypersparse();
    product =
        pull(operands.matrix, operands.x, operands.mask, semiring,
             {.any_order = !repeatable, .onto = is_whole_product ? values_to_add_onto(operation, w, add) : Values{}});
  }
  if (operands.pending)
    product.result =
        add_pending(std::move(product.result), *operands.pending, x, operation.mask(), semiring, add, repeatable);
  operation.write(std::move(product.result), {.masked = true, .accumulated = product.added_onto});
}

}  // namespace

bool core::plan_mxv(Operand A, const Operator& semiring, int sum_bytes, bool with_values, Index products) {
  if (is_distributed(A)) return collective::plan_mxv(A, semiring, sum_bytes, with_values, products);
  const Output nothing{.object = nullptr, .adopts = true};
  const Operation operation("plan_mxv", nothing, {A.object});
  const Device& device = operation.device();
  if (!device.runs_kernels() || device.repeatable() || A.object->nvals() < device.tuning().plan_slots) return false;
  const Storage matrix = operation.read(A, {.values = with_values});
  return !matrix.hypersparse() && find_plan_now(with_values ? matrix : matrix.bare(), semiring, *semiring.result,
                                                sum_bytes, {.products = products, .displaces = true});
}

void core::mxv(const Output& w, Operand A, const Object& u, const Operator& semiring, const Operator& add,
               const Descriptor& descriptor) {
  if (is_distributed(A)) return collective::mxv(w, A, u, semiring, add, descriptor);
  Operation operation("mxv", w, {A.object, &u}, &semiring);
  require_fit(A.shape().columns == u.shape().columns, "the matrix", A.shape(), "the vector", u.shape());
  multiply_by_vector(operation, w, A, u, semiring, add, descriptor);
}

void core::vxm(const Output& w, const Object& u, Operand A, const Operator& semiring, const Operator& add,
               const Descriptor& descriptor) {
  if (is_distributed(A)) return collective::vxm(w, u, A, semiring, add, descriptor);
  Operation operation("vxm", w, {A.object, &u}, &semiring);
  require_fit(A.shape().rows == u.shape().columns, "the matrix", A.shape(), "the vector", u.shape());
  multiply_by_vector(operation, w, flipped(A), u, semiring, add, descriptor);
}

}  // namespace rig::detail
