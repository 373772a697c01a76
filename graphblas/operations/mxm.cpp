// mxm chooses between dot products under the mask and saxpy by rows. The two phases of saxpy are public too.
#include "graphblas/operations/dot.hpp"
#include "graphblas/operations/mxm_full.hpp"
#include "graphblas/operations/mxm_method.hpp"
#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

Shape product_shape(const Operation& operation, Operand A, Operand B) {
  operation.require(A.shape().columns == B.shape().rows, "A", A.shape(), "B", B.shape());
  return {Rank::matrix, A.shape().rows, B.shape().columns};
}

/// Puts the operands and the mask on common axes. `right` is B, or its transpose if `by_columns`.
void line_up(Storage& left, Storage& right, bool by_columns, ResolvedMask& mask) {
  Device& device = *left.device;
  const Axis rows = common_axis(device, {&left.rows, mask.rows()});
  const Axis inner = common_axis(device, {&left.columns, by_columns ? &right.columns : &right.rows});
  const Axis columns = common_axis(device, {by_columns ? &right.rows : &right.columns, mask.columns()});
  left = relabel(left, rows, inner);
  right = by_columns ? relabel(right, columns, inner) : relabel(right, inner, columns);
  mask.relabel(rows, columns);
}

Method choose_method(Operation& operation, const Storage& left, Operand B, const Operator& ring,
                     const Descriptor& descriptor) {
  const auto chosen = [&](Method method, const char* reason) {
    operation.device().chose(method == Method::dot ? "mxm.dot" : "mxm.saxpy", "{}", reason);
    return method;
  };
  if (!operation.mask().selects()) return chosen(Method::saxpy, "no mask lists the dot products");
  if (descriptor.method != Method::automatic) return chosen(descriptor.method, "the descriptor says so");

  // The methods add in different orders, so a repeatable choice must not rest on what happens to be cached.
  const bool repeatable = operation.repeatable(descriptor) && ring.order_matters;
  const Operand stored{B.object};
  Storage right = operation.read(stored, {.values = false});
  const bool transpose_ready =
      !repeatable && B.object->contents() != nullptr && B.object->contents()->transpose_ready(ring.reads(1));
  Storage lined_left = left.bare();
  ResolvedMask mask = operation.mask();
  line_up(lined_left, right, B.transposed, mask);
  std::optional<Storage> other;
  if (transpose_ready) other = relabel(operation.read(flipped(stored), {.values = false}), right.columns, right.rows);
  return cheaper_method({.mask = *mask.structure,
                         .left = lined_left,
                         .right_rows = B.transposed ? other : right,
                         .right_columns = B.transposed ? right : other,
                         .stops_early = stops_early(ring),
                         .repeatable = repeatable,
                         .workspace_limit = descriptor.workspace_limit});
}

Storage with_room(const Storage& structure, const Type& type) {
  const Storage sparse = to_sparse(structure);
  return sparse.with(allocate_values(*sparse.device, type, sparse.slots()));
}

Storage saxpy(const Storage& A, const Storage& B, ResolvedMask& mask, const Operator& ring, std::size_t limit) {
  if (std::optional<Storage> product = multiply_by_regrouping(A, B, mask, ring, limit)) return std::move(*product);
  const Frame frame = mask.selects() ? Frame{with_room(*mask.structure, *ring.result), Slots::anywhere}
                                     : find_pattern(A, B, mask, ring.result, limit);
  return fill_values(frame, A, B, ring, limit);
}

Storage read_planned(const Operation& operation, const char* name, Operand operand, bool with_values,
                     const Object& planned) {
  operation.require(operand.shape() == planned.shape(), name, operand.shape(), "the plan's", planned.shape());
  const Storage given = operation.read(operand, {with_values});
  if (!line_up_slots(given, operation.read({&planned}, {.values = false})).same) {
    throw InvalidValue(fmt::format("mxm_numeric: {} has another structure than the plan was made for", name));
  }
  return given;
}

}  // namespace

void core::mxm(const Output& C, Operand A, Operand B, const Operator& ring, const Descriptor& descriptor) {
  Operation operation("mxm", C, {A.object, B.object}, &ring);
  operation.expect(product_shape(operation, A, B));
  if (mxm_with_full_operand(operation, A, B, ring)) return;
  ResolvedMask& mask = operation.mask();
  Storage left = operation.read(A, {ring.reads(0)});
  const bool by_columns = choose_method(operation, left, B, ring, descriptor) == Method::dot;
  Storage right = operation.read(by_columns ? flipped(B) : B, {ring.reads(1)});
  line_up(left, right, by_columns, mask);
  operation.write(by_columns ? dot(to_sparse(*mask.structure), left, right, ring)
                             : saxpy(to_sparse(left), to_sparse(right), mask, ring, descriptor.workspace_limit),
                  {.masked = true});
}

void core::partial_sums_of_product(const Output& w, Operand A, Operand B, const Operator& ring) {
  Operation operation("reduce_product", w, {A.object, B.object}, &ring);
  operation.expect(vector_shape(0), product_shape(operation, A, B));
  ResolvedMask mask = std::exchange(operation.mask(), {});
  if (!mask.selects())
    throw InvalidValue("reduce_product: the mask must list the positions, so it cannot be absent or complemented");
  Storage left = operation.read(A, {ring.reads(0)});
  Storage right = operation.read(flipped(B), {ring.reads(1)});
  line_up(left, right, true, mask);
  const Storage sums = dot_summed(to_sparse(*mask.structure), left, right, ring);
  w.object->install(vector_shape(sums.columns.size), A.object->context(),
                    transfer(sums, Device::of(A.object->context())));
}

void core::mxm_symbolic(const Output& C, Operand A, Operand B, const Descriptor& descriptor) {
  Operation operation("mxm_symbolic", C, {A.object, B.object});
  operation.expect(product_shape(operation, A, B));
  Storage left = operation.read(A, {.values = false});
  Storage right = operation.read(B, {.values = false});
  line_up(left, right, false, operation.mask());
  const bool present = true;
  operation.write(find_pattern(to_sparse(left), to_sparse(right), operation.mask(), nullptr, descriptor.workspace_limit)
                      .result.with(iso_values(operation.device(), type_of<bool>, &present)));
}

void core::mxm_numeric(const Output& C, const Planned& plan, Operand A, Operand B, const Operator& ring,
                       const Descriptor& descriptor) {
  Operation operation("mxm_numeric", C, {A.object, B.object, plan.result}, &ring);
  operation.expect(product_shape(operation, A, B));
  Storage left = read_planned(operation, "A", A, ring.reads(0), *plan.left);
  Storage right = read_planned(operation, "B", B, ring.reads(1), *plan.right);
  ResolvedMask planned{operation.read({plan.result}, {.values = false}), false};
  line_up(left, right, false, planned);
  operation.write(fill_values({with_room(*planned.structure, *ring.result), Slots::exact}, to_sparse(left),
                              to_sparse(right), ring, descriptor.workspace_limit));
}

}  // namespace rig::detail
