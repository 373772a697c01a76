// mxv, vxm and the reductions by row: chooses between push and pull, and adds what the pending entries give.
#include <tuple>

#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/push.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/frontier.hpp"

namespace rig::detail {
namespace {

struct Choice {
  Direction direction;
  const char* reason;
  Offset edges = kUnknown;  // At least as many as leave the frontier in `counted`.
  std::shared_ptr<const Pattern> counted = nullptr;

  /// Another reader may have compacted the matrix since, which brings pending edges into a new pattern.
  [[nodiscard]] Offset edges_in(const Storage& matrix) const { return matrix.pattern == counted ? edges : kUnknown; }
};

/// The number of edges at which a push costs as much as a pull.
Offset break_even(const Storage& A, Offset outputs, const ResolvedMask& mask, const Operator& ring) {
  Offset pulled = A.slots();
  if (mask.selects() && mask.structure->known_count() != kUnknown) {
    pulled = std::min(pulled, mask.structure->known_count() * divide_up(A.slots(), outputs));
  }
  const Tuning& tuning = A.device->tuning();
  return (pulled + outputs) / (stops_early(ring) ? tuning.pull_share_stopping : tuning.pull_share);
}

/// It waits for the device only where the sizes that the host knows leave the choice open. A repeatable choice rests
/// neither on which counts the host knows nor on whether a transpose is cached.
Choice choose_direction(Operation& operation, Operand A, const Storage& x, const Operator& ring,
                        const Descriptor& descriptor) {
  if (descriptor.direction != Direction::automatic) return {descriptor.direction, "the descriptor says so"};
  const bool repeatable = operation.repeatable(descriptor);
  if (repeatable ? x.count() == x.columns.size : x.full()) return {Direction::pull, "the vector is full"};
  const Storage base = operation.read_lazily({A.object}, false).storage;
  if (base.dense() || base.slots() == 0) return {Direction::pull, "the matrix is not sparse"};
  if (const Device& device = operation.device();
      device.runs_kernels() &&
      std::max({base.slots(), base.rows.size, base.columns.size}) <= device.tuning().tiny_matrix) {
    return {Direction::pull, "the matrix is so small that a push's wait would cost more"};
  }

  if (repeatable && operation.mask().selects()) std::ignore = operation.mask().structure->count();
  const Offset limit = break_even(base, (A.transposed ? base.columns : base.rows).extent(), operation.mask(), ring);
  const Offset inputs = (A.transposed ? base.rows : base.columns).extent();
  const bool push_is_ready = A.transposed || (!repeatable && A.object->contents()->transpose_ready(ring.reads(0)));
  if (!push_is_ready && x.count() * divide_up(base.slots(), inputs) > limit) {
    return {Direction::pull, "the vector is too dense to repay a transpose"};
  }
  const Storage columns = operation.read_lazily(flipped(A), ring.reads(0)).storage;
  if (columns.dense()) return {Direction::pull, "the matrix is not sparse"};  // Another reader compacted it.
  if (x.known_count() != kUnknown) {
    const Offset most = x.known_count() * columns.pattern->profile(operation.device()).longest_row;
    if (most <= limit) return {Direction::push, "even the longest rows would give few edges", most, columns.pattern};
  }
  const Storage sources = restrict_to(x.bare(), columns.rows);
  const Offset edges =
      tally<frontier::degree>(operation.device(), sources.slots(), sources.view(), columns.pattern->offsets());
  return edges <= limit ? Choice{Direction::push, "the frontier has few edges", edges, columns.pattern}
                        : Choice{Direction::pull, "the frontier has many edges"};
}

Storage frontier_of(const Storage& x, bool repeatable) { return repeatable ? to_sorted(to_sparse(x)) : to_sparse(x); }

ResolvedMask restrict_to(const ResolvedMask& mask, const Axis& axis) {
  return mask.structure ? ResolvedMask{restrict_to(*mask.structure, axis), mask.complement} : mask;
}

/// Adds what the pending entries give. In a hypersparse matrix they may lie at indices that its axes lack.
Storage add_pending(Storage result, const Pending::Side& pending, const Storage& x, const ResolvedMask& mask,
                    const Operator& ring, const Operator& add, bool repeatable) {
  ResolvedMask allowed = restrict_to(mask, pending.axis);
  // A dense vector may be far longer than a hypersparse matrix has entries.
  const Index size = x.columns.size;
  const Storage sources = x.dense() && size > x.device->tuning().hypersparse_above
                              ? restrict_to(x, {size, distinct(*x.device, size, Indices::of(pending.majors))})
                              : x;
  Storage more = push(Edges::leaving(frontier_of(sources, repeatable), pending), allowed, ring, repeatable);
  if (more.slots() == 0) return result;
  if (result.hypersparse()) result = review_keys(to_sparse(result));
  share_axes(result, more);
  return merge(std::move(result), std::move(more), &add, *ring.result);
}

/// The output's values, if a pull may add its product to them.
Values values_to_add_onto(Operation& operation, const Output& w, const Operator& add) {
  if (w.accumulator == nullptr || operation.mask().structure || !accumulates_by(*w.accumulator, add)) return {};
  if (*w.object->type().id != *add.result->id || !operation.device().runs_kernels()) return {};
  const Storage old = operation.read({w.object}, {.sorted = false});
  return old.full() && !old.hypersparse() ? old.values : Values{};
}

void multiply_by_vector(Operation& operation, const Output& w, Operand A, const Object& u, const Operator& ring,
                        const Operator& add, const Descriptor& descriptor) {
  Device& device = operation.device();
  operation.expect(vector_shape(A.shape().rows));
  const ResolvedMask& mask = operation.mask();
  // When pending entries were merged in, which any read may do, decides the order of a sum.
  const bool repeatable = operation.repeatable(descriptor);
  if (repeatable && ring.order_matters) std::ignore = operation.read({A.object});
  const Storage given = operation.read({&u}, {.values = ring.reads(1), .sorted = false});
  const Choice choice = choose_direction(operation, A, given, ring, descriptor);
  const bool pushed = choice.direction == Direction::push;
  device.chose(pushed ? "mxv.push" : "mxv.pull", "{}", choice.reason);
  const auto [matrix, pending] = operation.read_lazily({A.object, A.transposed != pushed}, ring.reads(0));
  const Axis& outer = pushed ? matrix.columns : matrix.rows;
  const Storage x = restrict_to(given, pushed ? matrix.rows : matrix.columns);
  ResolvedMask allowed = restrict_to(mask, outer);

  if (pending) device.chose("mxv.pending", "{} entries are pending", pending->size());
  const Pending::Side side = pending ? pending->side(device, x.columns.size, outer, !A.transposed) : Pending::Side{};
  const bool pushed_together = pushed && !matrix.hypersparse();
  Pulled product{};
  if (pushed) {
    const Edges edges = Edges::leaving(frontier_of(x, repeatable), matrix.dense() ? to_sparse(matrix) : matrix,
                                       choice.edges_in(matrix), pushed_together ? side : Pending::Side{});
    product.result = push(edges, allowed, ring, repeatable);
  } else {
    product = pull(matrix, x, allowed, ring,
                   {!repeatable, pending || matrix.hypersparse() ? Values{} : values_to_add_onto(operation, w, add)});
  }
  if (pending && !pushed_together)
    product.result = add_pending(std::move(product.result), side, given, mask, ring, add, repeatable);
  operation.write(std::move(product.result), {.masked = true, .accumulated = product.added_onto});
}

/// A pull with a full vector that is never read.
void sum_rows(const char* name, const Output& w, Operand A, const Operator& ring) {
  Operation operation(name, w, {A.object}, &ring);
  Device& device = operation.device();
  operation.expect(vector_shape(A.shape().rows));
  ResolvedMask& mask = operation.mask();
  Storage matrix = operation.read(A);
  matrix = relabel(matrix, common_axis(device, {&matrix.rows, mask.columns()}), matrix.columns);
  mask.relabel({1}, matrix.rows);
  operation.write(pull(matrix, {&device, {1}, matrix.columns, nullptr, nullptr, {}}, mask, ring), {.masked = true});
}

}  // namespace

bool core::plan_mxv(Operand A, int sum_bytes, bool with_values) {
  const Output nothing{nullptr, true};
  const Operation operation("plan_mxv", nothing, {A.object});
  const Device& device = operation.device();
  if (!device.runs_kernels() || device.repeatable() || A.object->nvals() < device.tuning().plan_slots) return false;
  const Storage matrix = operation.read(A, {with_values});
  if (matrix.hypersparse() || !suits_panels(matrix, sum_bytes)) return false;
  return matrix.pattern->panels().find(matrix, sum_bytes, true) != nullptr;
}

void core::mxv(const Output& w, Operand A, const Object& u, const Operator& ring, const Operator& add,
               const Descriptor& descriptor) {
  Operation operation("mxv", w, {A.object, &u}, &ring);
  operation.require(A.shape().columns == u.shape().columns, "the matrix", A.shape(), "the vector", u.shape());
  multiply_by_vector(operation, w, A, u, ring, add, descriptor);
}

void core::vxm(const Output& w, const Object& u, Operand A, const Operator& ring, const Operator& add,
               const Descriptor& descriptor) {
  Operation operation("vxm", w, {A.object, &u}, &ring);
  operation.require(A.shape().rows == u.shape().columns, "the matrix", A.shape(), "the vector", u.shape());
  multiply_by_vector(operation, w, flipped(A), u, ring, add, descriptor);
}

void core::reduce_rows(const Output& w, Operand A, const Operator& ring) { sum_rows("reduce_rows", w, A, ring); }

void core::reduce_columns(const Output& w, Operand A, const Operator& ring) {
  sum_rows("reduce_columns", w, flipped(A), ring);
}

}  // namespace rig::detail
