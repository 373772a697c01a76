// The sum of each row or column: a pull where the lines are at hand, and otherwise a pass that adds across them.
#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/push.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

Storage sum_columns_atomically(const Storage& A, const Operator& semiring) {
  constexpr Kernel<Offset, Operator, ColumnSumsArgs> kClear{"column_sums::clear", Driver::for_each};
  constexpr Kernel<Operator, ColumnSumsArgs> kAdd{"column_sums::add"};
  constexpr Kernel<Offset, Operator, ColumnSumsArgs, Word*> kFinish{"column_sums::finish", Driver::mark};
  Device& device = *A.device;
  device.chose(Path::columns_atomic, "{} slots, and no transpose", A.slots());
  const Offset columns = A.columns.extent();
  const auto sums = device.allocate<std::uint64_t>(columns);
  const auto noted = device.zeros<Word>(words_for(columns));
  const auto present = allocate_marks(device, columns);
  const Values values = allocate_values(device, *semiring.result, columns);
  const ColumnSumsArgs args{
      .matrix = {A.view(), A.values}, .slots = A.slots(), .sums = sums, .noted = noted, .out = values.bytes};
  launch(device, kClear, {semiring.type}, grid_over(device, columns), columns, semiring, args);
  launch(device, kAdd, {semiring.type, A.values.type}, {divide_up(A.slots(), Offset{kColumnSumItems} * kAdd.threads)},
         semiring, args);
  launch(device, kFinish, {semiring.type}, grid_over(device, columns + 1), columns, semiring, args, present);
  return dense_vector(device, A.columns, values, make_presence(present));
}

Storage sum_columns(const Storage& A, const ResolvedMask& mask, const Operator& semiring) {
  Device& device = *A.device;
  if (device.runs_kernels() && semiring.has_atomic && A.slots() > 0)
    return apply_mask(sum_columns_atomically(A, semiring), mask);
  device.chose(Path::columns_pushed, "{} slots, and no transpose", A.slots());
  const Storage rows = to_sparse(A);
  ResolvedMask allowed = mask.restricted_to(A.columns);
  const Edges edges = Edges::leaving(to_sparse(dense_vector(device, A.rows, {})), rows, rows.slots(), {});
  return push(edges, allowed, semiring, /*repeatable=*/false);
}

void sum_rows(const char* name, const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor) {
  Operation operation(name, w, {A.object}, &semiring);
  Device& device = operation.device();
  operation.expect(vector_shape(A.shape().rows));
  ResolvedMask& mask = operation.mask();
  const Contents* contents = A.object->contents();
  const bool must_repeat = operation.repeatable(descriptor) && semiring.order_matters;
  if (A.transposed && !must_repeat && contents != nullptr && !contents->transpose_ready(/*with_values=*/true)) {
    operation.write(sum_columns(operation.read({A.object}), mask, semiring), {.masked = true});
    return;
  }
  Storage matrix = operation.read(A);
  matrix = relabel(matrix, common_axis(device, {&matrix.rows, mask.columns()}), matrix.columns);
  mask.relabel({1}, matrix.rows);
  operation.write(pull(matrix, dense_vector(device, matrix.columns, {}), mask, semiring), {.masked = true});
}

}  // namespace

void core::reduce_rows(const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor) {
  if (is_distributed(A)) return collective::reduce_rows(w, A, semiring, descriptor);
  sum_rows("reduce_rows", w, A, semiring, descriptor);
}

void core::reduce_columns(const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor) {
  if (is_distributed(A)) return collective::reduce_columns(w, A, semiring, descriptor);
  sum_rows("reduce_columns", w, flipped(A), semiring, descriptor);
}

}  // namespace rig::detail
