// ewise_add, ewise_mult and ewise_union.
#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"

namespace rig::detail {
namespace {

using operate::Lone;

struct Defaults {
  Values left;
  Values right;
};

void ewise(Operation& operation, Operand A, Operand B, const Operator& op, Lone lone, const Defaults& defaults = {}) {
  Device& device = operation.device();
  Storage left = operation.read(A, {.values = op.reads(0) || lone == Lone::copied, .sorted = false});
  Storage right = operation.read(B, {.values = op.reads(1) || lone == Lone::copied, .sorted = false});
  if (lone == Lone::dropped) share_axes_to_intersect(left, right);
  else share_axes(left, right);
  const bool always_both = lone == Lone::dropped || left.same_structure(right);
  const Alignment aligned = lone == Lone::dropped ? intersect(left, right) : unite(left, right);
  const Storage& structure = aligned.structure;

  const bool iso = always_both && left.values.iso && right.values.iso && !op.positional && may_call_once(op, structure);
  const Offset count = iso ? 1 : structure.slots();
  Values values = allocate_values(device, *op.result, count);
  const auto walk = op.positional ? structure.walk() : Storage::Walk{};
  const auto side = [&](const Storage& operand, const Array<Offset>& slots) {
    return iso ? operate::Side{operand.values, nullptr, nullptr} : side_of(operand, slots);
  };
  device.chose(structure.dense() ? Path::ewise_dense : Path::ewise_sparse, "{} slots{}", structure.slots(),
               iso ? ", iso" : "");
  for_each_value(device, count, op,
                 operate::CombineArgs{.left = side(left, aligned.left),
                                      .right = side(right, aligned.right),
                                      .lone = lone,
                                      .left_default = defaults.left,
                                      .right_default = defaults.right,
                                      .out = values,
                                      .result = {walk, A.shape().rank == Rank::vector, {}}});
  values.iso = iso;
  operation.write(structure.with(values));
}

void expect_same_shapes(Operation& operation, Operand A, Operand B) {
  require_fit(A.shape() == B.shape(), "the first operand", A.shape(), "the second", B.shape());
  operation.expect(A.shape());
}

}  // namespace

void core::ewise_add(const Output& C, Operand A, Operand B, const Operator& op) {
  if (is_distributed(A)) return collective::ewise_add(C, A, B, op);
  Operation operation("ewise_add", C, {A.object, B.object}, &op);
  expect_same_shapes(operation, A, B);
  ewise(operation, A, B, op, Lone::copied);
}

void core::ewise_mult(const Output& C, Operand A, Operand B, const Operator& op) {
  if (is_distributed(A)) return collective::ewise_mult(C, A, B, op);
  Operation operation("ewise_mult", C, {A.object, B.object}, &op);
  expect_same_shapes(operation, A, B);
  ewise(operation, A, B, op, Lone::dropped);
}

void core::ewise_union(const Output& C, Operand A, Constant a, Operand B, Constant b, const Operator& op) {
  if (is_distributed(A)) return collective::ewise_union(C, A, a, B, b, op);
  Operation operation("ewise_union", C, {A.object, B.object, a.scalar, b.scalar}, &op);
  expect_same_shapes(operation, A, B);
  ewise(operation, A, B, op, Lone::completed, {operation.require_value(a), operation.require_value(b)});
}

}  // namespace rig::detail
